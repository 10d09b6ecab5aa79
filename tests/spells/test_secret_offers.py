"""A secret spell waits on the GM's board, as secret damage does."""

from tests.fights.brawl import health
from tests.moves import board, play, refused
from tests.open_pages import BoardPage


def test_one_tap_gives_each_victim_the_share_of_their_save(table, dice, committed):
    table.begin(dice, goblins=(5, 5))
    page = BoardPage(table.gm)
    dice(4, 4, 6, 7, 2, 3)
    with committed():
        spell = table.cast(table.mira, "Fire", *table.goblins(), audience="private")
    offer = f"part-offer-{spell.pk}"
    assert "Goblin 1 and Goblin 2" in page.parts[offer]
    assert not any(words in board(table.ana) for words in ("Apply to", "Damage to roll"))
    with committed():
        play(table.gm, "apply_damage", spell)
    assert (sorted(map(health, table.goblins())), offer in page.parts) == ([12, 16], False)
    refused(table.gm, "apply_damage", spell)


def test_the_offer_leaves_out_whom_the_gm_has_dealt_with(table, dice):
    table.begin(dice, goblins=(5, 5))
    dice(4, 4, 2, 3, 2, 3)
    spell = table.cast(table.mira, "Fire", *table.goblins(), audience="private")
    play(table.gm, "apply_roll", spell, to=table.goblins()[0].pk)
    assert "Apply to Goblin 2" in board(table.gm)
    play(table.gm, "decline_damage", spell)
    assert "Apply to" not in board(table.gm)


def test_secret_healing_is_offered_outside_a_fight(table, dice):
    play(table.gm, "change_health", table.tam, amount=6)
    dice(2)
    spell = table.cast(table.mira, "Mend", friend=table.tam.pk, audience="private")
    assert "Apply to Tam" in board(table.gm)
    play(table.gm, "apply_damage", spell)
    assert health(table.tam) == 7
