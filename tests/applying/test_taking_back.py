"""Taking a roll back from a character: by its player, and after the fight."""

import pytest

from tests.applying.helpers import apply, listed, offered, rolled
from tests.fights.brawl import health
from tests.moves import end_fight, play, refused, start_fight, tap, text
from tests.sessions.story import told
from tests.sessions.test_fights import fight_in


def test_a_player_takes_back_their_own_slip_and_applies_the_roll_again(brawl, dice):
    roll = rolled(brawl, dice, 4)
    apply(brawl.ana, roll, brawl.tam)
    assert "Tam Take back" in text(brawl.ana.get("apply_roll", roll))
    assert tap(brawl.ben, "change_share", roll, brawl.tam, take_off="on").status_code == 403
    for _ in range(2):
        play(brawl.ana, "change_share", roll, brawl.tam, take_off="on")
    assert (health(brawl.tam), listed(brawl.ben, roll)) == (8, ["Tam taken back"])
    assert "Tam" in offered(brawl.ana, roll)


@pytest.mark.parametrize("deed", ["applied", "changed", "hid"])
def test_a_player_cannot_take_back_what_the_gm_has_decided(brawl, dice, deed):
    roll = rolled(brawl, dice, 4)
    apply(brawl.gm if deed == "applied" else brawl.ana, roll, brawl.tam)
    if deed == "changed":
        play(brawl.gm, "change_share", roll, brawl.tam, share="half")
    elif deed == "hid":
        play(brawl.gm, "hide", roll, audience="private")
    assert "Only the GM" in refused(brawl.ana, "change_share", roll, brawl.tam, take_off="on")
    assert "Take back" not in text(brawl.ana.get("entry", roll))


def test_nobody_is_down_in_the_recap_from_a_roll_that_was_taken_back_after_the_fight(brawl, dice):
    brawl.begin(dice)
    roll = rolled(brawl, dice, 8)
    apply(brawl.ana, roll, brawl.tam)
    end_fight(brawl)
    assert fight_in(brawl.ana, roll.session).endswith("Down: Tam.")
    play(brawl.gm, "change_share", roll, brawl.tam, take_off="on")
    assert "Down" not in fight_in(brawl.ana, roll.session)


def test_no_copy_is_down_in_the_recap_from_an_applied_roll_that_was_voided_after_the_fight(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    roll = rolled(brawl, dice, 8)
    apply(brawl.ana, roll, brawl.named("Goblin 1"), brawl.named("Goblin 2"))
    end_fight(brawl)
    assert fight_in(brawl.ana, roll.session).endswith("Down: Goblin 1 and Goblin 2.")
    # The next fight deletes the copies.
    start_fight(brawl)
    play(brawl.gm, "void", roll)
    assert "Down" not in " ".join(told(brawl.ana, roll.session))
