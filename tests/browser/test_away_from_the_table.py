"""What is asked of a player reaches their other pages, and following it loses nothing that they typed."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.models import SeatRequest, new_id
from tests.browser.table import press
from tests.remote_group import seat_group

COUNT_ALERTS = """new MutationObserver((changes) => {
  const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
  const alerts = added.filter((node) => node.matches?.("p[role=alert]"));
  sessionStorage.alerts = Number(sessionStorage.alerts ?? 0) + alerts.length;
}).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


@pytest.fixture
def gm(shared_server, remote, group):
    return remote(shared_server, group.gm)


def call_for(gm, group, skill):
    key = new_id()
    assert gm.post("new_call", "check", key=key, subject=group.skills[skill].pk, who=group.mira.pk).is_success
    return key


def visit(page, address):
    page.goto(address)
    expect(page.locator("body")).to_have_attribute("data-live", "on")
    return page


def test_a_call_reaches_a_sheet_and_the_typed_text_is_there_afterwards(shared_server, phone, group, gm):
    ana = phone(shared_server, group.ana, viewport={"width": 320, "height": 568})
    ana.add_init_script(COUNT_ALERTS)
    visit(ana, group.ana.url("sheet", group.mira))
    name, ask = ana.get_by_label("Name").first, ana.locator(".topbar .asking")
    name.fill("Mira the Bold")
    ana.evaluate("scrollTo({top: 600, behavior: 'instant'})")
    place = name.bounding_box()
    call_for(gm, group, "Climb")
    expect(ask).to_have_text("Roll Climb")
    expect(ask).to_be_in_viewport(ratio=1)
    expect(name).to_be_focused()
    assert name.bounding_box() == place

    ask.tap()
    ana.locator("#board").get_by_role("button", name="Roll Climb").wait_for()
    ana.go_back()
    expect(ask).to_have_text("Roll Climb")
    assert ana.evaluate("sessionStorage.alerts") == "1"

    ask.tap()
    press(ana, "Roll Climb", "#board")
    expect(ana.locator("#log .roll")).to_have_count(1)
    ana.get_by_role("link", name="Back to Edit Mira").tap()
    expect(name).to_have_value("Mira the Bold")
    expect(ana.locator("body")).to_have_attribute("data-live", "on")
    expect(ask).to_have_count(0)
    assert len(ana.context.pages) == 1


def test_an_open_form_stays_behind_the_table(shared_server, phone, group, gm):
    ana = visit(phone(shared_server, group.ana), group.ana.url("sheet", group.mira))
    ana.locator("[hx-get*='weapons/new']").first.tap()
    name = ana.locator("#dialog [name=name]")
    name.fill("Grandmother's axe")
    call_for(gm, group, "Climb")
    call_for(gm, group, "Spot")
    ask = ana.locator("#dialog .asking")
    expect(ask).to_have_text("Roll Spot and 1 more")
    close, covered = ana.locator("#dialog [data-close]").bounding_box(), ask.bounding_box()
    assert covered["x"] + covered["width"] <= close["x"]
    with ana.expect_popup() as opened:
        ask.tap()
    table = opened.value
    press(table, "Roll Spot", "#board")
    expect(ask).to_have_text("Roll Climb")
    with table.expect_event("close"):
        table.get_by_role("link", name="Back to Edit Mira").evaluate("link => setTimeout(() => link.click())")
    expect(name).to_have_value("Grandmother's axe")


def test_the_notice_catches_up_after_going_offline_and_goes_with_the_seat(
    shared_server, phone, group, gm, problems
):
    ana = visit(phone(shared_server, group.ana), group.ana.url("sheet_notes", group.mira))
    ask = ana.locator(".topbar .asking")
    ana.locator("textarea").fill("Owes the miller")
    climb = call_for(gm, group, "Climb")
    expect(ask).to_have_text("Roll Climb")
    ana.context.set_offline(True)
    expect(ana.locator("body")).to_have_attribute("data-live", "off")
    gm.post("cancel_call", climb)
    call_for(gm, group, "Spot")
    ana.context.set_offline(False)
    expect(ask).to_have_text("Roll Spot")

    ana.evaluate("window.neverReloaded = true")
    gm.post("remove_member", group.ana.member)
    expect(ask).to_have_count(0)
    expect(ana.locator("textarea")).to_have_value("Owes the miller")
    assert ana.evaluate("window.neverReloaded")
    problems[:] = [problem for problem in problems if "404" not in problem]


