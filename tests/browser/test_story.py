"""Coming back to the log, and passing its story on."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import cards, press, sit
from tests.group import Group
from tests.history.evening import next_session, note, repeat
from tests.remote_group import RemotePerson

SHOW = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH_COPYING = "document.addEventListener('copy', () => (window.copied = String(getSelection())))"


def begun():
    group = Group("2d8")
    sessions = [next_session(group), next_session(group)]
    note(group.gm, "The last that she saw")
    return RemotePerson(group.gm), RemotePerson(group.ana), sessions[-1]


def write_on(gm, count):
    repeat(note(gm, "Missed"), count - 1)


@pytest.fixture
def table(shared_server):
    return shared_server.call(begun)


@pytest.mark.parametrize("missed", [2, 70, 320])
def test_someone_who_returns_finds_where_they_left_off(shared_server, phone, table, missed):
    gm, ana, _ = table
    page = sit(phone(shared_server, ana), ana)
    expect(page.locator(".left-off")).to_have_count(0)
    page.goto("about:blank")
    shared_server.call(write_on, gm, missed)
    sit(page, ana)
    if missed > 5:
        press(page, "Go to where you left off")
    if missed > 300:
        page.wait_for_url("**/history/?after=*")
        expect(page.locator(".entry").last).to_contain_text("Missed")
        return
    expect(page.get_by_text("You left off here")).to_be_in_viewport()
    expect(page.locator(".left-off + .entry")).to_contain_text("The last that she saw")
    expect(page.get_by_role("button", name="Go to where")).to_have_count(0)
    sit(page, ana)
    expect(page.locator(".left-off")).to_have_count(0)


def test_a_phone_that_wakes_marks_what_its_catch_up_brings(shared_server, phone, table):
    gm, ana, _ = table
    page = sit(phone(shared_server, ana), ana)
    page.evaluate(SHOW, True)
    page.context.set_offline(True)
    expect(page.get_by_text("Disconnected")).to_be_visible()
    shared_server.call(write_on, gm, 2)
    page.evaluate(SHOW, False)
    page.context.set_offline(False)
    expect(cards(page)).to_have_count(6)
    expect(page.locator(".left-off + .entry")).to_contain_text("The last that she saw")


def test_the_gm_sums_up_copies_and_merges(shared_server, phone, table):
    gm, _, session = table
    page = phone(shared_server, gm)
    page.goto(gm.url("recap", session))
    press(page, "Edit or end")
    page.locator("#dialog").get_by_label("Summary").fill("We **won**")
    press(page, "Save")
    expect(page.locator(".recap-summary strong")).to_have_text("won")

    assert page.evaluate("navigator.clipboard") is None
    page.evaluate(WATCH_COPYING)
    press(page, "Copy for chat")
    press(page, "Copy", "#dialog")
    expect(page.locator("#chat-text-copied")).to_contain_text("Copied")
    assert page.evaluate("copied").splitlines()[1:] == ["We won", "• Gwen: The last that she saw"]
    press(page, "Close")

    page.get_by_text("Merge or delete this session").click()
    page.once("dialog", lambda question: question.accept())
    press(page, "Merge into session 1")
    expect(page.locator("h1")).to_have_text("Session 1")
    expect(page.locator(".recap-summary")).to_have_text("We won")
