"""On a small phone: what is asked is whole, the rest is counted, and the last result shows."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.controls import cut_off, expect_whole, misplaced_controls, scrollers
from tests.browser.loads import challenges, crowded_turn, three_calls
from tests.browser.table import board, call_check, cards, press, send, show_faces, sit
from tests.group import Group
from tests.moves import call, challenge, play
from tests.remote_group import RemotePerson

SMALL = {"width": 360, "height": 640}
# Two phones, and a laptop of 1366 by 768 at 200% zoom.
ROOMY_ENOUGH = [(320, 568), (390, 664), (683, 384)]
# The larger phone at 200% zoom, and the smaller one on its side.
TOO_SMALL = [(195, 332), (568, 320)]


@override_settings(ALLOWED_HOSTS=["testserver"])
def much_pending():
    """Two calls, two challenges and a fight, in which Tam acts before Mira."""
    group = Group("2d8")
    Campaign.objects.filter(pk=group.campaign.pk).update(real_dice=True)
    for name in ("Swim", "Ride", "Lore", "Haggle"):
        group.add_skill(name, "Agility")
    for name, order in (("The chase", "any"), ("The flood", "turns")):
        challenge(group, "Climb", "Spot", "Sneak", name=name, order=order)
    play(group.gm, "start_fight")
    play(group.ana, "declare", group.mira, actions=1, hand="on", **{"face-1": 2})
    play(group.ben, "declare", group.tam, actions=1, hand="on", **{"face-1": 7})
    play(group.ben, "free_roll", group.tam, formula="2d6")
    call(group, "Climb", difficulty=11, reason="Up the harbour wall")
    call(group, "Spot", difficulty=14, reason="Something moves in the reeds")
    return RemotePerson(group.gm), RemotePerson(group.ana)


@pytest.fixture
def seat(shared_server, phone, laptop):
    def seat():
        gm, ana = shared_server.call(much_pending)
        return sit(laptop(shared_server, gm), gm), sit(phone(shared_server, ana, viewport=SMALL), ana)

    return seat


def line(page, title):
    return page.locator(".line > summary").filter(has=page.get_by_role("heading", name=title))


def expect_open(page, title):
    expect(page.locator(".line[open] h2")).to_contain_text([title])
    expect(page.locator(".line[open]")).to_have_count(1)


def expect_all_in_view(page, button):
    expect_whole(page, page.get_by_role("button", name=button))


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
@pytest.mark.parametrize(("load", "least"), [(three_calls, 8), (crowded_turn, 6 + 9)])
def test_the_heaviest_ask_is_whole_on_every_small_screen(shared_server, phone, ruleset, load, least):
    group = shared_server.call(load, ruleset)
    ana = sit(phone(shared_server, group.ana), group.ana)
    controls = ana.locator(".line[open] .panel-body :is(button, label)")
    assert controls.count() >= least
    expect(ana.locator("#more-pending")).to_contain_text("2 more")
    for width, height in ROOMY_ENOUGH + TOO_SMALL:
        ana.set_viewport_size({"width": width, "height": height})
        expect_whole(ana, controls if (width, height) in ROOMY_ENOUGH else controls.first)
        assert scrollers(ana) == ["html" if height < 480 else "column play-column"]
        assert ana.evaluate("document.documentElement.scrollWidth") <= width
        expect(ana.locator("#skills")).to_be_hidden()
        assert misplaced_controls(ana.locator("body")) == []


def test_the_rest_is_counted_and_the_skills_come_back_when_nothing_is_asked(shared_server, phone):
    group = shared_server.call(three_calls, "2d8")
    ana = sit(phone(shared_server, group.ana, viewport={"width": 320, "height": 568}), group.ana)
    expect_whole(ana, ana.get_by_role("button", name="2 more for you"))
    press(ana, "Skills", "#status")
    expect(ana.locator("#dialog").get_by_role("button", name="Pick Locks")).to_be_visible()
    press(ana, "Close", "#dialog")

    press(ana, "2 more for you")
    gists = ["The rope bridge", "Something moves in the reeds", "Past the dogs"]
    expect(ana.locator(".line .gist:visible")).to_contain_text(gists)
    line(ana, "Spot").click()
    for skill in ("Spot", "Climb", "Sneak"):
        press(ana, f"Roll {skill}")
        expect(cards(ana).first).to_contain_text(f"Mira {skill}")
    expect_whole(ana, ana.locator("#skills .tile:visible"))
    expect(ana.locator("#skills").get_by_role("button", name="Everything")).to_be_visible()
    assert scrollers(ana) == ["column play-column"]


@pytest.mark.parametrize(("faces", "offer"), [((7, 8), "Sabre damage"), ((2, 3), "Add a hero point")])
def test_an_offer_leaves_the_heaviest_turn_whole(shared_server, phone, faces, offer):
    group = shared_server.call(crowded_turn, "2d8", faces)
    ana = sit(phone(shared_server, group.ana), group.ana)
    expect(ana.locator(".offer")).to_contain_text(offer)
    for width, height in ROOMY_ENOUGH[:2]:
        ana.set_viewport_size({"width": width, "height": height})
        expect_whole(ana, ana.locator(":is(.offer, .line[open] .panel-body) :is(button, label)"))


def test_a_challenge_folds_the_skills_only_for_my_turn(shared_server, phone):
    group = shared_server.call(challenges, "turns", "any")
    ana = sit(phone(shared_server, group.ana, viewport={"width": 320, "height": 568}), group.ana)
    expect_open(ana, "turns")
    expect(ana.locator("#skills")).to_be_hidden()
    ana.locator(".line[open] .my-moves [hx-post]").first.click()
    expect_open(ana, "any")
    expect(ana.locator("#skills")).to_be_visible()


def test_an_open_challenge_and_my_skills_fit_the_smallest_phone(shared_server, phone):
    group = shared_server.call(challenges, "any")
    ana = sit(phone(shared_server, group.ana, viewport={"width": 320, "height": 568}), group.ana)
    expect(ana.locator("#skills")).to_be_visible()
    expect_whole(ana, ana.locator(":is(#skills, .my-moves) button:visible"))


def test_a_double_tap_on_a_line_does_not_answer_it(shared_server, phone):
    group = shared_server.call(three_calls, "2d8")
    ana = sit(phone(shared_server, group.ana, viewport=SMALL), group.ana)
    press(ana, "2 more for you")
    ana.evaluate("""() => addEventListener("click", ({ clientX, clientY }) => {
      const button = document.querySelector(".line[open] .btn-hero");
      const { top, bottom } = button.getBoundingClientRect();
      const hit = document.elementFromPoint(clientX, clientY);
      window.secondTap = [top < clientY && clientY < bottom, button.contains(hit)];
    })""")
    ana.locator(".line > summary").last.tap(position={"x": 220, "y": 10})
    lies_under_finger, takes_tap = ana.evaluate("secondTap")
    assert (lies_under_finger, takes_tap) == (True, False)


def test_last_weeks_result_is_not_shown_as_the_last_result(shared_server, phone):
    group = shared_server.call(three_calls, "d20")
    ana = sit(phone(shared_server, group.ana, viewport={"width": 195, "height": 332}), group.ana)
    expect(ana.locator("#last-result .total")).to_be_visible()
    ana.locator("#log time").evaluate_all("times => times.forEach(each => each.dateTime = '2020-01-01')")
    ana.evaluate("document.dispatchEvent(new Event('log:landed'))")
    expect(ana.locator("#last-result")).to_be_empty()


def test_the_last_result_keeps_its_total_and_a_tap_goes_to_its_card(shared_server, phone):
    group = shared_server.call(three_calls, "d20")
    ana = sit(phone(shared_server, group.ana, viewport={"width": 195, "height": 332}), group.ana)
    ana.locator("#last-result .verdict b").evaluate("verdict => verdict.textContent = 'Critical success'")
    assert cut_off(ana.locator("#last-result .total")) == []
    ana.set_viewport_size(SMALL)
    ana.locator("#last-result .entry").tap()
    expect(ana.locator("#log .total").first).to_be_in_viewport(ratio=1)
    expect(ana.locator("#last-result")).to_be_empty()


def test_a_new_call_does_not_take_a_tap_that_was_meant_for_the_last(seat):
    gm, ana = seat()
    ana.evaluate("""() => addEventListener("board:drawn", () => {
      const button = document.querySelector(".line[open] .btn-primary");
      const { x, y } = button.getBoundingClientRect();
      const hit = document.elementFromPoint(x + 9, y + 9);
      if (button.textContent.includes("Sneak")) window.tookTap ??= hit === button;
    })""")
    call_check(gm, "Sneak")
    expect_all_in_view(ana, "Roll Sneak")
    assert ana.evaluate("tookTap") is False


def test_the_red_bars_cover_no_control_and_move_none_of_the_table(seat, problems):
    _, ana = seat()
    kept = [ana.get_by_role("button", name=name) for name in ("Roll Spot", "Note")]
    places = [each.bounding_box() for each in kept]
    ana.context.set_offline(True)
    press(ana, "Roll Spot")
    bars = ana.locator("#toast, .offline span")
    expect(ana.get_by_text("Disconnected")).to_be_visible()
    expect(ana.locator("#toast")).to_contain_text("Try again")
    assert [each.bounding_box() for each in kept] == places
    assert (cut_off(bars), misplaced_controls(ana.locator("body"))) == ([], [])
    ana.context.set_offline(False)

    press(ana, "Note")
    ana.get_by_role("textbox", name="Note").fill("The ferryman lies")
    ana.context.set_offline(True)
    ana.locator("#dialog .dialog-foot .btn-primary").click()
    expect(ana.locator("#dialog #toast")).to_contain_text("Try again")
    assert (cut_off(bars), misplaced_controls(ana.locator("#dialog"))) == ([], [])
    assert ana.locator("#dialog-title").bounding_box()["width"] > 200
    ana.context.set_offline(False)
    problems.clear()


def test_the_red_bar_moves_nothing_and_leaves_the_top_free_on_other_pages(shared_server, phone):
    group = shared_server.call(challenges)
    ana = sit(phone(shared_server, group.ana, viewport=SMALL), group.ana)
    table = ana.url.removesuffix("table/")
    for address, scrolled in (("/", 0), (f"{table}rules/", 0), (f"{table}rules/", 300)):
        ana.goto(address)
        ana.evaluate("top => scrollTo({ top, behavior: 'instant' })", scrolled)
        heading = ana.locator("main h1")
        place = pytest.approx(heading.bounding_box(), abs=1)
        ana.evaluate("say('No answer from the server.')")
        assert (heading.bounding_box(), cut_off(ana.locator("#toast"))) == (place, [])
        assert ana.locator("#toast").bounding_box()["y"] > SMALL["height"] / 3
        ana.evaluate("hush()")
        assert heading.bounding_box() == place


def test_what_was_opened_stays_open_but_for_a_new_call(seat):
    gm, ana = seat()
    press(ana, "2 more for you, 2 pending")
    line(ana, "Round 1").press("Enter")
    expect_open(ana, "Round 1")
    press(gm, "Done: Tam")
    expect(line(ana, "Round 1")).to_contain_text("Your turn")
    expect_open(ana, "Round 1")
    expect(line(ana, "Round 1")).to_be_focused()

    call_check(gm, "Sneak")
    expect_open(ana, "Sneak")
    expect(ana.locator(".line").first).to_contain_text("Roll Sneak")
    expect(ana.locator("#more-pending")).to_have_text("4 more for you, 1 pending")
    expect_all_in_view(ana, "Roll Sneak")
    press(ana, "Roll Sneak")
    expect_open(ana, "Round 1")

    press(ana, "Done")
    expect_open(ana, "Spot")
    line(ana, "Spot").click()
    expect(ana.locator(".line[open]")).to_have_count(0)


def test_a_call_shows_itself_over_a_form_which_keeps_what_was_typed(seat):
    gm, ana = seat()
    ana.get_by_label("Real dice").check()
    press(ana, "Note")
    note = ana.get_by_role("textbox", name="Note")
    note.fill("The ferryman lies")
    call_check(gm, "Sneak")
    expect(ana.get_by_role("alert").filter(has_text="The GM calls for Sneak")).to_be_in_viewport(ratio=1)
    expect(note).to_be_focused()
    assert misplaced_controls(ana.locator("#dialog")) == []

    press(ana, "Show", "#dialog")
    expect(board(ana).get_by_role("button", name="Roll Sneak")).to_be_focused()
    press(ana, "Roll Sneak")
    show_faces(ana, 4, 5)
    expect(cards(ana).first).to_contain_text("Mira Sneak")
    press(ana, "Back to")
    expect(note).to_have_value("The ferryman lies")
    send(ana)
    expect(cards(gm).first).to_contain_text("The ferryman lies")
    expect(ana.locator("#back-to-form")).to_be_hidden()
