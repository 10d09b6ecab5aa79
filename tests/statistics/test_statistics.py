import random
from collections import Counter

import pytest

from campaigns.models import Campaign
from rolls.calls.answers import answer_call
from rolls.calls.loading import call_state
from rolls.calls.services import make_call
from rolls.fixes.services import add_hero_die, void
from rolls.models import Call
from rolls.play.setups import CallSetup, Who
from rolls.play.terms import Choices
from rolls.statistics.fairness import Tally, chi_squared_tail
from rolls.statistics.luck import Luck
from tests.history.evening import check, free, next_session, play, repeat
from tests.pages import soup, words


def table(person, chart, **scope):
    rows = soup(person.get("statistics", **scope)).select(f"#{chart} tbody tr")
    return [[words(cell) for cell in row.select("th, td")] for row in rows]


def faces(person, die):
    return {face: int(seen) for face, seen, _ in table(person, die) if seen != "0"}


def test_figures_for_a_campaign_a_session_and_a_character(group):
    for dice in [(8, 8), (1, 1), (5, 5)]:
        check(group, group.ana, group.mira, "Climb", dice, 12)
    check(group, group.ana, group.mira, "Climb", (8, 8), target=None)
    second = next_session(group)
    check(group, group.ben, group.tam, "Spot", (2, 2), 17)

    assert table(group.ben, "skills") == [["Climb", "2", "1", "66.7%"], ["Spot", "0", "1", "0%"]]
    assert table(group.ben, "naturals") == [["Mira", "1", "2"]]
    # Each needs 9 on two dice: 36 in 64.
    assert table(group.ben, "luck") == [["Mira", "3", "2", "1.7"], ["Tam", "1", "0", "0.6"]]
    assert faces(group.ben, "d8") == {"1": 2, "2": 2, "5": 2, "8": 4}
    assert table(group.ben, "skills", session=second.pk) == [["Spot", "0", "1", "0%"]]
    assert table(group.ben, "skills", character=group.mira.pk) == [["Climb", "2", "1", "66.7%"]]


def test_voided_rolls_are_never_counted(group):
    play(group.gm, void, entry_id=check(group, group.ana, group.mira, "Climb", (8, 8)).pk)
    assert "No rolls to count" in group.gm.get("statistics").text


def test_dice_entered_by_hand_are_counted_apart(group):
    Campaign.objects.update(real_dice=True)
    check(group, group.ana, group.mira, "Climb", (6, 6), 12, by_hand=True)
    check(group, group.ana, group.mira, "Climb", (2, 3), 12)
    assert (faces(group.ana, "hand-d8"), faces(group.ana, "d8")) == ({"6": 2}, {"2": 1, "3": 1})
    assert table(group.ana, "luck-by-hand") == [["Mira", "1", "1", "0.6"]]
    assert table(group.ana, "luck") == [["Mira", "1", "0", "0.6"]]


def test_remembered_dice_are_counted_once(group):
    lock = CallSetup(
        mode="obstacle",
        subject=group.skills["Pick Locks"].pk,
        target=16,
        who=Who(characters=(group.mira.pk,)),
    )
    play(group.gm, make_call, [1], setup=lock)
    for _ in range(2):
        play(
            group.ana,
            answer_call,
            (1, 1),
            state=call_state(Call.objects.get().pk),
            character=group.mira,
            choices=Choices(),
        )
    assert faces(group.ana, "d8") == {"1": 2}
    assert table(group.ana, "naturals") == [["Mira", "1", "0"]]
    assert table(group.ana, "luck") == [["Mira", "1", "0", "0.6"]]
    assert table(group.ana, "skills") == [["Pick Locks", "0", "2", "0%"]]


def test_a_late_hero_die_buys_a_success_but_is_not_luck(group):
    roll = check(group, group.ana, group.mira, "Climb", (2, 3), 12)
    play(group.ana, add_hero_die, [9], entry_id=roll.pk)
    assert table(group.ana, "skills") == [["Climb", "1", "0", "100%"]]
    assert table(group.ana, "luck") == [["Mira", "1", "0", "0.6"]]
    assert faces(group.ana, "d10") == {"9": 1}


def test_odds_of_a_hidden_target_are_the_gms_alone(group):
    check(group, group.ana, group.mira, "Climb", (5, 5), 12, hidden_target=True)
    assert table(group.ana, "skills") == [["Climb", "1", "0", "100%"]]
    assert (table(group.ana, "luck"), table(group.gm, "luck")) == ([], [["Mira", "1", "1", "0.6"]])


def test_d20_has_no_flukes(d20_group):
    check(d20_group, d20_group.ana, d20_group.mira, "Climb", [20])
    assert faces(d20_group.ana, "d20") == {"20": 1}
    assert "flukes" not in d20_group.ana.get("statistics").text.lower()


def test_verdicts_in_words(group):
    repeat(free(group.ana, "4d4", [1, 2, 3, 4]), 20)
    repeat(free(group.ana, "d6", [6]), 59)
    repeat(free(group.ana, "d8", [1]), 78)
    free(group.ana, "d%", [100])
    page = soup(group.ana.get("statistics"))
    verdicts = [page.select_one(f"#{die} b.tag").text for die in ("d4", "d6", "d8")]
    assert verdicts == ["Looks fair", "Looks uneven", "Too early to say"]
    assert faces(group.ana, "d100") == {"91–100": 1}


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (24.322, 7, 0.001),
        (18.307, 10, 0.05),
        (43.820, 19, 0.001),
        (0, 5, 1),
    ],
)
def test_the_tail_matches_published_critical_values(value, freedom, tail):
    assert chi_squared_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize("sides", [2, 8, 20, 25])
def test_fair_dice_are_hardly_ever_called_uneven(sides):
    dice, count = random.Random(sides), Tally(sides, False, Counter()).rolls_needed
    samples = (Counter(dice.choices(range(1, sides + 1), k=count)) for _ in range(4000))
    verdicts = Counter(Tally(sides, False, sample).verdict for sample in samples)
    assert verdicts["fair"] >= 3990


def test_a_loaded_die_is_caught():
    sample = Counter(random.Random(1).choices(range(1, 9), [1] * 7 + [2], k=1000))
    assert Tally(8, True, sample, among=12).verdict == "uneven"


def test_a_die_among_many_needs_stronger_evidence():
    sample = Counter({1: 67, 2: 33})
    assert [Tally(2, False, sample, among).verdict for among in (1, 5)] == ["uneven", "fair"]


@pytest.mark.parametrize(
    ("checks", "successes", "verdict"),
    [(10, 0, "early"), (100, 39, "unlucky"), (100, 40, "usual"), (100, 60, "usual"), (100, 61, "lucky")],
)
def test_luck_at_even_odds(checks, successes, verdict):
    assert Luck(checks, successes, checks / 2, checks / 4).verdict == verdict
