"""Quick fingers, slow fingers and a bad line."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.fights.initiative import declare_actions
from rolls.fights.services import bring_in
from rolls.models import Cue
from rolls.play.setups import FightSetup
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests import remote_group
from tests.browser.bad_line import forget_failed_requests, lose_receipts, lose_the_next_reply
from tests.browser.table import (
    board,
    cards,
    open_tool,
    pick,
    press,
    seat_with_real_dice,
    send,
    show_faces,
    sit,
)
from tests.fights.brawl import Brawl
from tests.real_server import wait_for
from tests.remote_group import seat_group
from tests.server.remote import log_of


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


def middle(control):
    box = wait_for(control.bounding_box)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(page):
    """However slow this machine is, the page then takes the next tap for a quick one."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def rolls(server, group):
    return [entry.what for entry in server.call(log_of, group.campaign) if entry.is_roll]


@pytest.mark.parametrize("place", ["#party", "#dialog"])
def test_three_quick_taps_award_three_hero_points(shared_server, group, laptop, place):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    if place == "#dialog":
        gm.locator(f"#pad-{group.mira.pk}").click()
    gm.locator(place).get_by_label("Award Mira a hero point").click(click_count=3)
    expect(gm.locator(place).get_by_label("5 hero points")).to_be_visible()
    gm.locator(place).get_by_label("Take a hero point from Mira").click()
    expect(gm.locator(place).get_by_label("4 hero points")).to_be_visible()


def test_the_tap_after_a_lost_reply_awards_no_second_point(shared_server, group, laptop, problems):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    lose_receipts(gm)
    lose_the_next_reply(gm, "**/hero/")
    gm.get_by_label("Award Mira a hero point").click()
    expect(gm.locator("#toast")).to_contain_text("No answer")
    with gm.expect_response("**/hero/"):
        gm.get_by_label("Award Mira a hero point").click()
    assert len(shared_server.call(log_of, group.campaign)) == 1
    forget_failed_requests(problems)


def test_a_double_tap_on_a_skill_only_opens_its_form(shared_server, group, phone):
    ana = phone(shared_server, group.ana)
    ana.clock.install()
    sit(ana, group.ana)
    skill = ana.locator("#skills .tile:visible").nth(-2)
    # The finger is near the tile's right edge, where Roll will be.
    finger = (middle(skill)[0] + skill.bounding_box()["width"] * 0.4, middle(skill)[1])
    stop_the_clock(ana)
    ana.touchscreen.tap(*finger)
    roll = ana.locator("#dialog #submit").bounding_box()
    assert roll["x"] < finger[0] < roll["x"] + roll["width"]
    assert roll["y"] < finger[1] < roll["y"] + roll["height"]
    ana.touchscreen.tap(*finger)
    ana.clock.resume()
    pick(ana, "General 11")
    send(ana)
    expect(cards(ana)).to_have_count(1)
    expect(cards(ana)).to_contain_text("vs 11")


def test_a_slow_second_tap_does_not_answer_the_next_call(shared_server, group, phone, remote):
    gm, ana = remote(shared_server, group.gm), phone(shared_server, group.ana)
    for skill in ("Climb", "Spot"):
        gm.post("new_call", "check", subject=group.skills[skill].pk, who=group.mira.pk, target=2)
    ana.clock.install()
    sit(ana, group.ana)
    finger = middle(ana.get_by_role("button", name="Roll Spot"))
    stop_the_clock(ana)
    with ana.expect_response("**/answer/**"):
        ana.touchscreen.tap(*finger)
    for _ in range(10):
        ana.clock.run_for(100)
        ana.wait_for_timeout(50)
    expect(ana.get_by_role("button", name="Roll Spot")).to_be_hidden()
    assert middle(ana.get_by_role("button", name="Roll Climb")) == finger
    ana.touchscreen.tap(*finger)
    ana.clock.resume()
    ana.get_by_role("button", name="With a hero point").click()
    expect(cards(ana).first.locator(".die.hero")).to_be_visible()
    assert rolls(shared_server, group) == ["Spot", "Climb"]


