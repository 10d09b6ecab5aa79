"""A new full health brings nobody down or up, by whichever route it comes."""

import pytest

from campaigns.models import Character
from rolls.health.stored import health_of
from rolls.rules.health import Health
from tests.campaigns.sheets.test_sheets import edit
from tests.fights.brawl import Brawl
from tests.fights.test_health import change
from tests.moves import fresh, log, play
from tests.prep.test_adventures import add, file_of
from tests.transfer.helpers import save


def on_the_sheet(brawl, character, full):
    assert edit(brawl.gm, character, {"health": full}).status_code == 302


def in_a_spreadsheet(brawl, character, full):
    save(brawl.gm, f"Name,Strength,Health\n{character.name},0,{full}\n")


@pytest.mark.parametrize("set_full", [on_the_sheet, in_a_spreadsheet])
@pytest.mark.parametrize(
    ("damage", "full", "now"), [(0, 20, 20), (9, 6, 3), (1, 6, 6), (5, 20, 7), (12, 20, 0)]
)
def test_the_unhurt_stay_unhurt_and_others_keep_what_they_have(brawl, set_full, damage, full, now):
    if damage:
        change(brawl.gm, brawl.mira, damage)
    set_full(brawl, brawl.mira, full)
    assert health_of(fresh(brawl.mira)) == Health(full, now)
    slip = change(brawl.gm, brawl.mira, 1, heal="on")
    play(brawl.gm, "take_back_health", slip)
    assert health_of(fresh(brawl.mira)) == Health(full, now)


def test_a_void_replays_each_new_full_health_in_its_place(brawl):
    first = change(brawl.gm, brawl.mira, 1)
    change(brawl.gm, brawl.mira, 5)
    for full in (4, 20):
        on_the_sheet(brawl, brawl.mira, full)
    play(brawl.gm, "take_back_health", first)
    assert health_of(fresh(brawl.mira)) == Health(20, 20)


def test_only_those_who_may_know_the_numbers_are_told(brawl):
    for character in (brawl.mira, brawl.goblin):
        change(brawl.gm, character, 5)
        on_the_sheet(brawl, character, 30)
    told = [("7 of 30" in log(each), "1 of 30" in log(each)) for each in (brawl.gm, brawl.ana, brawl.ben)]
    assert told == [(True, True), (True, False), (False, False)]


def test_an_adventure_with_another_full_health_leaves_the_wounded_npc_alone(brawl):
    author = Brawl("2d8")
    Character.objects.filter(pk=author.goblin.pk).update(health=3)
    change(brawl.gm, brawl.goblin, 4)
    add(brawl, file_of(author))
    assert health_of(fresh(brawl.goblin)) == Health(6, 2)
    assert health_of(brawl.named("Goblin 2")) == Health(3, 3)
