"""An evening's main moves, with no pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser import older
from tests.browser.table import board, cards, sit
from tests.remote_group import seat_group
from tests.second_evening import walk


@pytest.fixture
def table(shared_server, laptop):
    group = shared_server.call(seat_group)
    return [sit(laptop(shared_server, person), person) for person in (group.gm, group.ana)]


def reach(control, key="Tab"):
    """Press the key until the control has the focus."""
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return control.page.keyboard
        control.page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {control}")


def use(page, name, within="body"):
    reach(page.locator(within).get_by_role("button", name=name).first).press("Enter")


def choose(page, group, label):
    radios = page.locator(f"#div_id_{group}")
    expect(radios).to_be_visible()
    checked = radios.locator(":checked")
    reach(checked if checked.count() else radios.get_by_role("radio").first)
    reach(radios.get_by_label(label, exact=True), "ArrowDown").press("Space")


def test_calling_and_answering(table):
    gm, ana = table
    use(gm, "Call a check")
    expect(gm.get_by_role("heading", name="Call a check")).to_be_focused()
    choose(gm, "subject", "Spot")
    choose(gm, "difficulty", "Tricky 14")
    gm.keyboard.press("Enter")
    expect(board(gm)).to_contain_text("Spot vs Tricky 14")
    expect(gm.locator("#call-check")).to_be_focused()

    expect(ana.locator("#announcer")).to_have_text("The GM calls for Spot")
    use(ana, "Roll Spot")
    expect(ana.get_by_role("button", name="Roll Spot")).to_be_hidden()
    expect(board(ana)).to_be_focused()
    expect(gm.locator("#announcer")).to_contain_text("Mira Spot")
    reach(cards(ana).first.locator("summary")).press("Enter")
    expect(cards(ana).first.get_by_text("Spot level")).to_be_visible()


def test_a_dialog_gives_the_focus_back_though_the_board_was_redrawn_behind_it(table):
    gm, ana = table
    use(ana, "Note")
    expect(ana.get_by_role("textbox", name="Note")).to_be_focused()
    ana.keyboard.type("Who goes there?")
    use(gm, "Award Mira a hero point")
    expect(ana.locator("#status")).to_contain_text("★ 3")
    expect(gm.get_by_role("button", name="Award Mira a hero point")).to_be_focused()
    use(ana, "Post")
    expect(cards(gm).first).to_contain_text("Who goes there?")
    expect(ana.locator("#write-note")).to_be_focused()

    use(ana, "Climb", "#skills")
    expect(ana.locator("#dialog")).to_be_visible()
    ana.keyboard.press("Escape")
    expect(ana.locator("#skills").get_by_role("button", name="Climb")).to_be_focused()


def test_rolling_a_skill_and_correcting_it(table):
    gm, ana = table
    use(ana, "Climb", "#skills")
    choose(ana, "difficulty", "Tricky 14")
    reach(ana.get_by_role("spinbutton", name="Advantage", exact=True)).press("ArrowUp")
    ana.keyboard.press("Enter")
    expect(cards(gm).first.locator(".die")).to_have_count(3)

    roll = gm.locator("#log .roll")
    reach(roll.locator("summary")).press("Enter")
    reach(roll.get_by_text("Fix or reveal")).press("Enter")
    use(gm, "Correct", "#dialog")
    expect(gm.get_by_role("heading", name="Correct Mira’s Climb")).to_be_focused()
    choose(gm, "difficulty", "Easy 9")
    gm.keyboard.press("Enter")
    expect(roll).to_contain_text("vs 9")
    expect(roll.locator(":focus")).to_have_count(1)


class Keys:
    """The steps of tests/second_evening.py, made with the keyboard alone."""

    def __init__(self, page):
        self.page, self.go = page, page.goto

    def shown(self, selector, text=""):
        return self.page.locator(selector, has_text=text).locator("visible=true")

    def find(self, selector, text=""):
        expect(found := self.shown(selector, text).last).to_be_visible()
        return found

    def tap(self, selector, text=""):
        control = self.find(selector, text)
        self.page.wait_for_load_state()
        expect(self.page.locator(".shielded")).to_have_count(0)
        box = control.locator("input")
        if box.count():
            reach(box).press("Space")
        elif control.inner_text() == "+":
            # Tab skips a stepper's buttons, since the arrow keys do their work.
            reach(control.locator("..").get_by_role("spinbutton")).press("ArrowUp")
        else:
            reach(control).press("Enter")

    def type(self, selector, text):
        reach(self.find(selector)).insert_text(text)

    paste = type

    def wait_until_gone(self, selector, text=""):
        expect(self.shown(selector, text)).to_have_count(0)


def test_a_second_evening_in_an_old_browser(shared_server, phone, remote):
    walk(Keys(older.PHONE.imitate(phone(shared_server))), shared_server, "", remote)
