"""The product follows the device's clock and motion setting, and has an icon for its home screen."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table import cards, press, send, sit
from tests.remote_group import seat_group

NOTE_ANIMATIONS = "window.moved = []; addEventListener('animationstart', e => moved.push(e.animationName))"
IMAGE_SIZE = """async src => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return `${image.naturalWidth}x${image.naturalHeight}`;
}"""


@pytest.fixture
def ana(shared_server):
    return shared_server.call(seat_group).ana


def roll(page):
    press(page, "Climb", "#skills")
    send(page)
    expect(cards(page).first).to_contain_text("Mira Climb")


def test_times_are_in_the_viewers_zone(shared_server, phone, ana):
    zones = ("Asia/Kathmandu", "America/St_Johns")
    pages = [sit(phone(shared_server, ana, timezone_id=zone, locale="en-GB"), ana) for zone in zones]
    roll(pages[0])
    made = datetime.fromisoformat(cards(pages[0]).first.get_attribute("data-at"))
    for page, zone in zip(pages, zones, strict=True):
        local = f"{made.astimezone(ZoneInfo(zone)):%H:%M}"
        expect(cards(page).first.locator("time")).to_have_text(local)
        page.goto(ana.url("history"))
        expect(page.locator(".roll time")).to_have_text(local)


@pytest.mark.parametrize(("setting", "tumbles"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_unless_motion_is_reduced(shared_server, phone, ana, setting, tumbles):
    page = phone(shared_server, ana, reduced_motion=setting)
    page.add_init_script(NOTE_ANIMATIONS)
    sit(page, ana)
    roll(page)
    expect(page.locator("#log .fresh")).to_have_count(0)
    moved = page.evaluate("moved")
    assert "tumble" in moved if tumbles else moved == []


def test_the_manifest_and_its_icons(shared_server, phone, ana):
    page = sit(phone(shared_server, ana), ana)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    manifest = page.evaluate(
        "async () => (await fetch(document.querySelector('[rel=manifest]').href)).json()"
    )
    assert manifest["name"] == "Tableside"
    sizes = {icon["sizes"]: page.evaluate(IMAGE_SIZE, icon["src"]) for icon in manifest["icons"]}
    assert sizes["192x192"] == "192x192"
    assert page.locator("[rel=apple-touch-icon]").evaluate(f"link => ({IMAGE_SIZE})(link.href)") == "192x192"
