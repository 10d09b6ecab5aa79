"""Plays a first evening and takes the manual's pictures. The test suite leaves it out.

uv run pytest -n0 tests/browser/pictures.py
"""

from io import BytesIO
from urllib.parse import urlsplit

from django.conf import settings
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.table import board, pick, press, send
from tests.browser.test_first_evening import begin_campaign, join

DOCS = settings.BASE_DIR / "docs"
LAPTOP = {"viewport": {"width": 1200, "height": 720}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 720}, "reduced_motion": "reduce", "color_scheme": "dark"}
MARGIN, BEZEL = 24, 10
PAPER, CASE = "#e6d5bb", "#17110d"


def shoot(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(name, *shots):
    """Put screenshots side by side, each in a frame."""
    width = MARGIN + sum(shot.width + 2 * BEZEL + MARGIN for shot in shots)
    height = max(shot.height for shot in shots) + 2 * (BEZEL + MARGIN)
    picture, left = Image.new("RGB", (width, height), PAPER), MARGIN
    for shot in shots:
        frame = (left, MARGIN, left + shot.width + 2 * BEZEL, MARGIN + shot.height + 2 * BEZEL)
        ImageDraw.Draw(picture).rounded_rectangle(frame, 2 * BEZEL, CASE)
        picture.paste(shot, (left + BEZEL, MARGIN + BEZEL))
        left = frame[2] + MARGIN
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / f"{name}.png", optimize=True)


def at_the_demo(page, link):
    page.goto(link)
    press(page, "Sign in")
    page.get_by_role("link", name="The Sunken Road").click()
    expect(page.locator("body")).to_have_attribute("data-live", "on")
    return page


def test_an_invite_and_a_call(server, laptop, phone):
    gm, ana, ben = laptop(server, **LAPTOP), phone(server, **PHONE), phone(server)
    begin_campaign(gm, *server.links.values(), "2d8")
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    join(ben, invite, "Ben", "Tam")
    ana.goto(invite)
    ana.get_by_label("Your name").fill("Ana")
    expect(board(gm)).to_contain_text("Here so far: Ben")
    save("invite", shoot(gm), shoot(ana))

    join(ana, invite, "Ana", "Mira")
    press(gm, "Call a check")
    pick(gm, "Climb", "General 11")
    expect(gm.locator("#dialog [data-mark*='%']").first).to_be_visible()
    expect(gm.locator("#dialog .htmx-request")).to_have_count(0)
    form = shoot(gm)
    send(gm)
    expect(ana.get_by_role("button", name="Roll Climb")).to_be_visible()
    expect(ana.locator(".shielded")).to_have_count(0)
    save("call", form, shoot(ana))


def test_the_demo(new_server, laptop, phone):
    server = new_server().start("--demo")
    gm = at_the_demo(laptop(server, **LAPTOP), server.links["Demo GM"])
    mira = at_the_demo(phone(server, **PHONE), server.links["Demo player 1"])
    bjorn = at_the_demo(phone(server), server.links["Demo player 2"])
    press(bjorn, "Roll Climb")
    for page in (gm, mira):
        expect(page.locator("#log .roll").first).to_contain_text("The bell tower")
    # The demo's dice may have left her a failure to spend a hero point on.
    for offer in mira.get_by_role("button", name="No, thanks").all()[::-1]:
        offer.click()
    save("table", shoot(gm), shoot(mira))

    gm.get_by_role("link", name="Prep", exact=True).click()
    gm.get_by_role("link", name="The dark lighthouse").click()
    expect(gm.locator("h1")).to_contain_text("The dark lighthouse")
    save("scene", shoot(gm))
