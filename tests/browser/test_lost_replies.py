"""A move is made, its reply is lost, and the stream then brings a board whose buttons have new keys."""

from dataclasses import dataclass

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Character, Receipt
from tests import moves
from tests.browser.bad_line import deliver, forget_failed_requests, lose_receipts, lose_the_next_reply
from tests.browser.table import board, cards, press, send, sit
from tests.fights.brawl import Brawl, mira_acts_twice_running
from tests.prep.making import prepare_call, scene
from tests.remote_group import remote as remotely

MOVES_AT_THE_TABLE = "**/c/**"


def nothing(group):
    """Leave the table with nothing pending."""


def allow_real_dice(group):
    group.campaign.real_dice = True
    group.campaign.save(update_fields=["real_dice"])


def two_calls(group):
    allow_real_dice(group)
    for skill in ("Climb", "Spot"):
        moves.call(group, skill, group.mira, target=9)


def blind_call(group):
    moves.call(group, "Spot", group.mira, target=9, audience="gm")


def obstacle(group):
    moves.call(group, "Pick Locks", group.mira, mode="obstacle", target=40)


def call_on_tam(group):
    moves.call(group, "Climb", group.tam, target=9)


def challenge(group):
    moves.challenge(group, "Climb", goal=9)


def fight(group):
    allow_real_dice(group)
    moves.start_fight(group, {group.goblin: 2})
    mira_acts_twice_running(group.gm.member, group.mira)


def cue(group):
    prepare_call(group, scene(group, on=True), "Spot")


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat(prepare=nothing):
    group = Brawl("2d8")
    prepare(group)
    return remotely(group)


def made(campaign):
    """Count all that a move may add to or spend."""
    points = Character.objects.filter(campaign=campaign).order_by("pk").values_list("hero_points")
    worked = Receipt.objects.filter(member__campaign=campaign)
    return campaign.entries.count(), campaign.calls.count(), list(points), worked.count()


@dataclass
class Move:
    prepare: object
    person: str
    button: str
    # The skill or tool that opens the button's form.
    opener: str = ""


MOVES = {
    "own roll": Move(nothing, "ana", "Roll", opener="Climb"),
    "answer": Move(two_calls, "ana", "Roll Spot"),
    "hero point": Move(two_calls, "ana", "With a hero point"),
    "blind roll": Move(blind_call, "ana", "Roll Spot"),
    "obstacle": Move(obstacle, "ana", "Roll Pick Locks"),
    "help, which is no entry": Move(call_on_tam, "ana", "Offer to help"),
    "attempt": Move(challenge, "ana", "Climb"),
    "attack": Move(fight, "ana", "Attack Goblin 1"),
    "end of an action": Move(fight, "ana", "Done: Mira"),
    "award": Move(nothing, "gm", "Award Mira a hero point"),
    "launch": Move(cue, "gm", "Send Spot"),
    "roll for the rest": Move(two_calls, "gm", "Roll for the rest"),
}


@pytest.fixture
def seated(shared_server, laptop, problems):
    def seated(prepare=nothing, person="ana"):
        group = shared_server.call(seat, prepare)
        return group, sit(laptop(shared_server, getattr(group, person)), getattr(group, person))

    yield seated
    forget_failed_requests(problems)


def try_again(page):
    return page.locator("#toast").get_by_role("button", name="Try again")


