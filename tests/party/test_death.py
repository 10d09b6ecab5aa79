"""The game goes on after a party member dies, for the others and for that character's player."""

import pytest

from campaigns.models import Campaign, Character
from campaigns.sheets.services import unclaimed, why_no_more
from rolls.challenges.state import challenge_state
from rolls.growth.forms import GrantForm
from rolls.models import Call, Place
from rolls.play.visit import Visit
from tests.moves import board, call, challenge, fresh, newest, play, refused, start_fight, text
from tests.open_pages import BoardPage
from tests.pages import soup

pytestmark = pytest.mark.django_db


def dies(group):
    play(group.gm, "mark_down", group.tam, dead="on")


def asked(made):
    return sorted(made.parts.values_list("character__name", flat=True))


def test_the_whole_party_leaves_out_the_dead_until_the_death_is_taken_back(group):
    dies(group)
    assert asked(call(group, "Spot")) == ["Mira"]
    assert "Tam" not in text(group.gm.get("odds", subject=group.skills["Spot"].pk))
    assert "Tam (dead)" in text(group.gm.get("new_call", "check"))
    start_fight(group)
    assert [each.character for each in Place.objects.all()] == [group.mira]
    play(group.gm, "take_back_health", newest(outcome="dead"))
    assert asked(call(group, "Spot")) == ["Mira", "Tam"]


def test_a_repeated_call_leaves_out_whoever_has_died_since(group):
    made = call(group, "Spot")
    dies(group)
    play(group.gm, "repeat_call", made)
    assert asked(Call.objects.exclude(pk=made.pk).get()) == ["Mira"]


def test_the_party_that_is_improved_is_the_living(group):
    group.add_character("Wren", [0] * len(group.attributes), {}, player=group.ana.member)
    dies(group)
    ticked = GrantForm(None, Visit(group.gm.member)).initial["who"]
    assert group.tam.pk not in ticked
    play(group.gm, "grant", levels=1, who=ticked)
    assert newest().who == "The party"


def test_a_challenges_turn_does_not_wait_for_the_dead(group):
    made = challenge(group, "Climb", order="turns", goal=50)
    dies(group)
    for _ in range(2):
        play(group.ana, "attempt", made, group.mira, group.skills["Climb"])
    assert challenge_state(made.pk).party == [group.mira]
    assert "Tam is dead" in refused(group.ben, "attempt", made, group.tam, group.skills["Climb"])


def test_the_player_is_offered_a_new_character_even_while_sheets_are_locked(group, committed):
    Campaign.objects.update(sheets_locked=True)
    page = BoardPage(group.ben)
    with committed():
        dies(group)
    assert "Choose a character" in board(group.ben)
    assert page.parts == BoardPage(group.ben).parts
    assert why_no_more(fresh(group.ben.member)) == ""
    assert "You already play" not in text(group.ben.get("new_character"))


def test_the_phone_turns_to_the_players_living_character(group):
    dies(group)
    group.add_character("Wren", [0] * len(group.attributes), {}, player=group.ben.member)
    assert soup(group.ben.get("table")).select_one("#my-pad bdi").text == "Wren"
    assert "Choose a character" not in board(group.ben)


def test_the_dead_are_not_free_to_pick(group):
    dies(group)
    Character.objects.filter(pk=group.tam.pk).update(player=None)
    assert group.tam not in unclaimed(group.campaign)
