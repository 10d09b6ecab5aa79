"""At 320 px, busy and with the longest names: nothing scrolls sideways or is covered, and axe is content."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.busy import CJK, LATIN, busy_evening
from tests.browser.controls import misplaced_controls
from tests.browser.table import press, sit
from tests.browser.test_last_time import a_week_later
from tests.browser.tour import DOWNLOADS, WIDTH, Tour
from tests.secrets.test_access import RULES

NOT_SCREENS = DOWNLOADS | {
    "healthz",
    "manifest",
    "log",
    "stream",
    "screen_stream",
    "receipts",
    "scene_to_check",
    "picture",
    "screen_picture",
}
# Only a form or a crowd leads there. test_seats.py and test_long_lists.py inspect them.
NOT_LINKED = {"own_seat_request", "long_list"}
# Only a d20 campaign links there. test_paste_stat_blocks.py inspects it.
NOT_LINKED |= {"paste_stat_blocks"}
# The panel fetches this itself, on a later evening. It has a test of its own below.
NOT_LINKED |= {"last_time"}
# Every URL pattern is in RULES, so a new page fails here until something links to it.
SCREENS = {name for name, (_, methods) in RULES.items() if "GET" in methods} - NOT_SCREENS - NOT_LINKED


@pytest.fixture
def narrow(shared_server, phone):
    size = {"width": WIDTH, "height": 640}
    return lambda person=None: phone(shared_server, person, viewport=size)


@pytest.fixture
def evening(shared_server):
    return shared_server.call(busy_evening, "2d8")


@pytest.fixture
def tour():
    return Tour()


def grant_a_level(campaign_id):
    Character.objects.filter(campaign=campaign_id, is_npc=False).update(levels_granted=1, levels_unspent=1)


def test_every_page_and_dialog(shared_server, evening, narrow, tour):
    shared_server.call(grant_a_level, evening.ana.campaign.pk)
    tour.wander(narrow(evening.gm), *evening.starts)
    player, stranger = narrow(evening.ana), narrow()
    for name in ("table", "party", "characters"):
        tour.visit(player, evening.ana.url(name))
    tour.visit(player, "/sign-out/")
    newcomer = narrow(evening.newcomer)
    for name in ("choose_character", "new_character"):
        tour.visit(newcomer, evening.newcomer.url(name))
    for door in evening.doors:
        tour.visit(stranger, door)
    assert tour.faults == []
    assert SCREENS - tour.names == set()


def test_what_differs_in_d20(shared_server, narrow, tour):
    evening = shared_server.call(busy_evening, "d20")
    for person, name in ((evening.gm, "table"), (evening.ana, "table"), (evening.ana, "rules")):
        tour.visit(narrow(person), person.url(name))
    assert tour.faults == []


def test_last_time_on_a_phone_and_on_the_table_screen(shared_server, narrow, tour):
    group = shared_server.call(a_week_later)
    ana, screen = sit(narrow(group.ana), group.ana), narrow()
    screen.goto(f"/screen/{group.campaign.pk}/")
    for page in (ana, screen):
        expect(page.locator("#last-time")).to_contain_text("The river has risen")
        tour.inspect(page, "Last time", "#last-time")
    assert tour.faults == []


def test_passing_states_of_the_table(evening, narrow, tour, problems):
    gm, ana = (sit(narrow(person), person) for person in (evening.gm, evening.ana))
    for tab in ("log", "party"):
        gm.locator(f"button[data-tab={tab}]").click()
        tour.inspect(gm, f"the GM's {tab}")
    gm.locator("button[data-tab=board]").click()
    press(gm, "Call a check")
    gm.locator("#submit").click()
    expect(gm.locator(".field-error")).to_be_visible()
    tour.inspect(gm, "a refused form", "#dialog")

    press(ana, "Menu")
    tour.inspect(ana, "the menu", "#menu")
    ana.keyboard.press("Escape")
    ana.get_by_label("Real dice").check()
    ana.locator("#more-pending").click()
    ana.locator(".line.ask > summary", has_text=LATIN).first.click()
    press(ana, f"Roll {LATIN}")
    expect(ana.locator(".faces").first).to_be_visible()
    tour.inspect(ana, "the dice pad", "#dialog")
    ana.keyboard.press("Escape")
    ana.context.set_offline(True)
    press(ana, "Note")
    expect(ana.locator("#toast")).to_be_visible()
    tour.inspect(ana, "an error", "#toast")
    expect(ana.get_by_text("Disconnected")).to_be_visible()
    tour.inspect(ana, "no connection", ".offline")
    problems[:] = [each for each in problems if not each.startswith("htmx:")]
    assert tour.faults == []


def test_pages_that_answer_a_form(evening, narrow, tour, problems):
    gm = narrow(evening.gm)
    gm.goto(evening.gm.url("member", evening.ana.member))
    press(gm, "Make a seat link")
    expect(gm.locator(".qr-code")).to_be_visible()
    tour.inspect(gm, "a seat link")

    gm.goto(evening.gm.url("files"))
    for level, shown in ((CJK, ".notice-error"), ("3", ".preview-actions")):
        table = f"Name,{LATIN}\n{LATIN[::-1]},{level}\n"
        upload = {"name": f"{LATIN}.csv", "mimeType": "text/csv", "buffer": table.encode()}
        gm.locator("[type=file]").set_input_files(upload)
        expect(gm.locator(shown)).to_be_visible()
        tour.inspect(gm, f"an upload with {shown}")

    assert gm.goto("/nowhere/").status == 404
    tour.inspect(gm, "an error page")
    problems[:] = [each for each in problems if "/nowhere/" not in each]
    assert tour.faults == []


def test_the_tour_notices_faults(narrow, tour):
    page = narrow()
    page.goto("/sign-in/")
    page.locator("main").evaluate("main => main.insertAdjacentHTML('beforeend', '<img width=999 height=9>')")
    page.locator("h1").evaluate("heading => heading.style.color = 'black'")
    tour.inspect(page, "spoilt")
    found = [fault.split(": ")[1] for fault in tour.faults]
    assert found == ["scrolls sideways", "light, image-alt", "dark, color-contrast"]


def test_the_tour_notices_buttons_that_have_left_their_cards(narrow):
    page = narrow()
    card = (
        "<article style='margin: 60px'>A wound <button style='position: fixed; top: 0'>↶</button></article>"
    )
    page.set_content(card * 2)
    found = [fault.split(": ")[0] for fault in misplaced_controls(page.locator("html"))]
    on_a_phone = ["covered", "outside its card", "outside its card"]
    assert found == [*on_a_phone, *(f"on a laptop, {fault}" for fault in on_a_phone)]
