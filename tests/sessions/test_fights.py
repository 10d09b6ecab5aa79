"""What a recap says of a fight that carries over, or that the GM fixes afterwards."""

import pytest

from rolls.health.services import heal, hurt, mark
from rolls.models import Entry
from tests import moves
from tests.fights.brawl import Brawl
from tests.history.evening import next_session, play
from tests.sessions.story import end, told


@pytest.fixture
def brawl(db):
    return Brawl("2d8")


def fight_in(person, session):
    [fight] = [each for each in told(person, session) if each.startswith("Fight")]
    return fight


def strike(brawl, dice, foe):
    """Mira hits for 8, which fells a goblin."""
    dice(7, 6, 6)
    return brawl.damage(brawl.attack(brawl.mira, foe))


def wound(brawl, character, damage):
    return play(brawl.gm, hurt, character=moves.fresh(character), damage=damage)


@pytest.mark.parametrize("goblins", [(5,), (5, 4)], ids=["the NPC itself", "a copy"])
@pytest.mark.parametrize("next_week", [False, True])
def test_nobody_is_down_from_a_blow_that_was_voided_after_the_fight(brawl, dice, goblins, next_week):
    brawl.begin(dice, goblins=goblins)
    foe = brawl.named("Goblin 1") if len(goblins) > 1 else brawl.goblin
    blow = strike(brawl, dice, foe)
    moves.end_fight(brawl)
    assert fight_in(brawl.ana, blow.session).endswith(f"Down: {foe.name}.")
    if next_week:
        next_session(brawl)
    moves.play(brawl.gm, "void", blow)
    for person in (brawl.gm, brawl.ana):
        assert "Down" not in fight_in(person, blow.session)


def test_an_earlier_wound_that_is_taken_back_and_put_back_changes_who_was_down(brawl, dice):
    brawl.begin(dice)
    first, _ = wound(brawl, brawl.tam, 5), wound(brawl, brawl.tam, 5)
    moves.end_fight(brawl)
    play(brawl.gm, heal, character=moves.fresh(brawl.tam), healing=None)
    assert fight_in(brawl.ana, first.session).endswith("Down: Tam.")
    moves.play(brawl.gm, "take_back_health", first)
    assert "Down" not in fight_in(brawl.ana, first.session)
    moves.play(brawl.gm, "put_back_health", first)
    assert fight_in(brawl.ana, first.session).endswith("Down: Tam.")


def test_someone_stays_down_if_their_healing_is_taken_back_after_the_fight(brawl, dice):
    brawl.begin(dice)
    wound(brawl, brawl.tam, 8)
    healing = play(brawl.gm, heal, character=moves.fresh(brawl.tam), healing=3)
    moves.end_fight(brawl)
    assert "Down" not in fight_in(brawl.ana, healing.session)
    moves.play(brawl.gm, "take_back_health", healing)
    assert fight_in(brawl.ana, healing.session).endswith("Down: Tam.")


def test_a_fix_to_what_befell_an_unseen_foe_changes_no_players_recap(brawl, dice):
    brawl.begin(dice)
    scratch = wound(brawl, brawl.goblin, 1)
    moves.play(brawl.gm, "set_unseen", brawl.goblin, unseen="1")
    in_secret, _ = wound(brawl, brawl.goblin, 1), wound(brawl, brawl.goblin, 9)
    moves.end_fight(brawl)
    for entry in (in_secret, scratch):
        moves.play(brawl.gm, "take_back_health", entry)
        assert "Down" not in fight_in(brawl.ana, scratch.session)
        assert fight_in(brawl.gm, scratch.session).endswith("Down: Goblin.")


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
def test_a_fight_that_carries_over_names_its_foes_and_all_who_are_still_down(db, dice, ruleset):
    brawl = Brawl(ruleset)
    brawl.begin(dice, goblins=(5, 4))
    for character in (brawl.named("Goblin 1"), brawl.named("Goblin 2"), brawl.tam):
        play(brawl.gm, mark, character=character, state="down")
    first = end(brawl)
    play(brawl.gm, heal, character=moves.fresh(brawl.tam), healing=1)
    second = moves.next_round(brawl).session
    moves.end_fight(brawl)
    names = "Goblin 1, Goblin 2, Mira and Tam"
    assert fight_in(brawl.ana, first) == (
        f"Fight Not over {names} It got as far as round 1. Down: Goblin 1, Goblin 2 and Tam."
    )
    assert fight_in(brawl.ana, second) == (
        f"Fight {names} It began before this session. The fight ends after 2 rounds. "
        "Down: Goblin 1 and Goblin 2."
    )


def test_a_fight_carries_nothing_over_from_the_fight_before_it_or_from_unseen_foes(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    wound(brawl, brawl.named("Goblin 1"), 9)
    moves.end_fight(brawl)
    moves.start_fight(brawl, {brawl.guard: 1}, unseen="on")
    play(brawl.gm, mark, character=brawl.guard, state="down")
    end(brawl)
    session = moves.next_round(brawl).session
    assert fight_in(brawl.gm, session).endswith("Down: Guard.")
    assert "Goblin" not in fight_in(brawl.gm, session)
    assert "Guard" not in fight_in(brawl.ana, session)


def test_damage_that_was_still_owed_counts_in_the_session_that_rolls_it(brawl, dice):
    brawl.begin(dice)
    dice(7, 6, 1)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    end(brawl)
    session = brawl.damage(hit).session
    moves.next_round(brawl)
    assert "The hardest blow: Mira’s Sabre damage" in fight_in(brawl.ana, session)


def test_someone_who_is_renamed_between_a_fall_and_a_rise_is_not_down(brawl, dice):
    brawl.begin(dice)
    session = wound(brawl, brawl.tam, 8).session
    Entry.objects.filter(character=brawl.tam).update(who="Tamsin")
    play(brawl.gm, heal, character=moves.fresh(brawl.tam), healing=3)
    assert "Down" not in fight_in(brawl.ana, session)


def test_someone_who_is_still_down_from_an_earlier_fight_is_down_in_the_next(brawl):
    wound(brawl, brawl.tam, 8)
    session = moves.start_fight(brawl, {brawl.goblin: 1}).session
    assert fight_in(brawl.ana, session).endswith("Down: Tam.")
