"""Picking ready foes until the fight is fair, by tapping."""

from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.table import open_tool, press, send, sit
from tests.browser.tour import Tour
from tests.fights.test_danger import Arena
from tests.remote_group import RemotePerson


def gm_with_many_npcs():
    arena = Arena("d20")
    Character.objects.bulk_create(
        Character(campaign=arena.campaign, name=f"Villager {number}", is_npc=True) for number in range(40)
    )
    return RemotePerson(arena.gm)


def test_a_gm_with_many_npcs_types_a_foes_name_and_counts_up_to_a_fair_fight(shared_server, phone):
    person = shared_server.call(gm_with_many_npcs)
    gm = sit(phone(shared_server, person), person)
    open_tool(gm, "Start a fight")
    search, danger = gm.get_by_label("Find in NPCs"), gm.locator("#danger")
    search.fill("wol")
    with gm.expect_request("**/fight/?preview=danger*") as asked:
        press(gm, "One more Wolf", "#dialog")
    assert asked.value.url.count("count-") == 1
    expect(danger).to_contain_text("Easy")
    search.fill("ogr")
    expect(gm.locator(".foe-counts > li:visible bdi")).to_have_text(["Wolf", "Ogre"])
    press(gm, "One more Ogre", "#dialog")
    press(gm, "One Wolf fewer", "#dialog")
    expect(danger).to_have_text("Fair for a party of 4")
    tour = Tour()
    tour.inspect(gm, "ready foes", "#dialog")
    assert tour.faults == []
    send(gm)
    expect(gm.locator("#board")).to_contain_text("Ogre")
