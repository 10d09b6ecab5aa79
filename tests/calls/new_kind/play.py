"""Run by `test_new_kind.py`, in a copy of the product that has the race."""

from django.core.management import call_command

from tests.moves import board, call, fresh, modifiers, play, refused, text
from tests.prep.making import launch, prepare_call, scene
from tests.transfer.helpers import exported, rows_of, send_campaign


def test_the_race(group, dice):
    call_command("makemigrations", "--check", "--dry-run")
    assert "Start a race" in text(group.gm.get("new_call", "check"))
    race = call(group, "Spot", mode="race", target=9, prize="the last horse")
    assert "First past the post Spot vs 9 For the last horse" in board(group.ben)
    dice(5, 6)
    winning = play(group.ana, "answer", race, group.mira)
    assert (modifiers(winning)["Haste"], fresh(race).pending) == (-1, False)
    assert "over" in refused(group.ben, "answer", race, group.tam)
    play(group.gm, "void", winning)
    assert "Roll Spot" in board(group.ben)
    play(group.gm, "cancel_call", race)
    play(group.gm, "repeat_call", race)
    prepared = prepare_call(group, scene(group, on=True), "Spot", mode="race", prize="the ferry")
    assert "Start a race For the ferry Spot vs General 11 · Whole party Send" in board(group.gm)
    launch(group, prepared)
    assert "For the ferry" in board(group.ben)
    assert rows_of(send_campaign(group.gm, exported(group.campaign)).campaign) == rows_of(group.campaign)
