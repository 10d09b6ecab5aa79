"""The second evening opens with the first."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import press, sit
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, play
from tests.pictures.making import give_picture
from tests.prep.making import scene
from tests.remote_group import remote
from tests.sessions.story import end, let_pass

SENTENCE = "The river has risen in the night, and the mill wheel turns though nobody has opened the sluice. "


@override_settings(ALLOWED_HOSTS=["testserver"])
def a_week_later():
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_token=brawl.campaign.pk)
    mill = scene(brawl, "The mill", text=SENTENCE * 4, on=True)
    give_picture(brawl, mill)
    play(brawl.gm, "read_aloud", mill)
    challenge(brawl, "Climb", name="Mend the boat")
    call(brawl, "Spot", brawl.mira, target=9, reason="Tracks in the mud")
    session = end(brawl)
    session.summary = f"{SENTENCE * 3}\n\n" * 4
    session.save()
    let_pass(days=7)
    play(brawl.gm, "session_dialog", name="")
    return remote(brawl)


@override_settings(ALLOWED_HOSTS=["testserver"])
def in_the_week():
    brawl = Brawl("2d8")
    challenge(brawl, "Climb", name="Mend the boat", order="daily")
    challenge(brawl, "Climb", name="Cross the gorge")
    end(brawl)
    let_pass(days=2)
    return remote(brawl)


def test_its_text_comes_after_a_failed_fetch(shared_server, phone, problems):
    group = shared_server.call(a_week_later)
    ana = phone(shared_server, group.ana)
    ana.route("**/last-time/", lambda route: route.abort())
    with ana.expect_event("requestfailed", lambda request: request.url.endswith("/last-time/")):
        sit(ana, group.ana)
    ana.unroute("**/last-time/")
    ana.evaluate("dispatchEvent(new Event('online'))")
    expect(ana.locator("#last-time [data-background] > h2")).to_have_text("Session 1")
    problems.clear()


def test_a_posted_scene_comes_before_it(shared_server, phone):
    group = shared_server.call(a_week_later)
    ben = sit(phone(shared_server, group.ben, viewport={"width": 320, "height": 568}), group.ben)
    gm = sit(phone(shared_server, group.gm), group.gm)
    expect(ben.get_by_role("region", name="Last time")).to_contain_text("The river has risen")
    gm.locator("button[data-tab=scene]").click()
    press(gm, "Again the text")
    expect(ben.locator("#last-time summary")).to_be_attached()
    expect(ben.locator("#log .kind-scene")).to_have_count(2)
    expect(ben.locator("#log .kind-scene img").first).to_be_in_viewport(ratio=0.9)


def test_in_the_week_todays_move_comes_before_an_unfinished_challenge(shared_server, phone):
    group = shared_server.call(in_the_week)
    ana = sit(phone(shared_server, group.ana), group.ana)
    expect(ana.locator("#board .line[open]")).to_contain_text("Mend the boat")


def test_it_lies_below_what_is_asked_and_gives_way(shared_server, phone, laptop):
    group = shared_server.call(a_week_later)
    ana, tv = sit(phone(shared_server, group.ana), group.ana), laptop(shared_server)
    tv.goto(f"/screen/{group.campaign.pk}/")
    panel = ana.get_by_role("region", name="Last time")
    expect(panel).to_contain_text("The river has risen")
    expect(tv.locator("#last-time")).to_contain_text("Page 1 of")
    answer = ana.locator("#board .ask .btn-primary").first
    expect(answer).to_be_in_viewport(ratio=1)
    expect(panel.get_by_text("Tracks in the mud")).to_be_visible()

    answer.click()
    expect(panel.get_by_text("Still pending: Tracks in the mud")).to_be_hidden()
    expect(tv.locator("#last-time")).to_have_count(0)
    expect(tv.locator(".screen-scene > img")).to_be_in_viewport(ratio=1)
    tv.set_viewport_size({"width": 768, "height": 1024})
    assert tv.locator(".screen-board").bounding_box()["width"] > 700

    expect(panel).to_contain_text("The river has risen")
    press(ana, "Close", within="#last-time")
    expect(panel).to_have_count(0)
    expect(sit(ana, group.ana).locator("#last-time > *")).to_have_count(0)
