"""Two evenings a week apart, and the days between them, played through the screens alone."""

from datetime import UTC, datetime, time, timedelta
from urllib.parse import urlsplit

from playwright.sync_api import expect

from rolls.prep.sample import MAP
from tests.browser.table import (
    COUNT_TAPS,
    board,
    call_check,
    more_options,
    open_tool,
    pick,
    press,
    send,
    show_faces,
    taps,
)
from tests.browser.test_first_evening import allow_real_dice, begin_campaign, join
from tests.server_clock import ServerClock

CLUE = "A wet boot print, too small to be the keeper’s, leads to the boathouse."
FALSE_TRAIL = "The gulls have left nothing to find."
# Ana throws real dice, so that the story is the same every time.
SUCCESS = (7, 6)


def wake(page):
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-live", "on")


def last_time(page):
    return page.get_by_role("region", name="Last time")


def set_up_the_screen(gm, tv):
    gm.get_by_role("link", name="Manage").click()
    gm.get_by_role("link", name="Table screen").click()
    press(gm, "Make a link")
    tv.goto(gm.get_by_role("link", name="Open in a new tab").get_attribute("href"))
    expect(tv.locator("body")).to_have_attribute("data-live", "on")


def prepare_a_scene(gm):
    gm.get_by_role("link", name="Prep", exact=True).click()
    gm.get_by_role("link", name="New scene").click()
    gm.get_by_label("Title").fill("The bay")
    gm.get_by_label("To read aloud").fill("For three nights the light on Heron Rock has been out.")
    with gm.expect_navigation():
        press(gm, "Save")
    gm.locator("#picture-file").set_input_files(MAP)
    expect(gm.locator("#scene-picture img")).to_be_visible()


def mark_tam_as_away(gm, ben):
    # Ben tries it himself first, and the GM takes it back.
    press(ben, "Tam Skills")
    expect(ben.get_by_role("button", name="Away tonight")).to_be_in_viewport(ratio=1)
    press(ben, "Away tonight", "#dialog")
    expect(gm.locator("#party")).to_contain_text("Away tonight")
    assert taps(ben) == 2
    press(gm, "Tam", "#party")
    press(gm, "Back at the table", "#dialog")
    expect(ben.locator("#my-pad")).to_contain_text("Skills")
    expect(gm.locator("#party")).not_to_contain_text("Away tonight")
    expect(gm.locator("#dialog")).to_be_hidden()

    taps(gm)
    press(gm, "Tam", "#party")
    press(gm, "Away tonight", "#dialog")
    expect(ben.locator("#my-pad")).to_contain_text("Away")
    assert taps(gm) == 2


def show_the_picture(gm, ana, ben, tv):
    press(gm, "Pick a scene")
    press(gm, "The bay", "#dialog")
    gm.locator("#scene .thumbnail").wait_for()
    expect(ana.locator("img[src*=picture]")).to_have_count(0)
    press(gm, "Post the text")
    for picture in (ana.locator("#log img"), ben.locator("#log img"), tv.locator(".screen-scene img")):
        expect(picture).to_have_js_property("naturalWidth", 1600)
        expect(picture).to_be_in_viewport()


def earn_and_keep_a_clue(gm, ana, ben, tv):
    press(gm, "Call a check")
    pick(gm, "Spot", "General 11")
    more_options(gm)
    pick(gm, "The roller and me")
    gm.get_by_label("A success reveals").fill(CLUE)
    gm.get_by_label("A failure reveals").fill(FALSE_TRAIL)
    send(gm)
    ana.get_by_label("Real dice").check()
    press(ana, "Roll Spot", "#board")
    show_faces(ana, *SUCCESS)
    expect(ana.locator("#log .tone-clue")).to_contain_text(CLUE)
    # The call has not waited for Tam.
    expect(gm.locator("#log .roll")).to_contain_text(["Mira Spot"])
    expect(gm.get_by_role("button", name="Repeat Spot")).to_be_visible()
    assert CLUE not in ben.content() + tv.content()
    assert FALSE_TRAIL not in ana.content()

    press(ana, "Share with the table")
    for page in (ben, tv):
        expect(page.locator("body")).to_contain_text(CLUE)
    expect(ana.get_by_role("button", name="Share with the table")).to_have_count(0)
    taps(ana)
    ana.locator("#log .tone-clue").get_by_text(CLUE).first.tap()
    press(ana, "Add to the journal", "#dialog")
    expect(ana.locator("#dialog")).to_contain_text("On Clues")
    assert taps(ana) == 2
    ana.locator("#dialog [data-close]").first.tap()


def start_a_project_and_go_home(gm, ana):
    open_tool(gm, "Skill challenge")
    gm.locator("#dialog [name=name]").fill("Mend the lamp")
    gm.get_by_text("Who takes part, and how").click()
    pick(gm, "Climb", "General 11", "A turn a day")
    gm.locator("#dialog [name=goal]").fill("5")
    press(gm, "Start now", "#dialog")
    expect(ana.locator(".daily .gist")).to_contain_text("Today’s move is ready")
    open_tool(gm, "Play session")
    press(gm, "End the session", "#dialog")
    expect(ana.locator("#log")).to_contain_text("Session 1 ends")


