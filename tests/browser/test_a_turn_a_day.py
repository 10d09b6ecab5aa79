"""A challenge with a turn a day, on a phone that is left open."""

from datetime import UTC, datetime, time, timedelta

from playwright.sync_api import expect

from tests.browser.table import open_tool, pick, press, sit
from tests.remote_group import seat_group
from tests.server_clock import ServerClock


def test_an_open_phone_gets_each_days_move_and_is_not_disturbed(new_server, tmp_path, phone, laptop):
    clock = ServerClock(tmp_path)
    server = new_server(command=clock.command, migrated=True).start()
    group = server.call(seat_group)
    noon = datetime.combine(datetime.now(UTC) + timedelta(days=2), time(12), UTC)
    clock.set(noon)
    ana = sit(phone(server, group.ana, timezone_id="UTC", locale="en-GB"), group.ana)
    ana.evaluate("() => { navigator.vibrate = () => (window.hasBuzzed = true) }")
    ana.locator("body").press("a")

    gm = sit(laptop(server, group.gm, timezone_id="Asia/Tokyo"), group.gm)
    open_tool(gm, "Skill challenge")
    gm.locator("#dialog [name=name]").fill("Mend the mill")
    gm.get_by_text("Who takes part, and how").click()
    pick(gm, "Climb", "A turn a day")
    gm.locator('#dialog [name="difficulty"][value="11"]').check()
    press(gm, "Start now", "#dialog")

    line = ana.locator(".line.daily")
    expect(line.locator(".gist")).to_contain_text("Today’s move is ready")
    expect(line.locator(".my-moves")).to_be_hidden()
    line.locator("summary").click()
    press(ana, "Pass", "#board")
    expect(line.locator(".panel-body")).to_contain_text("Today’s move is made.")
    # Midnight in Tokyo, in the phone's own time.
    expect(line.locator(".panel-body time")).to_contain_text("15:00")

    clock.set(noon + timedelta(hours=3))
    # The next heartbeat tells the page.
    expect(line.locator(".my-moves")).to_be_visible(timeout=40_000)
    press(ana, "Pass", "#board")
    expect(line.locator(".my-moves")).to_be_hidden()

    server.kill()
    clock.set(noon + timedelta(days=4))
    server.start()
    expect(line.locator(".my-moves")).to_be_visible()
    assert not ana.evaluate("window.hasBuzzed")