def seat_fight_in_turns():
    """Mira's turn comes first, and then Tam's."""
    brawl = Brawl("d20")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(real_dice=True)
    gm = brawl.gm.member
    gm.refresh_from_db()
    bring_in(Tap(Visit(gm), None), setup=FightSetup())
    for character, face in ((brawl.mira, 20), (brawl.tam, 1)):
        declare_actions(Tap(Visit(gm), None, [face]), character=character, actions=1)
    return remote_group.remote(brawl)


def test_a_gms_tap_that_comes_just_after_the_players_ends_no_second_turn(shared_server, phone):
    group = shared_server.call(seat_fight_in_turns)
    gm, ana = phone(shared_server, group.gm), sit(phone(shared_server, group.ana), group.ana)
    gm.clock.install()
    sit(gm, group.gm)
    finger = middle(gm.get_by_role("button", name="Done: Mira"))
    stop_the_clock(gm)
    press(ana, "Done")
    expect(gm.get_by_role("button", name="Done: Tam")).to_be_visible()
    assert middle(gm.get_by_role("button", name="Done: Tam")) == finger
    gm.touchscreen.tap(*finger)
    gm.clock.resume()
    press(gm, "Skip Tam")
    expect(gm.locator(".order li").last).to_contain_text("skipped")


def test_plus_counts_on_from_the_difficulty(shared_server, group, phone):
    gm = sit(phone(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    pick(gm, "Climb", "Tricky 14")
    press(gm, "Raise Or any target")
    expect(gm.get_by_label("Or any target", exact=True)).to_have_value("15")
    send(gm)
    expect(board(gm)).to_contain_text("Climb vs 15")


def test_a_note_edited_after_a_lost_reply_is_kept(shared_server, group, phone, problems):
    ana = sit(phone(shared_server, group.ana), group.ana)
    press(ana, "Note")
    ana.locator("#dialog textarea").fill("We go north")
    lose_receipts(ana)
    lose_the_next_reply(ana, "**/note/")
    press(ana, "Post")
    expect(ana.locator("#toast")).to_contain_text("No answer")
    ana.locator("#dialog textarea").fill("We go north, at dawn")
    press(ana, "Post")
    expect(ana.locator("#toast")).to_contain_text("Your first try went through")
    expect(ana.locator("#dialog textarea")).to_have_value("We go north, at dawn")
    send(ana)
    expect(cards(ana).locator(".entry-text")).to_have_text(["We go north, at dawn", "We go north"])
    expect(ana.get_by_role("button", name="Edit this note")).to_have_count(2)
    forget_failed_requests(problems)


def drafts_and_challenges(campaign):
    drafts = Cue.objects.filter(scene__campaign=campaign)
    return [each.setup["name"] for each in drafts], campaign.challenges.count()


def test_enter_keeps_a_challenge_as_a_draft(shared_server, group, laptop):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    open_tool(gm, "Skill challenge")
    pick(gm, "Climb", "General 11")
    for name in ("Ambush", "The ambush"):
        gm.get_by_label("Name").fill(name)
        gm.get_by_label("Name").press("Enter")
        expect(board(gm).get_by_role("button", name=f"Start {name}", exact=True)).to_be_visible()
        assert shared_server.call(drafts_and_challenges, group.campaign) == ([name], 0)
        gm.locator("#scene .cue").click()


def test_the_gm_sees_who_was_left_out_of_a_call(shared_server, group, laptop):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    pick(gm, "Sword")
    send(gm)
    expect(gm.locator("#toast")).to_have_text("Sent, but Tam can't roll that: Sword needs training.")


def test_a_hero_point_on_a_rolls_own_page_asks_for_the_real_die(shared_server, phone):
    group = shared_server.call(seat_with_real_dice)
    ana = sit(phone(shared_server, group.ana), group.ana)
    ana.get_by_label("Real dice").check()
    press(ana, "Climb", "#skills")
    ana.locator("#dialog #submit").click()
    show_faces(ana, 3, 4)
    ana.goto(group.ana.url("entry", shared_server.call(log_of, group.campaign)[0]))
    press(ana, "Add a hero point")
    show_faces(ana, 9)
    expect(ana.get_by_label("d10 shows 9, hero")).to_be_visible()
    expect(ana.locator(".entry-tags").first).to_contain_text("Entered by hand")


def test_a_roll_shows_within_two_seconds_when_the_stream_has_died_silently(shared_server, group, phone):
    ana = phone(shared_server, group.ana)
    ana.clock.install()
    ana.add_init_script(
        """window.EventSource = class extends EventSource {
          constructor(url) { super(url); window.stream = this; }
        }"""
    )
    sit(ana, group.ana)
    press(ana, "Climb", "#skills")
    ana.locator("#dialog #submit").click(trial=True)
    ana.evaluate("window.stream.close()")
    stop_the_clock(ana)
    send(ana)
    ana.clock.run_for(1000)
    expect(cards(ana)).to_contain_text("Climb")


def test_a_slip_leaves_open_and_sleeping_phones(shared_server, group, laptop, phone, remote):
    gm, ana, ben = (
        sit(device(shared_server, person), person)
        for device, person in ((laptop, group.gm), (phone, group.ana), (phone, group.ben))
    )
    remote(shared_server, group.gm).roll(group.guard, group.skills["Sneak"], reason="Behind you")
    open_tool(gm, "Note")
    gm.locator("#dialog textarea").fill("The butler did it")
    send(gm)
    for page in (ana, ben):
        expect(cards(page)).to_have_count(2)
    ben.context.set_offline(True)

    expect(ana.get_by_label("Edit this note")).to_be_hidden()
    gm.get_by_label("Edit this note").click()
    pick(gm, "Ana and the GM")
    send(gm)
    cards(gm).last.locator("summary").click()
    gm.get_by_role("link", name="Fix or reveal").click()
    press(gm, "Hide")
    press(gm, "Hide it")
    expect(cards(ana)).to_have_count(1)
    expect(cards(ana)).to_contain_text("Gwen to Ana")
    ben.context.set_offline(False)
    expect(ben.locator("main")).not_to_contain_text("butler")
    expect(ben.locator("main")).not_to_contain_text("Guard")
    expect(ben.locator("#log > *")).to_have_count(0)

    gm.on("dialog", lambda question: question.accept())
    gm.get_by_label("Edit this note").click()
    gm.get_by_role("button", name="Delete", exact=True).click()
    expect(cards(ana)).to_have_count(0)
    expect(cards(gm)).to_have_count(1)


def test_a_tap_on_a_slow_line_keeps_its_button_until_it_is_answered(
    shared_server, group, phone, remote, problems
):
    gm, held = remote(shared_server, group.gm), []
    for skill in ("Climb", "Spot"):
        gm.post("new_call", "check", subject=group.skills[skill].pk, who=group.mira.pk, target=2)
    ana = sit(phone(shared_server, group.ana), group.ana)
    ana.route("**/answer/**", lambda route: held.append(route))
    press(ana, "Roll Spot")
    ana.evaluate("document.addEventListener('live:parts', () => (window.heardParts = true))")
    gm.post("refill", number=9)
    ana.wait_for_function("() => window.heardParts")
    expect(cards(ana)).to_have_count(1)
    held[0].abort("connectionreset")
    expect(ana.locator("#toast")).to_contain_text("No answer")
    expect(ana.get_by_label("9 hero points")).to_be_visible()
    forget_failed_requests(problems)


def test_a_form_works_from_the_moment_that_it_shows(shared_server, group, phone):
    ana = sit(phone(shared_server, group.ana), group.ana)
    # A busy phone handles a tap before any timer that is due.
    stop_the_clock(ana)
    press(ana, "Climb", "#skills")
    ana.locator("#dialog #submit").press("Enter")
    assert wait_for(lambda: rolls(shared_server, group)) == ["Climb"]
