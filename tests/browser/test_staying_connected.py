"""An open table page keeps up by itself, without a reload."""

import pytest
from playwright.sync_api import expect

from campaigns.support.writing import writing
from rolls.log.entries import append
from rolls.log.live.views import MAX_CATCH_UP
from rolls.models import Entry, Kind
from tests.real_server import wait_for
from tests.remote_group import seat_group


def write_notes(campaign, texts):
    with writing(campaign):
        for text in texts:
            append(Entry(campaign=campaign, kind=Kind.NOTE, who="Gwen", text=text))


def at_the_table(page, person):
    page.goto(person.url("table"))
    expect_live(page, "on")
    page.evaluate("window.neverReloaded = true")
    return page


def expect_live(page, state):
    expect(page.locator("body")).to_have_attribute("data-live", state)


@pytest.mark.parametrize("missed", [3, MAX_CATCH_UP + 1])
def test_a_page_recovers_from_a_killed_server(server, phone, remote, missed):
    group = server.call(seat_group)
    page = at_the_table(phone(server, group.ana), group.ana)
    server.kill()
    expect_live(page, "off")
    server.call(write_notes, group.campaign, [f"Missed {number}." for number in range(1, missed + 1)])
    server.start()

    expect(page.locator("main").get_by_text(f"Missed {missed}.").first).to_be_visible()
    expect_live(page, "on")
    assert remote(server, group.ben).roll(group.tam, group.skills["Spot"], reason="Live again").is_success
    expect(page.locator("main").get_by_text("Live again").first).to_be_visible()
    assert page.evaluate("window.neverReloaded")


def test_a_silent_connection_is_replaced(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    page.clock.install()
    at_the_table(page, group.ana)
    with page.expect_request(lambda request: "/stream/" in request.url):
        page.clock.fast_forward(60_000)
    expect_live(page, "on")


def test_a_page_from_before_an_upgrade_reloads_itself(shared_server, phone):
    group = shared_server.call(seat_group)
    page = at_the_table(phone(shared_server, group.ana), group.ana)
    with page.expect_navigation():
        page.evaluate(
            """() => {
              const log = document.getElementById("log");
              log.dataset.stream = log.dataset.stream.split("&")[0];
              dispatchEvent(new Event("online"));
            }"""
        )
    expect_live(page, "on")
    assert page.evaluate("window.neverReloaded") is None


def test_a_hidden_page_lets_go_and_catches_up_when_shown(shared_server, phone, remote):
    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    group = shared_server.call(seat_group)
    gm = remote(shared_server, group.gm).listen()
    page = phone(shared_server, group.ana)
    page.clock.install()
    at_the_table(page, group.ana)
    wait_for(lambda: group.ana.member.pk in gm.present)

    set_hidden(True)
    page.clock.fast_forward(30_000)
    wait_for(lambda: group.ana.member.pk not in gm.present)
    remote(shared_server, group.ben).roll(group.tam, group.skills["Spot"], reason="While asleep")
    set_hidden(False)
    expect(page.locator("main").get_by_text("While asleep").first).to_be_visible()


def test_a_removed_members_page_stops_showing_the_table(shared_server, phone, remote, problems):
    group = shared_server.call(seat_group)
    page = at_the_table(phone(shared_server, group.ana), group.ana)
    remote(shared_server, group.gm).post("remove_member", group.ana.member)
    expect(page.get_by_role("heading", name="The GM removed you")).to_be_visible()
    problems[:] = [problem for problem in problems if "404" not in problem]
