"""The benchmark's simulated pages make the requests that real ones do."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from django.urls import resolve
from playwright.sync_api import expect

from benchmarks import evening
from benchmarks.fighting import SPELLS, fight
from benchmarks.ledger import Ledger
from benchmarks.phones import Party, Phone, connect, disconnect, new_key
from benchmarks.seed.tables import seat_tables
from tests.browser.table import board, cards, open_tool, pick, press, send
from tests.real_server import wait_for

# The one player has a fight for each.
ACTIONS = ("Attack", *SPELLS)


class Requests(list):
    def note(self, who, method, url, headers):
        path = urlsplit(url).path
        # A page on a slow machine opens its stream again.
        if not path.startswith("/static/") and (name := resolve(path).url_name) != "stream":
            self.append((who, method, name, "tap-id" in map(str.lower, headers)))

    def take(self):
        taken, self[:] = self[:], []
        return taken


def kinds_in_a_fight(requests):
    """The dice decide the order, and who rolls damage."""
    return {each for each in requests if each[2] != "damage"}


async def open_session(port, table):
    """Make the first roll, as the benchmark does before its clock starts. Pages fetch its heading."""
    party = Party(port, table, Ledger())
    await party.players[0].roll()
    disconnect([party])


def run(coroutine):
    """Run it in another thread, since Playwright has this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def simulate(port, table):
    requests, found, pause = Requests(), {}, evening.no_pause

    class Watched(Phone):
        def compose(self, method, path, headers):
            requests.note("GM" if self.seat is table.seats[0] else "player", method, path, headers)
            return super().compose(method, path, headers)

    party = Party(port, table, Ledger(), Watched)
    [player], key, mark = party.players, new_key(), party.ledger.new_mark()
    await connect([party])
    await evening.called_check(party, pause)
    found["called check"] = requests.take()
    await evening.own_roll(party, player, pause)
    found["own roll"] = requests.take()
    await evening.start_challenge(party, key, mark, pause)
    requests.clear()
    await evening.attempt(party, player, key, mark, pause)
    found["attempt"] = requests.take()
    for action in ACTIONS:
        await fight(party, pause, [action])
        found[action] = kinds_in_a_fight(requests.take())
    disconnect([party])
    assert party.ledger.faults() == 0
    return found


def play(gm, player):
    requests, found = Requests(), {}
    gm.on("request", lambda request: requests.note("GM", request.method, request.url, request.headers))
    player.on(
        "request", lambda request: requests.note("player", request.method, request.url, request.headers)
    )

    def after_roll(count):
        for page in (gm, player):
            expect(cards(page).and_(page.locator(".roll"))).to_have_count(count)
        # For any request that the roll sets off.
        player.wait_for_timeout(400)
        return requests.take()

    press(gm, "Call a check")
    pick(gm, "Spot")
    with gm.expect_response("**/*preview=chances*"):
        gm.locator(f'[name=difficulty][value="{evening.DIFFICULTY}"]').check()
    gm.locator("[name=reason]").fill("The fog")
    send(gm)
    press(player, "Roll Spot")
    found["called check"] = after_roll(2)

    player.locator("#skills .tile:enabled").first.click()
    with player.expect_response("**/*preview=odds*"):
        player.locator(f'[name=difficulty][value="{evening.DIFFICULTY}"]').check()
    player.locator("#dialog details:has([name=reason]) > summary").click()
    player.locator("[name=reason]").fill("The wall")
    send(player)
    found["own roll"] = after_roll(3)

    open_tool(gm, "Skill challenge")
    gm.get_by_label("Name").fill("The chase")
    pick(gm, "Climb", "Easy 9")
    send(gm)
    expect(board(player)).to_contain_text("The chase")
    # For the form's last preview.
    gm.wait_for_timeout(500)
    requests.clear()
    press(player, "Climb", within="#board")
    found["attempt"] = after_roll(4)

    gm.on("dialog", lambda dialog: dialog.accept())
    for action in ACTIONS:
        play_fight(gm, player, action)
        found[action] = kinds_in_a_fight(requests.take())
    return found


def play_fight(gm, player, action):
    open_tool(gm, "Start a fight")
    press(gm, "One more Guard")
    send(gm)
    press(player, "1 action")
    expect(board(gm)).not_to_contain_text("Initiative to come")
    board(gm).locator('[hx-get$="/fight/"]', has_text="Mira").first.click()
    press(gm, "Conditions", within="#dialog")
    gm.locator("[name=words]").fill("Blessed")
    press(gm, "Duration, modifier", within="#dialog")
    pick(gm, "3 rounds", "+1d4")
    send(gm)
    for page in (gm, player):
        expect(cards(page).first).to_contain_text("Blessed")
    for _ in range(2):
        acting = wait_for(lambda: next((each for each in (gm, player) if foes(each).count()), None))
        if acting is gm or action == "Attack":
            foes(acting).first.click()
        else:
            cast(player, action)
        expect(foes(acting)).to_have_count(0)
    press(gm, "End the fight")
    for page in (gm, player):
        expect(board(page)).not_to_contain_text("Round 1")


def foes(page):
    return board(page).locator(".foes button")


def cast(player, spell):
    press(player, spell, within="#board")
    if spell == "Cure":
        press(player, "Heal Mira", within="#dialog")
    else:
        player.locator("#dialog [name=victims]").first.check()
        send(player)


def test_a_simulated_page_makes_the_same_requests_as_a_real_one(shared_server, laptop):
    real, simulated = shared_server.call(seat_tables, 2, 2)
    run(open_session(shared_server.port, real))
    pages = [laptop(shared_server, seat) for seat in real.seats]
    for page in pages:
        page.goto(real.url("table"))
        expect(page.locator("body")).to_have_attribute("data-live", "on")
    assert play(*pages) == run(simulate(shared_server.port, simulated))
