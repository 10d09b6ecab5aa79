"""One browser, and servers that share its cookies because they share a host."""

from playwright.sync_api import expect

from tests.browser.table import press, sit
from tests.remote_group import seat_group
from tests.server.remote import log_of

POST_A_NOTE = """url => htmx.ajax("POST", url, {
    swap: "none", values: {key: "0123456789abcdef", text: "Hello", audience: "everyone"}
})"""
POST_WITHOUT_FOLLOWING = """url => fetch(url, {
    method: "POST", redirect: "manual", headers: JSON.parse(document.body.getAttribute("hx-headers"))
})"""


def add_cookies(page, server, cookies):
    page.context.add_cookies([{"name": k, "value": v, "url": server.browser_url} for k, v in cookies.items()])


def join(page, server, group):
    page.goto(f"{server.browser_url}/join/{group.campaign.invite_token}/")
    page.locator("[name=name]").fill("Cleo")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/c/{group.campaign.pk}/**")


def expect_visits_to(server, problems):
    problems[:] = [each for each in problems if not each.startswith(f"Request to {server.browser_url}/")]


def can_write_a_note(page, server, group):
    page.evaluate(POST_A_NOTE, group.ana.url("note"))
    return server.call(log_of, group.campaign)[-1].text == "Hello"


def test_joining_and_leaving_another_server_disturbs_nothing(shared_server, server, phone, problems):
    home, away = shared_server.call(seat_group), server.call(seat_group)
    table = phone(shared_server)
    join(table, shared_server, home)
    sit(table, home.ana)

    other_tab = table.context.new_page()
    join(other_tab, server, away)
    other_tab.goto(f"{server.browser_url}/sign-out/")
    press(other_tab, "Sign out", within="main")
    other_tab.goto(server.browser_url + away.ana.url("table"))
    assert "/sign-in/" in other_tab.url

    assert can_write_a_note(table, shared_server, home)
    sit(table, home.ana)
    expect_visits_to(server, problems)


def test_a_message_waits_for_the_server_that_left_it(shared_server, server, laptop, problems):
    page = laptop(shared_server)
    gms = {each: each.call(seat_group).gm for each in (shared_server, server)}
    for each, gm in gms.items():
        add_cookies(page, each, gm.cookies)
        page.goto(each.browser_url + gm.url("members"))
        page.evaluate(POST_WITHOUT_FOLLOWING, gm.url("replace_invite"))
    for each, gm in gms.items():
        page.goto(each.browser_url + gm.url("members"))
        expect(page.locator(".notice-success")).to_contain_text("The old invite no longer works")
    expect_visits_to(server, problems)


def test_a_page_left_open_with_the_old_cookies_goes_on_working(shared_server, phone):
    group = shared_server.call(seat_group)
    page = sit(phone(shared_server, group.ana), group.ana)
    own = {cookie["name"].rpartition("-")[2]: cookie["value"] for cookie in page.context.cookies()}
    old = {"sessionid": own["session"], "csrftoken": own["csrf"]}
    page.context.clear_cookies()
    add_cookies(page, shared_server, old)

    sit(page.context.new_page(), group.ana)
    for name in old:
        page.context.clear_cookies(name=name)
    assert can_write_a_note(page, shared_server, group)
