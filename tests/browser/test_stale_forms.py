"""Management forms after Back, left open, and on bad Wi-Fi."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.real_server import HOST_NAME
from tests.remote_group import seat_group


@pytest.fixture(autouse=True)
def failed_saves_are_expected(problems):
    yield
    problems[:] = [each for each in problems if not re.match(r"htmx:(afterRequest|sendError)|.* 403 ", each)]


@pytest.fixture
def cast(shared_server):
    return shared_server.call(seat_group)


@pytest.fixture
def ana(shared_server, phone, cast):
    """Ana's phone, on Mira's sheet."""
    page = phone(shared_server, cast.ana)
    page.goto(cast.ana.url("sheet", cast.mira))
    return page


@pytest.fixture
def gm(shared_server, laptop, cast):
    return laptop(shared_server, cast.gm)


def number(page, name):
    return page.get_by_role("spinbutton", name=name)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page):
    with page.expect_navigation():
        tap(page, "Save")


def lose_the_reply(page, button="Save", within=None):
    """The server gets the form, and the browser never hears of it."""

    def cut(route):
        # Only the browser knows the server by its made-up name.
        headers = route.request.all_headers() | {"host": urlsplit(page.url).netloc}
        route.fetch(url=route.request.url.replace(HOST_NAME, "127.0.0.1"), headers=headers)
        route.abort("connectionreset")

    page.route("**/*", cut, times=1)
    tap(within or page, button)
    expect(page.locator("#toast")).to_contain_text("No answer")


def test_save_back_save_keeps_what_the_gm_changed(cast, ana, gm):
    number(ana, "Climb").fill("3")
    save(ana)
    gm.goto(cast.gm.url("sheet", cast.mira))
    number(gm, "Climb").fill("2")
    save(gm)
    ana.go_back()
    number(ana, "Spot").fill("4")
    save(ana)
    gm.goto(cast.gm.url("sheet", cast.mira))
    expect(number(gm, "Spot")).to_have_value("4")
    expect(number(gm, "Climb")).to_have_value("2")


def test_save_back_save_keeps_a_newer_change_to_a_skill(shared_server, laptop, cast, gm):
    url, other = cast.gm.url("skill", cast.skills["Climb"]), laptop(shared_server, cast.gm)
    for page in (gm, other):
        page.goto(url)
        page.get_by_label("Needs training").click()
        save(page)
    gm.go_back()
    gm.get_by_label("Planning helps").uncheck()
    save(gm)
    other.goto(url)
    expect(other.get_by_label("Planning helps")).not_to_be_checked()
    expect(other.get_by_label("Needs training")).not_to_be_checked()


def test_a_saved_sheet_that_the_browser_kept_in_memory_is_loaded_afresh(cast, ana):
    # Chromium keeps no such page. A reply with no content leaves this one just as another browser would.
    ana.route(f"**{cast.ana.url('table')}", lambda route: route.fulfill(status=204))
    number(ana, "Climb").fill("3")
    with ana.expect_request(f"**{cast.ana.url('table')}"):
        tap(ana, "Save")
    with ana.expect_event("load"):
        ana.evaluate(
            "setTimeout(() => dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })))"
        )
    expect(number(ana, "Climb")).to_have_attribute("value", "3")


def test_a_sheet_outlasts_the_wifi(cast, ana):
    number(ana, "Climb").fill("5")
    ana.context.set_offline(True)
    tap(ana, "Save")
    expect(ana.locator("#toast")).to_contain_text("No answer")
    ana.context.set_offline(False)
    save(ana)
    ana.go_back()
    expect(number(ana, "Climb")).to_have_value("5")


def test_a_value_that_is_put_back_after_a_lost_reply_is_not_dropped(cast, ana):
    number(ana, "Climb").fill("5")
    lose_the_reply(ana)
    number(ana, "Climb").fill("2")
    tap(ana, "Save")
    expect(ana.get_by_text("This became 5")).to_be_in_viewport()
    save(ana)
    ana.go_back()
    expect(number(ana, "Climb")).to_have_value("2")


def test_a_sheet_outlasts_a_lock(cast, ana, gm):
    def toggle_lock():
        gm.goto(cast.gm.url("manage"))
        gm.get_by_label("Lock character sheets").click()
        save(gm)

    number(ana, "Sword").fill("5")
    toggle_lock()
    tap(ana, "Save")
    expect(ana.get_by_text("The GM has locked the character sheets.")).to_be_in_viewport()
    toggle_lock()
    save(ana)
    ana.go_back()
    expect(number(ana, "Sword")).to_have_value("5")


def test_a_sheet_outlasts_the_archiving_of_its_campaign(cast, ana, gm):
    number(ana, "Climb").fill("5")
    gm.goto(cast.gm.url("manage"))
    tap(gm, "Archive")
    expect(gm.get_by_text("Archived. Everyone")).to_be_visible()
    tap(ana, "Save")
    expect(ana.locator("#toast")).to_contain_text("This campaign is archived")
    tap(gm, "Bring it back")
    expect(gm.get_by_text("back in play")).to_be_visible()
    save(ana)
    ana.go_back()
    expect(number(ana, "Climb")).to_have_value("5")


def test_a_weapon_that_is_corrected_after_a_lost_reply_is_one_weapon(ana):
    dialog = ana.get_by_role("dialog")
    tap(ana, "Add a weapon or spell")
    dialog.get_by_role("textbox", name="Name").fill("Sabre")
    lose_the_reply(ana, within=dialog)
    dialog.get_by_label("Damage or healing").fill("1d8")
    tap(dialog, "Save")
    expect(dialog).to_contain_text("Your first try went through")
    assert ana.locator("#toast").is_hidden()
    expect(ana.locator("#weapons .tag")).to_have_text(["1d6"])
    tap(dialog, "Save")
    expect(ana.locator("#weapons .tag")).to_have_text(["1d8"])


def test_a_campaign_whose_reply_is_lost_is_made_once(gm):
    gm.goto("/new/")
    gm.get_by_label("Campaign name").fill("Saltmarsh")
    lose_the_reply(gm, "Create campaign")
    with gm.expect_navigation():
        tap(gm, "Create campaign")
    gm.goto("/")
    expect(gm.get_by_text("Saltmarsh")).to_have_count(1)
