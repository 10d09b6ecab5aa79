"""The d20 house rule `bonuses = simple`. Mira has Spot +2 and Climb +4; Tam has Spot +8, and no Climb."""

import pytest

from rolls.models import Call
from tests.challenges.test_challenges import attempt
from tests.house_rules import play_with
from tests.moves import board, call, challenge, faces, modifiers, play, result, roll, tap, text
from tests.pages import soup
from tests.prep.making import launch, prepare_call, rows, scene

PRINTED_FIELDS = {"complementary", "noticing", "contrast", "light", "opposes_perception"}


@pytest.fixture
def group(d20_group):
    return play_with(d20_group, bonuses="simple", advantage=True)


def printed_fields(response):
    return PRINTED_FIELDS & {each["name"] for each in soup(response).select("[name]")}


@pytest.mark.parametrize(("bonuses", "offered"), [("printed", True), ("simple", False)])
def test_no_form_offers_complementary_skills_or_the_perception_table(group, bonuses, offered):
    play_with(group, bonuses=bonuses)
    forms = [
        group.ana.get("roll", group.mira, group.skills["Spot"]),
        group.ana.get("answer", call(group, "Spot", target=12), group.mira),
        group.gm.get("new_call", "check"),
        group.gm.get("correct", roll(group, group.ana, group.mira, "Spot", target=12)),
    ]
    assert [bool(printed_fields(each)) for each in forms] == [offered] * 4


def test_a_form_opened_under_the_printed_rules_asks_before_rolling_without_them(group):
    spot, climb = group.skills["Spot"], group.skills["Climb"]
    response = tap(group.ana, "roll", group.mira, spot, complementary=climb.pk, light="night")
    assert response.status_code == 422
    assert "no longer have complementary skills" in text(response)
    assert "no longer have perception modifiers" in text(response)


def test_any_help_gives_advantage_even_without_the_skill(group, dice):
    asked = call(group, "Climb", group.mira, target=15)
    play(group.ben, "help", asked, group.tam)
    assert "75%" in board(group.ana) and "adds nothing" not in board(group.ana)
    dice(4, 17)
    answer = play(group.ana, "answer", asked, group.mira)
    assert (result(answer).total, modifiers(answer)["Help from Tam"]) == (21, "gives advantage")


def test_help_cancels_disadvantage(group):
    asked = call(group, "Climb", group.mira, target=15, disadvantage="on")
    play(group.ben, "help", asked, group.tam)
    assert len(faces(play(group.ana, "answer", asked, group.mira))) == 1


def test_without_advantage_any_number_of_helpers_give_one(group, dice):
    play_with(group, bonuses="simple")
    wren = group.add_character("Wren", [0] * 4, {"Spot": 20})
    asked = call(group, "Spot", group.mira, target=15)
    for helper in (group.tam, wren):
        play(group.gm, "help", asked, helper)
    assert "Tam (adds nothing)" in board(group.ana)
    dice(10)
    assert result(play(group.ana, "answer", asked, group.mira)).total == 13


def test_a_challenge_foretells_the_advantage_and_gives_it(group):
    chase = challenge(group, "Climb", difficulty=15)
    assert "it adds advantage for Climb" in text(group.ben.get("help_challenge", chase, group.tam))
    play(group.ben, "help_challenge", chase, group.tam)
    assert "help: advantage" in board(group.ana)
    assert len(faces(attempt(group, chase, "Climb"))) == 2


def test_a_pending_call_loses_its_circumstances_and_a_roll_already_made_keeps_them(group):
    play_with(group)
    asked = call(group, "Spot", group.mira, group.tam, target=13, light="night")
    earlier = play(group.ben, "answer", asked, group.tam)
    play_with(group, bonuses="simple")
    shown = board(group.ana)
    assert "vs 13" in shown and "50%" in shown and "Night" not in shown
    assert result(play(group.ana, "answer", asked, group.mira)).target == 13
    assert "light" in printed_fields(group.gm.get("correct", earlier))
    play(group.gm, "correct", earlier, target=12, light="night")
    assert result(earlier).target == 16


def test_a_prepared_call_says_that_it_goes_without_its_circumstances(group):
    play_with(group)
    vault = scene(group)
    cue = prepare_call(group, vault, "Spot", light="night", contrast="low")
    play_with(group, bonuses="simple")
    assert "Without Perception modifiers (off in the house rules)." in rows(group, vault)[0]
    launch(group, cue)
    assert Call.objects.get().options == {}
