"""A move's changes to the board come down the stream, and no page asks for anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import board, call_check, cards, press, sit
from tests.remote_group import seat_group


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


def parts(page):
    return page.locator(".part").evaluate_all("all => all.map(each => [each.id, each.textContent])")


def test_a_called_check_takes_one_request_a_tap(shared_server, group, laptop, phone, remote):
    # The first roll of a session has pages fetch its heading.
    remote(shared_server, group.ben).roll(group.tam, group.skills["Climb"])
    gm = sit(laptop(shared_server, group.gm), group.gm)
    ana, ben = (sit(phone(shared_server, person), person) for person in (group.ana, group.ben))
    asked = []
    for page in (gm, ana, ben):
        page.on("request", lambda request: "/static/" in request.url or asked.append(request.method))
    call_check(gm, "Spot")
    press(ana, "Roll Spot")
    expect(board(gm).locator(".rows .rolled")).to_have_count(1)
    press(ben, "Roll Spot")
    expect(gm.get_by_role("button", name="Repeat")).to_be_visible()
    expect(gm.get_by_text("Nothing is pending")).to_be_hidden()
    assert asked == ["GET", "POST", "POST", "POST"]
    for page, person in ((gm, group.gm), (ana, group.ana)):
        live = parts(page)
        assert parts(sit(page, person)) == live


def test_a_button_that_a_move_leaves_in_place_works_again(shared_server, group, laptop):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    call_check(gm, "Spot")
    press(gm, "Roll for the rest")
    for pending in (1, 2):
        press(gm, "Repeat")
        expect(gm.get_by_role("button", name="Roll for the rest")).to_have_count(pending)


def test_behind_a_proxy_that_buffers_streams_a_page_polls(shared_server, group, phone, remote):
    def is_stream(url):
        return "/stream/" in url and "poll" not in url

    gm, ana, held = remote(shared_server, group.gm), phone(shared_server, group.ana), []
    ana.clock.install()
    # Such a proxy passes a reply on only once it has ended.
    ana.route(is_stream, lambda route: held.append(route))
    sit(ana, group.ana)
    gm.post("new_call", "check", subject=group.skills["Climb"].pk, target=2)
    press(ana, "Roll Climb")
    expect(cards(ana)).to_have_count(1)
    expect(ana.get_by_role("button", name="Roll Climb")).to_have_count(0)

    ana.unroute(is_stream)
    with ana.expect_request(lambda request: is_stream(request.url) and "as=" in request.url, timeout=30_000):
        for _ in range(2):
            ana.clock.run_for(60_000)
    gm.post("note", text="Live again", audience="everyone")
    expect(cards(ana)).to_have_count(2)