@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_a_retry_repeats_nothing_and_the_bar_goes_once_the_move_is_proved(
    shared_server, seated, remote, move
):
    group, page = seated(move.prepare, move.person)
    before = shared_server.call(made, group.campaign)
    if move.opener:
        press(page, move.opener, "#skills")
        expect(page.locator("#dialog")).to_be_visible()
    page.evaluate("document.addEventListener('live:heard', () => (window.heard = true))")
    mend_the_line = lose_receipts(page)
    lose_the_next_reply(page, MOVES_AT_THE_TABLE)
    press(page, move.button, "#dialog" if move.opener else "#table")
    expect(try_again(page)).to_be_visible()
    page.wait_for_function("() => window.heard")
    once = shared_server.call(made, group.campaign)
    assert once != before

    lose_the_next_reply(page, MOVES_AT_THE_TABLE)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        try_again(page).click()
    expect(try_again(page)).to_be_visible()
    assert shared_server.call(made, group.campaign) == once

    mend_the_line()
    remote(shared_server, group.ben).post("note", text="Meanwhile")
    expect(page.locator("#toast")).to_be_hidden()
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_tap_that_never_arrived_is_made_once_and_only_when_asked(shared_server, seated, remote):
    group, ana = seated(two_calls)
    ana.route("**/answer/**", lambda route: route.abort("connectionreset"), times=1)
    press(ana, "Roll Spot")
    expect(try_again(ana)).to_be_visible()
    with ana.expect_response("**/receipts/*"):
        remote(shared_server, group.gm).post("refill", number=9)
    expect(ana.get_by_label("9 hero points")).to_be_visible()
    expect(ana.locator("#log .roll")).to_have_count(0)
    try_again(ana).click()
    expect(ana.locator("#log .roll")).to_have_count(1)
    expect(board(ana).get_by_role("button", name="Roll Climb")).to_be_visible()
    expect(ana.locator("#toast")).to_be_hidden()


def test_a_retry_whose_button_has_gone_still_asks_for_real_dice(shared_server, seated, remote):
    group, ana = seated(two_calls)
    ana.get_by_label("Real dice").check()
    lose_the_next_reply(ana, "**/answer/**")
    press(ana, "Roll Spot")
    expect(try_again(ana)).to_be_visible()
    remote(shared_server, group.gm).post("tactics", number=2)
    expect(cards(ana)).to_have_count(1)
    try_again(ana).click()
    expect(ana.locator("#dialog .faces")).to_have_count(2)


def test_a_late_proof_leaves_a_form_that_was_opened_since(shared_server, seated, remote):
    group, ana = seated(two_calls)
    mend_the_line = lose_receipts(ana)
    lose_the_next_reply(ana, "**/answer/**")
    press(ana, "Roll Spot")
    expect(try_again(ana)).to_be_visible()
    press(ana, "Note")
    ana.locator("#dialog textarea").fill("I saw him")
    expect(try_again(ana)).to_be_visible()
    mend_the_line()
    remote(shared_server, group.ben).post("note", text="Meanwhile")
    expect(ana.locator("#toast")).to_be_hidden()
    send(ana)
    expect(cards(ana).first).to_contain_text("I saw him")


def test_a_page_that_polls_learns_that_its_tap_worked(shared_server, laptop, problems):
    group = shared_server.call(seat, obstacle)
    ana = laptop(shared_server, group.ana)
    # A proxy that buffers lets no stream through.
    ana.route(lambda url: "/stream/" in url and "poll" not in url, lambda route: None)
    sit(ana, group.ana)
    mend_the_line = lose_receipts(ana)
    lose_the_next_reply(ana, "**/answer/**")
    press(ana, "Roll Pick Locks")
    expect(try_again(ana)).to_be_visible()
    mend_the_line()
    expect(ana.locator("#toast")).to_be_hidden()
    expect(cards(ana)).to_have_count(1)
    forget_failed_requests(problems)


def test_a_proxy_that_loses_the_reply_is_no_different(seated, problems):
    def answer_502(route):
        deliver(route)
        route.fulfill(status=502, body="")

    _, ana = seated()
    press(ana, "Climb", "#skills")
    expect(ana.locator("#submit")).to_be_visible()
    ana.route("**/roll/**", answer_502, times=1)
    send(ana)
    expect(ana.locator("#toast")).to_be_hidden()
    expect(cards(ana)).to_have_count(1)
    problems[:] = [each for each in problems if "502" not in each]
