"""A fight goes on after Back, and after what a turn depends on is gone."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, Character
from rolls.models import Entry
from tests.browser.table import board, cards, open_tool, press, send, show_faces, sit
from tests.fights.brawl import Brawl, mira_acts_twice_running
from tests.remote_group import remote


def seat_brawl():
    """No one blow fells a goblin, which would put that news above the damage's card."""
    brawl = Brawl("2d8")
    Character.objects.filter(pk=brawl.goblin.pk).update(health=30)
    Campaign.objects.filter(pk=brawl.campaign.pk).update(real_dice=True)
    return remote(brawl)


def count(campaign, kind):
    return Entry.objects.filter(campaign=campaign, kind=kind).count()


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_brawl)


@pytest.fixture
def gm(shared_server, group, laptop):
    page = sit(laptop(shared_server, group.gm), group.gm)
    open_tool(page, "Start a fight")
    for _ in range(2):
        press(page, "One more Goblin", "#dialog")
    send(page)
    shared_server.call(mira_acts_twice_running, group.gm.member, group.mira)
    return page


@pytest.fixture
def mira(shared_server, group, gm, phone):
    """Her phone, on which a hit waits for its damage."""
    page = sit(phone(shared_server, group.ana, viewport={"width": 390, "height": 664}), group.ana)
    page.get_by_label("Real dice").check()
    press(page, "Attack Goblin 1")
    show_faces(page, 7, 8)
    expect(damage(page)).to_be_in_viewport(ratio=1)
    page.get_by_label("Real dice").uncheck()
    return page


def damage(page):
    return board(page).locator(".offer .btn-primary")


def roll_damage(mira):
    damage(mira).click()
    expect(cards(mira).first).to_contain_text("To Goblin 1")
    expect(damage(mira)).to_have_count(0)


def test_back_neither_repeats_an_attack_nor_loses_its_damage(shared_server, group, mira):
    mira.goto(group.ana.url("history"))
    mira.go_back()
    roll_damage(mira)
    mira.goto(group.ana.url("history"))
    mira.go_back()
    expect(mira.get_by_role("button", name="Attack Goblin 2")).to_be_visible()
    expect(damage(mira)).to_have_count(0)
    assert [shared_server.call(count, group.campaign, kind) for kind in ("check", "damage")] == [1, 1]


def delete(gm, url):
    gm.goto(url)
    press(gm, "Delete for good")
    expect(gm.locator("body")).to_contain_text("is deleted")


def attack_again(mira, arm):
    press(mira, "Attack Goblin 2")
    expect(cards(mira).first).to_contain_text(f"Mira {arm}")
    expect(cards(mira).first).to_contain_text("At Goblin 2")


def test_a_deleted_weapon_leaves_its_skill_to_attack_with(group, gm, mira):
    gm.goto(group.gm.url("sheet", group.mira))
    gm.on("dialog", lambda question: question.accept())
    press(gm, "Edit Sabre")
    press(gm, "Delete", "#dialog")
    expect(board(mira)).not_to_contain_text("Sabre")
    attack_again(mira, "Sword")


def test_a_deleted_skill_leaves_its_hit_and_another_attack(group, gm, mira):
    delete(gm, group.gm.url("delete_skill", group.skills["Sword"]))
    expect(board(mira)).to_contain_text("Brawling")
    roll_damage(mira)
    attack_again(mira, "Brawling")


def test_copies_fight_on_when_their_npc_is_deleted(group, gm, mira):
    delete(gm, group.gm.url("delete_character", group.goblin))
    roll_damage(mira)
    attack_again(mira, "Sabre")
