import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.models import Entry
from tests.browser.table import open_tool, press
from tests.group import Group
from tests.history.evening import attempt, challenge, check, next_session, note
from tests.remote_group import RemotePerson

LONG_NAME = "W" * 40


def played_group():
    group = Group("2d8")
    group.mira.name = LONG_NAME
    group.mira.save()
    session = next_session(group, LONG_NAME)
    check(group, group.ben, group.tam, "Spot", (8, 8))
    check(group, group.gm, group.tam, "Spot", (2, 2), 20)
    attempt(group, challenge(group, LONG_NAME), (1, 1))
    note(group.ana, LONG_NAME)
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token=group.campaign.pk)
    return RemotePerson(group.gm), RemotePerson(group.ben), session, group.mira


def roll_in(page):
    """Roll Spot while a challenge is pending, which folds the skills away."""
    press(page, "Skills", "#status")
    page.locator("#dialog").get_by_role("button", name=re.compile("^Spot")).click()
    page.locator("#dialog").get_by_role("button", name=re.compile("^Roll")).click()


def test_the_back_button_brings_back_the_filters_and_their_results(shared_server, laptop):
    _, ben, *_ = shared_server.call(played_group)
    page = laptop(shared_server, ben)
    page.goto(ben.url("history"))
    for outcome, found in [("Fluke", 1), ("Failure", 2)]:
        page.get_by_label("Outcome").select_option(label=outcome)
        page.get_by_role("button", name="Apply filters").click()
        expect(page).to_have_url(f"{ben.url('history')}?outcome={outcome.lower()}")
        expect(page.locator(".entry")).to_have_count(found)
    page.go_back()
    expect(page.locator(".entry .verdict b")).to_have_text(["Fluke"])
    expect(page.get_by_label("Outcome")).to_have_value("fluke")


def test_the_gm_names_and_ends_a_session_without_leaving_the_table(shared_server, laptop, phone):
    gm, ben, *_ = shared_server.call(played_group)
    table, player = laptop(shared_server, gm), phone(shared_server, ben)
    for page in (table, player):
        page.goto(gm.url("table"))
        expect(page.locator("body")).to_have_attribute("data-live", "on")
    open_tool(table, "Play session")
    table.locator("#dialog").get_by_label("Name").fill("The ford")
    table.get_by_role("button", name="End the session").click()
    expect(player.locator("#log .session-head")).to_have_text(["Session 1: The ford"])
    expect(player.locator("#log .entry").first).to_contain_text("Session 1 ends")


def test_the_screen_follows_the_table_until_its_link_is_revoked(shared_server, laptop, phone, problems):
    gm, ben, *_ = shared_server.call(played_group)
    screen, settings, player = laptop(shared_server), laptop(shared_server, gm), phone(shared_server, ben)
    screen.goto(f"/screen/{gm.campaign.pk}/")
    expect(screen.locator("body")).to_have_attribute("data-live", "on")
    expect(screen.locator(".roll")).to_have_count(3)

    player.goto(ben.url("table"))
    roll_in(player)
    expect(screen.locator(".roll")).to_have_count(4)
    expect(screen.locator("#latest")).to_contain_text("Tam Spot")

    settings.goto(gm.url("screen_settings"))
    settings.get_by_role("button", name="Show the join code").click()
    expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    settings.get_by_role("button", name="Revoke the link").click()
    expect(screen.get_by_role("heading", name="Nothing here")).to_be_visible()
    assert all("404" in problem for problem in problems)
    problems.clear()


def test_nothing_scrolls_sideways_on_a_narrow_phone(shared_server, phone):
    gm, _, session, mira = shared_server.call(played_group)
    page = phone(shared_server, gm, viewport={"width": 320, "height": 640})
    for path in [
        f"{gm.url('history')}?character={mira.pk}&session={session.pk}",
        *map(gm.url, ["statistics", "sessions", "screen_settings"]),
        gm.url("recap", session),
        f"/screen/{gm.campaign.pk}/",
    ]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path


def evening_past_midnight():
    group = Group("2d8")
    for moment in [(1, 22, 25), (2, 0, 5)]:
        made = note(group.ana, "Hello")
        Entry.objects.filter(pk=made.pk).update(created=datetime(2024, 3, *moment, tzinfo=UTC))
    return RemotePerson(group.ana)


def test_an_evening_past_midnight_has_both_its_dates(shared_server, phone):
    ana = shared_server.call(evening_past_midnight)
    page = phone(shared_server, ana, timezone_id="Europe/Oslo", locale="en-GB")
    page.clock.set_fixed_time(datetime(2024, 3, 2, 0, 30, tzinfo=UTC))
    page.goto(ana.url("table"))
    expect(page.locator("#log time")).to_have_text(["01:05", "1 Mar, 23:25"])
    page.goto(ana.url("history"))
    expect(page.locator("main time")).to_have_text(["2 Mar 2024", "01:05", "1 Mar 2024", "23:25"])
