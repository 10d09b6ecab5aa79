"""The call form, and the calls that only it makes."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import (
    board,
    call_check,
    cards,
    open_call,
    pick,
    press,
    seat_with_real_dice,
    send,
    show_faces,
    sit,
)

SMALL = {"width": 360, "height": 640}


@pytest.fixture
def seated(shared_server):
    return shared_server.call(seat_with_real_dice)


@pytest.fixture
def gm(shared_server, phone, seated):
    return sit(phone(shared_server, seated.gm, viewport=SMALL), seated.gm)


def choice(page, name, within="#div_id_who"):
    return page.locator(f"{within} .chip > span", has_text=name)


def test_the_chances_cost_one_request_and_follow_the_terms(gm):
    asked = []
    gm.on("request", lambda request: "preview=" in request.url and asked.append(request.url))
    press(gm, "Call a check")
    expect(gm.get_by_label("What for")).to_be_in_viewport(ratio=1)
    pick(gm, "Climb", "General 11")
    expect(choice(gm, "Mira")).to_have_attribute("data-mark", "67%")
    expect(choice(gm, "Tam")).to_have_attribute("data-mark", "0% untrained")
    expect(choice(gm, "Tam")).to_be_in_viewport()
    gm.get_by_label("What for").press_sequentially("The wall", delay=80)
    pick(gm, "Mira", "The roller and me", "Easy 9")
    expect(choice(gm, "Mira")).to_have_attribute("data-mark", "84%")
    assert len(asked) == 2
    pick(gm, "No target")
    expect(gm.locator("[data-mark]")).to_have_count(0)


def test_switching_to_another_way_keeps_the_form_and_shows_its_chances(gm):
    press(gm, "Call a check")
    pick(gm, "Spot", "General 11", "Mira", "Tam")
    gm.get_by_label("What for").fill("The gate")
    press(gm, "Split task", "#dialog")
    expect(choice(gm, "Mira")).to_have_attribute("data-mark", "67%")
    press(gm, "Strength", "#dialog")
    expect(choice(gm, "Heavy", "#div_id_difficulty")).to_have_attribute("data-mark", "33%")
    pick(gm, "Heavy 4")
    send(gm)
    expect(board(gm)).to_contain_text("The gate")
    expect(board(gm)).to_contain_text("Roll for the group 33%")


def test_a_secret_call_stays_secret_after_a_look_at_other_tabs(shared_server, phone, seated, gm):
    ana = sit(phone(shared_server, seated.ana, viewport=SMALL), seated.ana)
    press(gm, "Call a check")
    pick(gm, "Spot", "General 11", "Only me; they aren’t told")
    gm.get_by_label("Hide the target from players").check()
    gm.get_by_label("What for").fill("The assassin on the roof")
    tabs = gm.get_by_role("group", name="Ways to call")
    for way in ("Obstacle", "Sneak", "Check"):
        tabs.get_by_role("button", name=way).click()
        expect(tabs.get_by_role("button", pressed=True)).to_have_text(way)
    expect(gm.get_by_label("Hide the target from players")).to_be_checked()
    send(gm)
    expect(cards(gm).first).to_contain_text("The assassin on the roof")
    call_check(gm, "Climb", "Easy 9")
    expect(board(ana)).to_contain_text("Roll Climb")
    expect(ana.locator("body")).not_to_contain_text("assassin")


def test_the_tabs_stay_under_the_pointer(shared_server, laptop, seated):
    gm = sit(laptop(shared_server, seated.gm), seated.gm)
    press(gm, "Call a check")
    tabs = gm.get_by_role("group", name="Ways to call")
    corners = set()
    for way in ("Group", "Sneak", "Strength"):
        tabs.get_by_role("button", name=way).click()
        expect(tabs.get_by_role("button", pressed=True)).to_have_text(way)
        box = tabs.bounding_box()
        corners.add((round(box["x"]), round(box["y"])))
    assert len(corners) == 1


def test_an_attacks_options_show_for_attacks_or_when_asked_for_or_in_use(gm):
    press(gm, "Call a check")
    gm.get_by_text("More options").click()
    thrust, flanking = (choice(gm, name, "#div_id_circumstances") for name in ("Thrust", "Flanking"))
    pick(gm, "Spot")
    expect(thrust).to_be_hidden()
    expect(choice(gm, "Aiming", "#div_id_ignored")).to_be_hidden()
    pick(gm, "Sword", "Flanking", "Spot")
    expect(thrust).to_be_hidden()
    expect(flanking).to_be_visible()
    press(gm, "Show options meant for other skills")
    expect(thrust).to_be_visible()


def test_a_group_check_with_a_choice_of_skills(shared_server, phone, seated, gm):
    ana = sit(phone(shared_server, seated.ana, viewport=SMALL), seated.ana)
    ana.get_by_label("Real dice").check()
    open_call(gm, "Group")
    pick(gm, "Climb", "Easy 9")
    gm.get_by_text("Offer a choice of skills").click()
    gm.get_by_label("Or this skill").first.select_option(label="Sneak")
    gm.get_by_role("spinbutton", name="Its target").first.fill("12")
    expect(gm.locator("#call-preview")).to_have_text("The group’s chance: 84%")
    send(gm)
    expect(ana.get_by_role("button", name="Roll Sneak 56%")).to_be_in_viewport(ratio=1)
    press(ana, "Roll Sneak")
    show_faces(ana, 5, 4)
    expect(cards(ana).first).to_contain_text("Mira Sneak")
    press(gm, "Excuse Tam")
    expect(cards(ana).first).to_contain_text("Sneak: the group succeeds")


def give_screen(campaign):
    Campaign.objects.filter(pk=campaign.pk).update(screen_token=campaign.pk)


def test_the_table_screen_follows_who_is_awaited(shared_server, laptop, seated, gm):
    shared_server.call(give_screen, seated.campaign)
    screen = laptop(shared_server)
    screen.goto(f"/screen/{seated.campaign.pk}/")
    expect(screen.locator("body")).to_have_attribute("data-live", "on")
    call_check(gm, "Spot", "Easy 9")
    expect(screen.locator(".screen-board")).to_contain_text("Waiting for Mira and Tam")
    press(gm, "Roll for Mira")
    expect(screen.locator(".screen-board")).to_contain_text("Waiting for Tam")
    press(gm, "Cancel")
    expect(screen.locator(".screen-board")).to_have_count(0)
