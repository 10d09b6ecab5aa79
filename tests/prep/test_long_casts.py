"""A cue's chances name the first few characters, and count the rest."""

from tests.fights.brawl import Brawl
from tests.prep.making import prepare_call, prepare_fight, rows, scene


def test_chances_count_those_whom_they_leave_out(db):
    group = Brawl("2d8")
    for number in range(8):
        group.add_character(f"Hero {number}", [0] * 4, {})
    made = scene(group)
    prepare_call(group, made, "Spot")
    prepare_fight(group, made, {group.goblin: 2})
    assert [row.split(" | ")[-1] for row in rows(group, made)] == ["and 2 more"] * 2
