"""The call form, and the calls that only it makes."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import (
    board,
    call_check,
    cards,
    more_options,
    open_call,
    pick,
    pick_kind,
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
    gm.get_by_label("What for").press_sequentially("The wall", delay=80)
    more_options(gm)
    pick(gm, "Mira", "The roller and me", "Easy 9")
    expect(choice(gm, "Mira")).to_have_attribute("data-mark", "84%")
    assert len(asked) == 2
    pick(gm, "No target")
    expect(gm.locator("[data-mark]")).to_have_count(0)


def test_a_look_at_every_kind_keeps_all_that_was_entered(gm):
    press(gm, "Call a check")
    pick(gm, "Spot", "General 11", "Mira", "Tam")
    gm.get_by_label("What for").fill("The gate")
    pick_kind(gm, "Split task")
    expect(choice(gm, "Mira")).to_have_attribute("data-mark", "67%")
    gm.get_by_role("spinbutton", name="Things to find").fill("2")
    pick_kind(gm, "Sneak")
    expect(gm.get_by_role("radio", name="Spot")).to_be_checked()
    expect(gm.locator("#div_id_difficulty")).to_be_hidden()
    pick_kind(gm, "Strength")
    heavy = choice(gm, "Heavy", "#div_id_strength_difficulty")
    expect(heavy).to_have_attribute("data-mark", "33%")
    gm.locator("[name=strength_difficulty][value='4']").check()
    pick(gm, "Check")
    send(gm)
    for words in ("The gate", "Spot vs General 11", "2 of 2"):
        expect(board(gm)).to_contain_text(words)


def test_a_secret_call_is_refused_as_a_public_kind_and_stays_secret(shared_server, phone, seated, gm):
    ana = sit(phone(shared_server, seated.ana, viewport=SMALL), seated.ana)
    press(gm, "Call a check")
    more_options(gm)
    pick(gm, "Spot", "General 11", "Only me; they aren’t told")
    gm.get_by_label("What for").fill("The assassin on the roof")
    pick_kind(gm, "Obstacle")
    press(gm, "Send", "#dialog")
    expect(gm.locator("#div_id_audience .field-error")).to_be_in_viewport()
    pick_kind(gm, "Check")
    send(gm)
    expect(cards(gm).first).to_contain_text("The assassin on the roof")
    call_check(gm, "Climb", "Easy 9")
    expect(board(ana)).to_contain_text("Roll Climb")
    expect(ana.locator("body")).not_to_contain_text("assassin")


def test_the_kinds_stay_under_the_pointer(shared_server, laptop, seated):
    gm = sit(laptop(shared_server, seated.gm), seated.gm)
    press(gm, "Call a check")
    corners = set()
    for kind in ("Group", "Sneak", "Strength"):
        pick_kind(gm, kind)
        box = gm.locator("#call-kinds").bounding_box()
        corners.add((round(box["x"]), round(box["y"])))
    assert len(corners) == 1


def test_an_attacks_options_show_for_attacks_or_when_asked_for_or_in_use(gm):
    press(gm, "Call a check")
    more_options(gm)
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
    expect(gm.locator("#call-preview")).to_contain_text("The group’s chance")
    more_options(gm)
    gm.get_by_text("Offer a choice of skills").click()
    gm.get_by_label("Or this skill").first.select_option(label="Sneak")
    gm.get_by_role("spinbutton", name="Its target").first.fill("12")
    expect(gm.locator("#call-preview")).to_have_text("No chance for Tam. The group’s chance: 84%")
    is_whole = "line => line.scrollHeight <= line.clientHeight && line.scrollWidth <= line.clientWidth"
    assert gm.locator("#call-preview").evaluate(is_whole)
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
