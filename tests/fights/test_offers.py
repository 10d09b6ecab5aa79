"""Whom a hit's offer of damage names, on a page that is already open."""

import pytest

from tests.campaigns.pages import filled
from tests.moves import board, log, play
from tests.open_pages import BoardPage
from tests.pages import soup


@pytest.fixture
def hit(brawl, dice):
    brawl.begin(dice)
    dice(6, 6)
    return brawl.attack(brawl.mira, brawl.goblin)


def rename(gm, npc, name):
    assert gm.post("sheet", npc, **filled(gm.get("sheet", npc)) | {"name": name}).status_code == 302


def test_it_follows_a_foe_who_is_renamed_and_then_deleted(brawl, hit, committed):
    page, offer = BoardPage(brawl.ana), f"part-offer-{hit.pk}"
    assert "Goblin" in page.parts[offer]
    with committed():
        rename(brawl.gm, brawl.goblin, "Snik")
    assert ("Goblin" in page.parts[offer], "Snik" in page.parts[offer]) == (False, True)
    with committed():
        brawl.gm.post("delete_character", brawl.goblin)
    assert "Snik" not in page.parts[offer]


@pytest.mark.parametrize(("move", "data"), [("set_unseen", {"unseen": "on"}), ("take_out", {})])
def test_neither_it_nor_the_damage_tells_a_player_the_new_name_of_a_foe_out_of_sight(brawl, hit, move, data):
    play(brawl.gm, move, brawl.goblin, **data)
    rename(brawl.gm, brawl.goblin, "The duke")
    assert "Sabre damage" in board(brawl.ana)
    assert "The duke" not in brawl.ana.get("table").text
    brawl.damage(hit)
    assert "The duke" not in log(brawl.ana)


def test_each_confirmation_names_what_it_acts_on(brawl, hit):
    pages = (brawl.gm.get("entry", hit), brawl.gm.get("table"))
    questions = {each["hx-confirm"] for page in pages for each in soup(page).select("[hx-confirm]")}
    assert questions >= {
        "Do without the damage of Mira’s Sabre to Goblin?",
        "Void Mira’s Sabre (17)? It stays in the log, struck out.",
        "Both sides still stand. End it? “Start a fight” reopens it.",
    }
