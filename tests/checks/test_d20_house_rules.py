"""The unskilled penalty, advantage and criticals, outside a fight. Mira has Spot +2 and Climb +4."""

import pytest

from campaigns.models import Campaign
from rolls.models import Entry
from tests.house_rules import play_with
from tests.moves import (
    board,
    call,
    challenge,
    faces,
    fresh,
    log,
    modifiers,
    newest,
    play,
    result,
    roll,
    tap,
    text,
)
from tests.pages import soup
from tests.reference.pages import matrix


@pytest.fixture
def group(d20_group):
    return play_with(d20_group, advantage=True)


def ticks(response):
    return [each["name"] for each in soup(response).select("[name$=advantage]")]


def test_a_campaign_as_printed_meets_neither_advantage_nor_criticals(d20_group):
    group = d20_group
    asked = call(group, "Spot", target=12)
    challenge(group, "Climb", difficulty=15)
    session = roll(group, group.ana, group.mira, "Spot", target=12).session
    pages = [group.ana.get(name) for name in ("table", "history", "statistics")]
    pages += [group.ana.get("answer", asked, group.mira), group.ana.get("recap", session)]
    pages += [group.gm.get("new_call", "check"), group.gm.get("odds"), group.gm.get("correct", newest())]
    assert [word for word in ("advantage", "critical") for page in pages if word in text(page).lower()] == []


def test_a_call_sets_its_own_penalty_even_to_the_printed_one(group):
    play_with(group, unskilled=2)
    usual, own = call(group, "Climb", target=12), call(group, "Climb", target=12, unskilled_penalty=5)
    rolls = [play(group.ben, "answer", each, group.tam) for each in (usual, own)]
    assert [modifiers(each)["Unskilled"] for each in rolls] == [-2, -5]


@pytest.mark.parametrize("mode", ["check", "group", "contest"])
def test_a_player_answers_any_call_with_advantage_in_one_tap(group, dice, mode):
    asked = call(group, "Spot", group.mira, group.tam, mode=mode, target=13)
    assert ("Roll Spot 50% Spot with Advantage 75%" in board(group.ana)) == (mode != "contest")
    dice(4, 17)
    assert result(play(group.ana, "answer", asked, group.mira, advantage="on")).total == 19


@pytest.mark.parametrize("mode", ["check", "group", "contest", "sneak"])
def test_the_gm_gives_a_call_advantage_without_opening_a_fold(group, mode):
    form = group.gm.get("new_call", mode)
    assert ticks(form) == ["advantage", "disadvantage"]
    assert not soup(form).select("details [name$=advantage]")


def test_a_player_can_cancel_the_gms_disadvantage_but_not_take_it_away(group, dice):
    first, second = (call(group, "Spot", group.mira, target=13, disadvantage="on") for _ in range(2))
    assert "Roll Spot 25% Spot with Advantage 50%" in board(group.ana)
    assert ticks(group.ana.get("answer", first, group.mira)) == ["advantage"]
    dice(17, 4, 9)
    assert result(play(group.ana, "answer", first, group.mira, all_fields="on", disadvantage="")).total == 6
    both = play(group.ana, "answer", second, group.mira, advantage="on")
    assert (faces(both), modifiers(both)["Advantage"]) == ([9], "the two cancel out")


def test_awards_of_advantage_never_stack(group, dice):
    chase = challenge(group, "Spot", difficulty="", target=13, goal=9)
    assert "Spot 50% Spot with Advantage 75%" in board(group.ana)
    for _ in range(2):
        play(group.gm, "award", chase, advantage="on")
    assert "with Advantage" not in board(group.ana)
    dice(4, 17, 5)
    attempts = [play(group.ana, "attempt", chase, group.mira, group.skills["Spot"]) for _ in range(2)]
    assert [faces(each) for each in attempts] == [[4, 17], [5]]


def test_advantage_that_has_been_switched_off_is_neither_promised_nor_dropped_in_silence(group):
    asked = call(group, "Spot", group.mira, target=13, advantage="on")
    play_with(group)
    assert "Advantage" not in board(group.ana)
    stale = tap(group.ana, "roll", group.mira, group.skills["Spot"], advantage="on")
    assert "no longer have advantage" in text(stale)
    assert not Entry.objects.exists()
    assert len(faces(play(group.ana, "answer", asked, group.mira))) == 1


