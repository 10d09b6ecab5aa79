"""A choice of skills, and another attribute."""

import pytest

from campaigns.models import new_id
from campaigns.skills.catalog import catalog_changed
from rolls.calls.board import public_calls
from rolls.models import Call
from tests.moves import board, call, fresh, log, modifiers, newest, play, refused, result, roll, tap, text
from tests.pages import soup
from tests.prep.making import prepare_call, scene


def choice(group, first, second, *who, own_target="", **data):
    return call(group, first, *who, or_skill_1=group.skills[second].pk, or_target_1=own_target, **data)


def test_each_skill_has_its_button_and_its_target(group, dice):
    asked = choice(group, "Climb", "Spot", group.mira, difficulty=11, own_target=14)
    assert "Climb or Spot vs 11 or 14 Roll Climb 67%" in board(group.ana)
    [_, spot] = soup(group.ana.get("table")).select(".answer .btn-primary")
    assert spot.text.split() == ["Roll", "Spot", "23%"]
    dice(5, 5)
    assert group.ana.client.post(spot["hx-post"], {"key": new_id()}).status_code == 204
    assert (newest().what, result(newest()).target, newest().outcome) == ("Spot", 14, "failure")
    assert "already rolled" in refused(group.ana, "answer", asked, group.mira, group.skills["Climb"])


def test_only_a_skill_on_offer_answers(group):
    asked = choice(group, "Climb", "Spot", difficulty=11)
    assert "does not offer" in refused(group.ana, "answer", asked, group.mira, group.skills["Pick Locks"])


def test_whoever_can_roll_one_of_them_is_asked(group):
    choice(group, "Sword", "Spot", group.tam, difficulty=11)
    assert "Roll Spot" in board(group.ben) and "Roll Sword" not in board(group.ben)
    neither = {"subject": group.skills["Sword"].pk, "or_skill_1": group.skills["Dagger"].pk}
    assert "Tam can't roll that" in text(tap(group.gm, "new_call", "check", who=[group.tam.pk], **neither))


def test_rolling_for_the_rest_takes_each_ones_best_chance(group):
    play(group.gm, "roll_rest", choice(group, "Spot", "Sneak", difficulty=9, own_target=14))
    assert (newest(character=group.mira).what, newest(character=group.tam).what) == ("Spot", "Spot")
    play(group.gm, "roll_rest", choice(group, "Spot", "Sneak", difficulty=9))
    assert (newest(character=group.mira).what, newest(character=group.tam).what) == ("Sneak", "Spot")


@pytest.mark.parametrize(("own_target", "outcome"), [("", "failure"), (20, "auto_success")])
def test_impossible_goes_only_with_its_own_target(group, dice, own_target, outcome):
    asked = choice(group, "Climb", "Spot", difficulty=21, own_target=own_target)
    dice(7, 8)
    assert play(group.ana, "answer", asked, group.mira, group.skills["Spot"]).outcome == outcome


def test_a_repeat_offers_the_same_and_a_deleted_skill_leaves_the_offer(group):
    asked = choice(group, "Climb", "Spot", difficulty=11, own_target=14)
    play(group.gm, "cancel_call", asked)
    play(group.gm, "repeat_call", asked)
    assert "Climb or Spot vs 11 or 14" in board(group.ana)
    group.skills["Spot"].delete()
    catalog_changed(group.campaign)
    assert "Climb vs 11 Roll Climb" in board(group.ana)


def test_a_muddled_choice_is_refused(group):
    climb, spot = group.skills["Climb"].pk, group.skills["Spot"].pk
    for data, reason in (
        ({"or_skill_2": climb}, "on offer already"),
        ({"or_target_1": 9, "target": 9}, "Pick the skill that this target is for"),
        ({"or_skill_1": spot, "or_target_1": 9}, "Give the first skill a target too"),
    ):
        assert reason in text(tap(group.gm, "new_call", "check", subject=climb, **data))
    assert not Call.objects.exists()


@pytest.mark.parametrize(("skill", "synergy"), [("Climb", None), ("Spot", 1)])
def test_a_d20_helper_counts_only_with_a_skill_that_they_have(d20_group, skill, synergy):
    group = d20_group
    asked = choice(group, "Climb", "Spot", group.mira, target=15)
    play(group.ben, "help", asked, group.tam)
    answer = play(group.ana, "answer", asked, group.mira, group.skills[skill])
    assert modifiers(answer).get("Synergy") == synergy


def test_an_own_roll_takes_another_attribute_and_keeps_it_through_a_correction(group):
    entry = roll(group, group.ana, group.mira, "Climb", with_attribute=group.attributes["Dexterity"].pk)
    assert modifiers(entry) == {"Climb level": 2, "Dexterity": 3, "Strength": -1}
    play(group.gm, "correct", entry, target=9)
    assert (fresh(entry).what, modifiers(entry)["Dexterity"]) == ("Climb with Dexterity", 3)
    usual = roll(group, group.ana, group.mira, "Climb")
    assert (usual.what, modifiers(usual)["Agility"]) == ("Climb", 2)


def test_a_related_skill_takes_the_other_attribute_too(group):
    entry = roll(group, group.ana, group.mira, "Dagger", with_attribute=group.attributes["Strength"].pk)
    assert modifiers(entry)["Sword"] == 2 - 1


def test_a_call_names_its_attribute_and_a_player_cannot_pick_another(group):
    strength, dexterity = group.attributes["Strength"].pk, group.attributes["Dexterity"].pk
    asked = call(group, "Sneak", difficulty=11, with_attribute=strength)
    assert "Sneak with Strength vs 11" in board(group.ana)
    answer = play(group.ana, "answer", asked, group.mira, with_attribute=dexterity)
    assert modifiers(answer) == {"Sneak level": 1, "Strength": -1}
    assert "Mira Sneak with Strength" in log(group.ben)


def test_observers_keep_their_own_attribute(group):
    watch = {"observer_skill": group.skills["Spot"].pk, "observers": [group.tam.pk]}
    strength = group.attributes["Strength"].pk
    sneak = call(group, "Sneak", group.mira, mode="sneak", with_attribute=strength, **watch)
    assert play(group.ben, "answer", sneak, group.tam).what == "Spot"


@pytest.mark.parametrize(
    ("targets", "written"), [((14, "", ""), "11 (Spot 14)"), ((14, 14, 14), "14 (Climb 11)")]
)
def test_skills_with_the_same_target_share_it(group, targets, written):
    rows = {}
    for row, (skill, target) in enumerate(zip(("Spot", "Sneak", "Sword"), targets, strict=True), 1):
        rows |= {f"or_skill_{row}": group.skills[skill].pk, f"or_target_{row}": target}
    call(group, "Climb", group.mira, target=11, **rows)
    assert f"Climb or Spot or Sneak or Sword vs {written} Roll Climb" in board(group.ana)


def test_prep_the_table_screen_and_recent_calls_share_a_target_too(group):
    others = {
        "or_skill_1": group.skills["Spot"].pk,
        "or_target_1": 14,
        "or_skill_2": group.skills["Sneak"].pk,
    }
    written = "11 (Spot 14)"
    prepare_call(group, scene(group, on=True), "Climb", target=11, **others)
    in_prep = board(group.gm).count(written)
    asked = call(group, "Climb", target=11, **others)
    assert [panel.versus for panel in public_calls(group.campaign)] == [written]
    play(group.gm, "cancel_call", asked)
    assert board(group.gm).count(written) > in_prep > 0