def test_a_tab_opened_in_the_background_takes_no_connection_until_it_is_shown(shared_server, laptop, group):
    ana = laptop(shared_server, group.ana)
    ana.add_init_script(
        """Object.defineProperty(document, "hidden", { value: true, configurable: true });
        window.streams = 0;
        EventSource = class extends EventSource { number = ++window.streams }"""
    )
    ana.goto(group.ana.url("party"))
    assert ana.evaluate("dispatchEvent(new Event('online')), streams") == 0
    ana.evaluate("delete document.hidden, document.dispatchEvent(new Event('visibilitychange'))")
    expect(ana.locator("body")).to_have_attribute("data-live", "on")
    assert ana.evaluate("streams") == 1


def test_members_shows_a_player_who_joins(shared_server, phone, group):
    gm = visit(phone(shared_server, group.gm), group.gm.url("members"))
    gm.get_by_text("Did the link get out?").tap()
    cleo = phone(shared_server)
    cleo.goto(f"/join/{group.campaign.invite_token}/")
    cleo.get_by_label("Your name").fill("Cleo")
    press(cleo, "Join the table")
    for place in ("#roster", "#joined"):
        expect(gm.locator(place)).to_contain_text("Cleo")
    expect(gm.get_by_role("button", name="Replace the invite")).to_be_visible()


def expire_requests(campaign, seconds):
    SeatRequest.objects.filter(campaign=campaign).update(expires=timezone.now() + timedelta(seconds=seconds))


def test_members_drops_an_expired_request_and_a_replaced_invite(shared_server, laptop, phone, group, gm):
    newcomer = phone(shared_server)
    newcomer.goto(f"/join/{group.campaign.invite_token}/")
    newcomer.get_by_label("Your name").fill("Ben")
    press(newcomer, "Join the table")
    press(newcomer, "ask for my seat")
    newcomer.locator("#seat-code").wait_for()
    # Sooner than the 40 seconds of silence after which the page would reconnect, and so catch up anyway.
    shared_server.call(expire_requests, group.campaign.pk, 30)
    members = laptop(shared_server, group.gm)
    members.clock.install()
    visit(members, group.gm.url("members"))
    expect(members.locator(".seat-request")).to_have_count(1)
    shared_server.call(expire_requests, group.campaign.pk, 0)
    members.clock.fast_forward(31_000)
    expect(members.locator(".seat-request")).to_have_count(0, timeout=5000)

    address = members.locator(".share-address")
    gm.post("replace_invite")
    expect(address).not_to_contain_text(group.campaign.invite_token)
    second = address.inner_text()
    members.get_by_text("Did the link get out?").click()
    press(members, "Replace the invite")
    expect(address).not_to_have_text(second)


def test_the_party_grids_names_stay_clear_of_the_top_bar(shared_server, phone, group):
    ana = visit(
        phone(shared_server, group.ana, viewport={"width": 568, "height": 320}), group.ana.url("party")
    )
    ana.evaluate("scrollTo({top: document.body.scrollHeight, behavior: 'instant'})")
    bar, grid = ana.locator(".topbar").bounding_box(), ana.locator(".matrix").bounding_box()
    assert grid["y"] >= bar["y"] + bar["height"]


def test_an_ask_can_be_read_at_200_percent_zoom(shared_server, phone, group, gm):
    ana = visit(
        phone(shared_server, group.ana, viewport={"width": 195, "height": 332}), group.ana.url("party")
    )
    call_for(gm, group, "Spot")
    call_for(gm, group, "Climb")
    ask = ana.locator(".topbar .asking")
    expect(ask).to_have_text("Roll Climb and 1 more")
    expect(ask).to_be_in_viewport(ratio=1)
    assert ask.locator("span").evaluate("label => label.scrollWidth <= label.clientWidth")
