"""Free rolls on cards, in downloads and statistics, and through a campaign file."""

import csv
import io
import json

import pytest

from rolls.models import Entry
from tests.moves import play
from tests.pages import soup, words
from tests.transfer.helpers import exported, rows_of, send_campaign

ROLLS = {
    "d8-d4+2": (
        (5, 3),
        "5 3 +2",
        "d8: 5; d4: 3, subtracted",
        "Dice 5; Less −3; Modifier +2; Result 4",
    ),
    "(3dF-5)/2": (
        (1, 2, 1),
        "( − 0 − −5)÷2",
        "dF: −1; dF: 0; dF: −1",
        "3dF −2; Arithmetic ((−2) − 5) ÷ 2 = −4; Result −4",
    ),
    "d66": ((4, 3), "4 3", "d6: 4, tens; d6: 3, units", "d66 43; Result 43"),
    "d6r1!": ((1, 6, 2), "1 6 2", "d6: 1, rerolled; d6: 6, exploded; d6: 2", "d6r1! 8; Result 8"),
    "2d6>=5": ((5, 4), "5 4", "d6: 5, counted; d6: 4, not counted", "2d6>=5 1; Result 1"),
    "2x2d6k1*9000": (
        (1, 2, 4, 3),
        "1 2 ×9000 = 18000 4 3 ×9000 = 36000",
        "d6: 1, dropped; d6: 2; d6: 4; d6: 3, dropped",
        "Roll 1: 2d6k1 2; Roll 1: Arithmetic 2 × 9000 = 18000; "
        "Roll 2: 2d6k1 4; Roll 2: Arithmetic 4 × 9000 = 36000; Result 18000 · 36000",
    ),
}


@pytest.fixture
def rolled(group, dice):
    for formula, (faces, *_) in ROLLS.items():
        dice(*faces)
        play(group.ana, "free_roll", group.mira, formula=formula)


def history(person):
    rows = csv.DictReader(io.StringIO(person.get("history_csv").getvalue().decode("utf-8-sig")))
    return {row["What"]: (row["Dice"], row["Arithmetic"]) for row in rows}


def test_cards_and_the_csv(group, rolled):
    drawn = [words(each) for each in soup(group.ben.get("log")).select(".dice")]
    assert drawn[::-1] == [shown for _, shown, *_ in ROLLS.values()]
    assert history(group.ben) == {formula: tuple(each[2:]) for formula, each in ROLLS.items()}


def test_a_card_says_when_dice_stopped_being_added(group, dice):
    dice(*[6] * 100)
    play(group.ana, "free_roll", formula="99d6!")
    assert "Stopped at 100 dice" in words(soup(group.ben.get("log")))


def test_statistics_count_the_dice_that_were_thrown(group, rolled):
    page = soup(group.ben.get("statistics"))
    assert [each.parent["id"] for each in page.select(".face-chart")] == ["d6", "dF", "d4", "d8"]
    assert "11 throws" in words(page.select_one("#d6"))
    assert [words(row) for row in page.select("#dF tbody tr")] == ["−1 2 1.0", "0 1 1.0", "1 0 1.0"]
    assert "a fair die averages 0." in words(page.select_one("#dF"))


@pytest.mark.parametrize(("formula", "role", "total"), [("d66", "kept", 60), ("-d66", "subtracted", -60)])
def test_a_roll_of_an_earlier_release_reads_as_it_did(group, formula, role, total):
    play(group.ana, "free_roll", formula="d6")
    result = {"dice": [{"sides": 66, "face": 60, "role": role}], "modifiers": [], "total": total}
    record = {"result": result, "free": {"formula": formula}, "pool": [60]}
    Entry.objects.update(what=formula, faces="66:60", record=record)
    [(dice, arithmetic)] = history(group.ben).values()
    assert (dice[:7], arithmetic.replace("−", "-").split()[-1]) == ("d66: 60", str(total))
    send_campaign(group.gm, exported(group.campaign))
    assert Entry.objects.filter(what=formula).count() == 2


def test_they_come_back_from_a_campaign_file(group, rolled):
    group.mira.saved_rolls.create(formula="4dF", label="Notice")
    copy = send_campaign(group.gm, exported(group.campaign)).campaign
    assert rows_of(copy) == rows_of(group.campaign)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"value":43', '"value":44', "give another result"),
        ('"pool":[4,3]', '"pool":[4]', "fewer dice"),
        ('"formula":"5dF"', '"formula":"5d"', "“saved_rolls”, row 1: Can’t read"),
    ],
)
def test_a_file_whose_rolls_do_not_add_up_is_refused(group, rolled, right, wrong, message):
    group.mira.saved_rolls.create(formula="5dF")
    file = json.dumps(json.loads(exported(group.campaign)), separators=(",", ":"))
    assert message in send_campaign(group.gm, file.replace(right, wrong)).text


def test_a_count_after_a_sum_from_an_earlier_release_comes_back_from_a_file(group, dice):
    dice(15, 4)
    play(group.ana, "free_roll", formula="1d20+(1d4>=3)")
    record = Entry.objects.get().record
    # Release 1.3.0 took this without its brackets.
    [[d20, _, d4, _]] = record["free"]["workings"]
    record["free"] = {"formula": "1d20+1d4>=3", "workings": [[d20, "+", d4]]}
    Entry.objects.update(what="1d20+1d4>=3", record=record)
    group.mira.saved_rolls.create(formula="1d20+1d4>=15")
    sent = send_campaign(group.gm, exported(group.campaign))
    assert sent.campaign, sent.text
    assert rows_of(sent.campaign) == rows_of(group.campaign)