def make_todays_move(ana, count):
    expect(ana.locator(".daily .gist")).to_contain_text("Today’s move is ready", timeout=40_000)
    press(ana, "Climb", ".my-moves")
    show_faces(ana, *SUCCESS)
    expect(ana.locator("#log .roll", has_text="Mira Climb")).to_have_count(count)
    expect(ana.locator(".my-moves")).to_be_hidden()


def test_two_evenings_and_the_week_between(new_server, tmp_path, laptop, phone):
    clock = ServerClock(tmp_path)
    first_evening = datetime.combine(datetime.now(UTC) + timedelta(days=2), time(10), UTC)
    clock.set(first_evening)
    server = new_server(command=clock.command, migrated=True).start()
    # That is seven in the evening for the GM.
    gm, tv = laptop(server, timezone_id="Asia/Tokyo"), laptop(server, timezone_id="UTC", locale="en-US")
    ana, ben = phone(server, timezone_id="UTC", locale="en-GB"), phone(server)
    for page in (gm, ana, ben):
        page.add_init_script(COUNT_TAPS)
    begin_campaign(gm, *server.links.values(), "2d8")
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    table = gm.url
    set_up_the_screen(gm, tv)
    prepare_a_scene(gm)
    gm.goto(table)
    allow_real_dice(gm)
    join(ana, invite, "Ana", "Mira")
    join(ben, invite, "Ben", "Tam")

    mark_tam_as_away(gm, ben)
    show_the_picture(gm, ana, ben, tv)
    earn_and_keep_a_clue(gm, ana, ben, tv)
    start_a_project_and_go_home(gm, ana)

    ana.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++ }")
    ana.locator(".daily summary").first.tap()
    make_todays_move(ana, 1)
    expect(ana.locator(".daily .panel-body")).to_contain_text("Today’s move is made.")
    # Midnight in Tokyo, in the phone's own time.
    expect(ana.locator(".daily .panel-body time")).to_contain_text("15:00")
    # The next heartbeat tells a phone that is left open.
    clock.set(first_evening + timedelta(hours=16))
    make_todays_move(ana, 2)
    wake(ben)
    # In the week, today's move is open and whole, and "Last time" is only a line.
    expect(board(ben).get_by_role("button", name="Pass")).to_be_in_viewport(ratio=1)
    expect(ben.locator("#last-time").get_by_text("Session 1")).to_be_hidden()
    press(ben, "Pass", "#board")
    expect(ana.locator("#log")).to_contain_text("Tam passes")

    server.kill()
    clock.set(first_evening + timedelta(days=2))
    server.start()
    make_todays_move(ana, 3)
    assert ana.evaluate("buzzes") == 0
    for day in (4, 5):
        clock.set(first_evening + timedelta(days=day))
        wake(ana)
        make_todays_move(ana, day)
    expect(ana.locator("#log")).to_contain_text("Challenge won: Mend the lamp")
    # She reads "Last time" and closes it. The next session brings it back.
    ana.locator("#last-time summary").tap()
    expect(ana.locator("#last-time").get_by_text("The bay")).to_be_visible()
    press(ana, "Close", "#last-time")
    expect(ana.locator("#last-time > *")).to_have_count(0)

    clock.set(first_evening + timedelta(days=7))
    for page in (gm, ana, ben, tv):
        wake(page)
    open_tool(gm, "Play session")
    press(gm, "Start", "#dialog")
    for story in (last_time(gm), last_time(ana), last_time(ben), tv.locator("#last-time")):
        for told in ("The bay", CLUE, "Since then", "Mend the lamp", "Mira 5 of 5"):
            expect(story).to_contain_text(told)
        expect(story).not_to_contain_text(FALSE_TRAIL)
    press(ana, "Close", "#last-time")
    expect(last_time(ana)).to_have_count(0)

    # Tam is back, and the table screen returns to the game.
    call_check(gm, "Spot", "General 11")
    for page in (ana, ben):
        expect(board(page).get_by_role("button", name="Roll Spot")).to_be_in_viewport(ratio=1)
    expect(tv.locator("#last-time")).to_have_count(0)
    # The week's moves don't pass for tonight's.
    last_move = first_evening + timedelta(days=5)
    expect(tv.locator(".roll time").first).to_contain_text(f"{last_move:%b} {last_move.day}")
    wake(ana)
    expect(last_time(ana)).to_have_count(0)
    ben.get_by_text("Menu", exact=True).tap()
    ben.get_by_role("link", name="Party", exact=True).tap()
    ben.get_by_role("link", name="Journal").tap()
    ben.get_by_role("link", name="Clues").tap()
    expect(ben.locator("main .entry")).to_contain_text(CLUE)
