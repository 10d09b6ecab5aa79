"""What a prompt, panel or card says is what the table will do."""

import json

import pytest

from campaigns.models import Campaign
from rolls.models import Call
from tests.moves import board, call, log, newest, play, result, roll, tap, text
from tests.pages import soup, words


def test_a_call_shows_the_target_that_it_is_judged_against(d20_group):
    group = d20_group
    asked = call(group, "Spot", group.mira, difficulty=15, light="night", flat=-1)
    for person in (group.ana, group.gm):
        assert "Spot vs 19 Night +4 to the target Modifier −1" in board(person)
    assert text(group.ana.get("answer", asked, group.mira, preview="odds")) == "15% d20, +1 vs 19"
    assert result(play(group.ana, "answer", asked, group.mira)).target == 19
    assert "Spot 19 Night +4 to the target Modifier −1 Repeat" in board(group.gm)


def test_calls_that_differ_only_in_modifiers_can_each_be_repeated(group):
    for options in ({}, {"disadvantage": 2, "circumstances": "darkness"}):
        play(group.gm, "roll_rest", call(group, "Climb", difficulty=11, **options))
    assert board(group.gm).count("Repeat") == 2
    assert "Climb General 11 Disadvantage ×2 Darkness Repeat" in board(group.gm)


def test_modifiers_that_would_tell_a_secret_stay_with_the_gm(group):
    call(group, "Climb", difficulty=21, hidden_target="on", advantage=1)
    spot = group.skills["Spot"].pk
    call(group, "Sneak", group.guard, mode="sneak", observer_skill=spot, observers=group.mira.pk, flat=7)
    for secret in ("No automatic success", "Modifier +7"):
        assert (secret in board(group.gm), secret in board(group.ana)) == (True, False)
    assert "Advantage" in board(group.ana)


@pytest.mark.parametrize("mode", ["check", "contest", "obstacle", "split", "sneak"])
def test_someone_picked_by_name_who_cannot_roll_is_named(group, mode):
    form = {"subject": group.skills["Sword"].pk, "who": [group.mira.pk, group.tam.pk, group.guard.pk]}
    if mode == "sneak":
        form = {"subject": group.skills["Sneak"].pk, "who": group.guard.pk, "observers": form["who"][:2]}
    sent = tap(group.gm, "new_call", mode, target=9, observer_skill=group.skills["Sword"].pk, **form)
    assert words(soup(sent).select_one(".field-error")) == "Tam can't roll that: Sword needs training."
    assert not Call.objects.exists()


def test_the_gm_is_told_who_of_the_party_is_left_out(group):
    sent = tap(group.gm, "new_call", "check", subject=group.skills["Sword"].pk)
    notice = json.loads(sent["HX-Trigger"])["done"]["notice"]
    assert notice == "Sent, but Tam can't roll that: Sword needs training."


def test_a_helper_who_adds_nothing_is_flagged(group):
    lock = call(group, "Pick Locks", group.mira, target=14)
    play(group.ben, "help", lock, group.tam)
    for person in (group.gm, group.ana, group.ben):
        assert "Helping: Tam (adds nothing)" in board(person)
    for name in ("Pip", "Wren"):
        play(group.gm, "help", lock, group.add_character(name, [0] * 4, {}))
    assert "Helping: Pip, Tam and Wren" in board(group.ana)


def test_a_helper_adds_nothing_until_the_synergy_is_whole(d20_group):
    group = d20_group
    search = call(group, "Spot", group.tam, target=15)
    play(group.ana, "help", search, group.mira)
    assert "Mira (adds nothing)" in board(group.ana)
    play(group.gm, "help", search, group.add_character("Pip", [0] * 4, {"Spot": 3}))
    assert "Helping: Mira and Pip" in board(group.ana)


def test_a_weak_pair_of_hands_adds_nothing_to_combined_strength(group):
    gate = call(group, None, group.tam, mode="strength", target=3)
    for helper in (group.mira, group.add_character("Ox", [3, 0, 0, 0], {})):
        play(group.gm, "help", gate, helper)
    assert "Helping: Mira (adds nothing) and Ox" in board(group.gm)


def test_a_correction_says_what_changed(group, dice):
    dice(5, 6, 5, 6)
    entry = roll(group, group.ana, group.mira, "Climb", target=12)
    assert play(group.gm, "correct", entry, target=9).text == (
        "Was 14 against 12, success; now 14 against 9, success."
    )
    hidden = roll(group, group.gm, group.mira, "Climb", target=12, hidden_target="on")
    assert play(group.gm, "correct", hidden, target=9).text == "Still 14, success."


@pytest.mark.parametrize(
    ("hidden", "line"), [("", "Nobody reached the target of 30."), ("on", "Nobody reached the target.")]
)
def test_a_draw_on_a_missed_target_says_so(group, dice, hidden, line):
    contest = call(group, "Spot", mode="contest", target=30, hidden_target=hidden)
    dice(4, 5, 4, 5)
    play(group.gm, "roll_rest", contest)
    outcome = play(group.gm, "reveal_call", contest)
    assert (outcome.what, outcome.text.splitlines()[-1]) == ("Spot: a draw", line)


def test_an_onlooker_is_told_who_sneaks_and_who_observes(group):
    watch = {"mode": "sneak", "observer_skill": group.skills["Spot"].pk, "observers": group.tam.pk}
    call(group, "Sneak", group.guard, **watch)
    assert board(group.ana) == "Against observers Spot Observing: Tam."
    call(group, "Sneak", group.add_character("Pip", [0] * 4, {}), **watch)
    assert board(group.ana).startswith("Against observers Sneak For Pip. Observing: Tam.")


def test_a_card_says_when_only_some_of_its_dice_were_entered_by_hand(group):
    Campaign.objects.update(real_dice=True)
    entry = roll(group, group.ana, group.mira, "Climb", target=30, hand="on", **{"face-1": 3, "face-2": 4})
    assert "Entered by hand" in log(group.ben)
    play(group.ana, "late_hero", entry)
    assert ("Entered by hand" in log(group.ben), "Partly entered by hand" in log(group.ben)) == (False, True)
    assert newest(kind="check").faces.startswith("h8:3 h8:4 10:")
