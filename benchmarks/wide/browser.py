"""A real page, through a very long evening on a slow phone."""

import shutil
from collections.abc import Awaitable
from statistics import median, quantiles
from typing import Any

from playwright.async_api import Page, async_playwright

from tests.real_server import Server

from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, connect, disconnect

ROLLS = 2000
# A page that falls much further behind fetches its log anew, and is never sent the cards between.
BURST = 50
WATCH = """() => {
  window.seen = { frames: [], keys: [], cards: 0 };
  let last;
  const frame = (now) => (last && seen.frames.push(now - last), (last = now), requestAnimationFrame(frame));
  requestAnimationFrame(frame);
  const painted = (then) => requestAnimationFrame(() => setTimeout(then));
  addEventListener("keydown", ({ timeStamp: at }) => painted(() => seen.keys.push(performance.now() - at)));
  addEventListener("live:entry", () => seen.cards++);
}"""


async def measure(server: Server, table: Table) -> dict[str, object]:
    party = Party(server.port, table, Ledger())
    await connect([party])
    async with async_playwright() as playwright:
        path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
        only_loopback = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        chromium = await playwright.chromium.launch(executable_path=path, args=only_loopback)
        context = await chromium.new_context(viewport={"width": 360, "height": 740}, is_mobile=True)
        cookies = party.players[0].seat.cookies.items()
        await context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
        page = await context.new_page()
        await page.goto(server.url + table.url("table"))
        await page.locator("body[data-live=on]").wait_for()
        await page.evaluate(WATCH)
        fresh = await _use(page, "fresh")
        for rolled in range(BURST, ROLLS + 1, BURST):
            for _ in range(BURST):
                await party.roll()
            await page.wait_for_function("count => seen.cards >= count", arg=rolled)
        await page.wait_for_timeout(2500)
        found = fresh | await _use(page, f"after {ROLLS:,} rolls")
        await chromium.close()
    disconnect([party])
    return dict(sorted(found.items()))


async def _use(page: Page, when: str) -> dict[str, object]:
    tools = await page.context.new_cdp_session(page)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    frames = await _during(page, "frames", _scroll(page))
    await page.click("#write-note")
    await page.click("#dialog textarea")
    keys = await _during(page, "keys", page.keyboard.type("The tide turns, and the lamps go out.", delay=120))
    await page.keyboard.press("Escape")
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return {
        f"Cards held, {when}": await page.locator("#log .entry").count(),
        f"Frame while scrolling, median and 95th percentile ms, {when}": frames,
        f"Key to paint, median and 95th percentile ms, {when}": keys,
    }


async def _scroll(page: Page) -> None:
    await page.mouse.move(180, 300)
    for step in [120] * 40 + [-130] * 40:
        await page.mouse.wheel(0, step)


async def _during(page: Page, what: str, action: Awaitable[Any]) -> str:
    await page.evaluate(f"seen.{what} = []")
    await action
    times = await page.evaluate(f"seen.{what}")
    return f"{median(times):.0f}, {quantiles(times, n=20)[-1]:.0f}"
