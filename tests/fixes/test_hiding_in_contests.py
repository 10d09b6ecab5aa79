"""Hiding a roll changes its own line of a contest's outcome, and no other."""

from rolls.models import Entry
from tests.moves import call, play


def test_a_reason_that_begins_with_the_rollers_name_stays(group, dice):
    contest = call(group, "Spot", mode="contest", reason="Mira: look out!")
    dice(7, 7, 2, 2)
    winning = play(group.ana, "answer", contest, group.mira)
    play(group.ben, "answer", contest, group.tam)
    outcome = play(group.gm, "reveal_call", contest)
    play(group.gm, "hide", winning)
    assert Entry.objects.get(pk=outcome.pk).text == "Mira: look out!\nMira: hidden\nTam: 12"
