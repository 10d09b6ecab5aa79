"""A challenge on a small phone, on a bad line, and under an open form."""

import pytest
from playwright.sync_api import expect

from campaigns.models import new_id
from tests.browser.bad_line import forget_failed_requests, lose_the_next_reply
from tests.browser.controls import expect_whole
from tests.browser.table import board, cards, open_tool, pick, press, sit
from tests.remote_group import seat_group
from tests.server.remote import log_of

SMALL = {"width": 360, "height": 640}


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


@pytest.fixture
def gm(shared_server, group, remote):
    return remote(shared_server, group.gm)


def start_chase(gm, group):
    """Start a challenge in turns that allows every skill, and that no dice can end soon. Returns its id."""
    key, skills = new_id(), [each.pk for each in group.skills.values()]
    story = "The thief leaps from the guildhall roof with the ledger under his arm, and makes for the river."
    gm.post("new_challenge", key=key, name="The chase", skills=skills, target=11, goal=9, description=story)
    return key


@pytest.fixture
def chase(gm, group):
    return start_chase(gm, group)


@pytest.fixture
def ana(shared_server, group, phone, chase):
    page = phone(shared_server, group.ana, viewport=SMALL)
    page.clock.install()
    return sit(page, group.ana)


@pytest.fixture
def attempts(shared_server, group):
    return lambda: sum(entry.is_roll for entry in shared_server.call(log_of, group.campaign))


@pytest.fixture
def climb_unanswered(ana, problems):
    def climb():
        lose_the_next_reply(ana, "**/challenges/**")
        with ana.expect_response("**/receipts/*"):
            press(ana, "Climb", "#board")
        expect(cards(ana).first).to_contain_text("Climb")
        expect(ana.locator("#toast")).to_be_hidden()

    yield climb
    forget_failed_requests(problems)


def climb(page):
    with page.expect_response("**/challenges/**") as reply:
        press(page, "Climb", "#board")
    assert reply.value.status == 204


def test_the_turn_after_a_lost_reply_is_a_new_attempt(group, gm, chase, ana, climb_unanswered, attempts):
    climb_unanswered()
    expect(ana.locator(".my-moves")).to_be_hidden()
    gm.post("pass_turn", chase, group.tam)
    climb(ana)
    assert attempts() == 2


def test_the_last_of_a_turn_begins_the_next_after_a_lost_reply(
    group, gm, chase, ana, climb_unanswered, attempts
):
    gm.post("pass_turn", chase, group.tam)
    expect(board(ana)).to_contain_text("Done: Tam")
    climb_unanswered()
    expect(board(ana)).to_contain_text("To act: Mira and Tam")
    climb(ana)
    assert attempts() == 2


def test_a_double_tap_at_the_end_of_a_turn_does_not_begin_the_next(group, gm, chase, ana, attempts):
    gm.post("pass_turn", chase, group.tam)
    expect(board(ana)).to_contain_text("Done: Tam")
    board(ana).get_by_role("button", name="Climb").first.evaluate(
        "button => { button.click(); button.click() }"
    )
    expect(board(ana)).to_contain_text("To act: Mira and Tam")
    press(ana, "Pass", "#board")
    expect(cards(ana).first).to_contain_text("Mira passes")
    assert attempts() == 1


def test_the_best_skills_and_the_other_moves_are_in_view_beside_the_newest_result(group, gm, chase, ana):
    gm.post("attempt", chase, group.tam, group.skills["Spot"], words="I watch the chimneys")
    expect(cards(ana).first).to_contain_text("I watch the chimneys")
    expect_whole(ana, ana.locator(".my-moves button"))


def test_an_own_roll_says_that_it_is_no_attempt(gm, chase, ana):
    press(ana, "Skills", "#status")
    press(ana, "Sword", "#dialog")
    warning = ana.get_by_text("won’t count toward the challenge")
    expect(warning).to_be_visible()
    gm.post("close_challenge", chase)
    expect(ana.locator(".challenge")).to_have_count(0)
    press(ana, "Close", "#dialog")
    expect(ana.locator("#skills .tile").nth(3)).to_be_in_viewport(ratio=0.99)
    press(ana, "Climb", "#skills")
    expect(ana.locator("#dialog-title")).to_have_text("Mira: Climb")
    expect(warning).to_be_hidden()


def test_the_ending_shows_above_an_open_form_which_keeps_its_words(gm, chase, ana):
    press(ana, "Note")
    note = ana.get_by_role("textbox", name="Note")
    note.fill("He has a limp")
    gm.post("win_challenge", chase)
    expect(ana.locator("#dialog[open] > .finale")).to_contain_text("Challenge won")
    expect(note).to_be_focused()
    expect(note).to_have_value("He has a limp")


def test_the_gm_steps_in_without_scrolling(shared_server, group, laptop, chase):
    page = sit(laptop(shared_server, group.gm, viewport={"width": 1366, "height": 768}), group.gm)
    press(page, "Step in")
    expect(page.get_by_label("Why")).to_be_visible()
    assert page.locator("#dialog").evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")


def test_the_form_shows_no_chance_for_terms_that_it_could_not_ask_about(
    shared_server, group, laptop, problems
):
    page = sit(laptop(shared_server, group.gm), group.gm)
    open_tool(page, "Skill challenge")
    pick(page, "Climb", "Easy 9")
    expect(page.locator("#prospects")).to_contain_text("The party wins")
    page.context.set_offline(True)
    pick(page, "Tricky 14")
    expect(page.locator("#dialog")).not_to_contain_text("%")
    forget_failed_requests(problems)
