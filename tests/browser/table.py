"""Moves at the table, made by tapping."""

from playwright.sync_api import expect

from campaigns.models import Campaign, Weapon
from tests.remote_group import seat_group

COUNT_TAPS = "addEventListener('pointerup', () => (window.taps = (window.taps ?? 0) + 1), true)"


def taps(page):
    """Count the taps on the page since the last call."""
    return page.evaluate("() => { const made = window.taps ?? 0; window.taps = 0; return made }")


def seat_with_real_dice(ruleset="2d8"):
    """Real dice let a test choose its faces."""
    group = seat_group(ruleset)
    Campaign.objects.filter(pk=group.campaign.pk).update(real_dice=True)
    Weapon.objects.create(character=group.mira, skill=group.skills["Sword"], name="Sabre", formula="2d6+1")
    return group


def sit(page, person):
    page.goto(person.url("table"))
    expect(page.locator("body")).to_have_attribute("data-live", "on")
    return page


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.click()


def pick(page, *labels, within="#dialog"):
    # A closed dialog still holds the previous form.
    expect(page.locator(within)).to_be_visible()
    for label in labels:
        choice = page.locator(within).get_by_label(label, exact=True)
        for picker in page.locator(f"{within} .skill-picker:visible").all():
            if picker.locator(".chip[hidden]").get_by_label(label, exact=True).count():
                picker.get_by_role("button", name="All skills").click()
                break
        choice.locator("visible=true").first.check()


def send(page):
    page.locator("#dialog .dialog-foot .btn-primary").click()
    expect(page.locator("#dialog")).to_be_hidden()


def show_faces(page, *faces):
    # A closed dialog still holds the dice of the last roll.
    expect(page.locator("#dialog[open] .faces")).to_have_count(len(faces))
    for place, face in enumerate(faces, 1):
        page.locator(f'[name="face-{place}"][value="{face}"]').check()
    send(page)


def open_tool(gm, name):
    tool = gm.locator("#tools").get_by_role("button", name=name, exact=True)
    if not tool.is_visible():
        gm.locator("#more-tools").click()
    tool.click()


# The taps that pick each kind of call, starting from a plain check.
KINDS = {
    "Check": ["Check", "Each alone"],
    "Group": ["As a group"],
    "Split task": ["Split task"],
    "Contest": ["Opposed"],
    "Sneak": ["Opposed", "Sneak past"],
    "Obstacle": ["Other…"],
    "Strength": ["Other…", "Combined strength"],
}


def pick_kind(gm, kind):
    pick(gm, *KINDS[kind], within="#call-kinds")


def open_call(gm, kind):
    press(gm, "Call a check")
    pick_kind(gm, kind)


def more_options(gm):
    gm.get_by_text("Secrecy and more options").click()


def call_check(gm, skill, *labels, audience=None):
    press(gm, "Call a check")
    pick(gm, skill, *labels)
    if audience:
        more_options(gm)
        pick(gm, audience)
    send(gm)


def cards(page):
    return page.locator("#log article")


def card_ids(page):
    return page.locator("#log > *").evaluate_all("all => all.map(each => each.id || each.textContent)")


def board(page):
    return page.locator("#board")