def test_a_challenge_stops_promising_advantage_that_has_been_switched_off(group):
    chase = challenge(group, "Spot", difficulty="", target=13)
    play(group.gm, "award", chase, advantage="on")
    assert "The next attempt gets advantage" in board(group.ana)
    play_with(group)
    assert "The next attempt gets" not in board(group.ana)


def test_real_dice_ask_for_both_d20s(group):
    Campaign.objects.update(real_dice=True)
    data = {"disadvantage": "on", "hand": "on"}
    assert len(soup(tap(group.ana, "roll", group.mira, group.skills["Spot"], **data)).select(".faces")) == 2
    entry = roll(group, group.ana, group.mira, "Spot", **data, **{"face-1": 20, "face-2": 3})
    assert (result(entry).total, entry.faces) == (5, "h20:20 h20:3")


def test_a_correction_keeps_the_house_rules_of_the_time(group, dice):
    dice(3, 20, 20)
    play_with(group, advantage=True, criticals="always", unskilled=0)
    under_them = roll(group, group.ben, group.tam, "Climb", target=25)
    play_with(group)
    play(group.gm, "correct", under_them, target=25, advantage="on")
    assert (faces(under_them), result(under_them).total, under_them.outcome) == ([3, 20], 18, "critical")

    as_printed = roll(group, group.ben, group.tam, "Climb", target=25)
    play_with(group, advantage=True, criticals="always", unskilled=0)
    assert ticks(group.gm.get("correct", as_printed)) == []
    play(group.gm, "correct", as_printed, target=24, advantage="on")
    assert (faces(as_printed), result(as_printed).total, as_printed.outcome) == ([20], 13, "failure")


def test_a_critical_failure_drops_out_of_a_contest(group, dice):
    play_with(group, criticals="always")
    contest = call(group, "Spot", group.mira, group.tam, mode="contest")
    dice(2, 1)
    play(group.gm, "roll_rest", contest)
    outcome = play(group.gm, "reveal_call", contest)
    assert (outcome.what, outcome.text) == ("Spot: Mira wins", "Tam: out, critical failure\nMira: 4")


def places_with_a_critical(person, session):
    pages = {
        "card": "Critical success" in log(person),
        "filter": bool(soup(person.get("history", outcome="fluke")).select("article.roll")),
        "recap": bool(soup(person.get("recap", session)).select(".tone-critical")),
        "statistics": "1 critical success" in text(person.get("statistics")),
    }
    return [name for name, is_there in pages.items() if is_there]


def test_a_hidden_margins_critical_is_the_gms_until_it_is_revealed(group, dice):
    play_with(group, criticals="degrees")
    dice(15)
    entry = roll(group, group.gm, group.mira, "Spot", target=5, hidden_target="on")
    everywhere = ["card", "filter", "recap", "statistics"]
    assert places_with_a_critical(group.gm, entry.session) == everywhere
    assert places_with_a_critical(group.ana, entry.session) == []
    assert soup(group.ana.get("history", outcome="success")).select("article.tone-success")
    assert play(group.gm, "reveal", entry).text == "17 against 5, critical success"
    play_with(group)
    assert places_with_a_critical(group.ana, entry.session) == everywhere


def test_a_natural_critical_shows_under_a_hidden_target(group, dice):
    play_with(group, criticals="always")
    dice(20)
    entry = roll(group, group.gm, group.mira, "Spot", target=30, hidden_target="on")
    assert places_with_a_critical(group.ana, entry.session) == ["card", "filter", "recap", "statistics"]


def test_a_card_names_the_rule_by_which_a_1_that_reaches_the_target_fails(group, dice):
    play_with(group, criticals="degrees")
    dice(1)
    entry = roll(group, group.ana, group.mira, "Climb", target=5)
    assert (fresh(entry).outcome, entry.level) == ("failure", -1)
    assert "a kept 1 one down" in log(group.ana)


def test_the_charts_and_the_form_have_the_odds_of_advantage_and_of_each_degree(group):
    play_with(group, advantage=True, criticals="degrees")
    spot = group.skills["Spot"]
    chart = matrix(group.gm.get("odds", subject=spot.pk, switch="advantage"))
    assert next(iter(chart["10"].values())).replace(" ", "") == "87.8%▲27.8%▼0.3%"
    preview = group.ana.get("roll", group.mira, spot, preview="odds", target=10)
    assert "Critical success 15%. Critical failure 5%." in text(preview)
    assert len(soup(group.ana.get("rules")).select("#odds table")) == 3
