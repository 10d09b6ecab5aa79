"""A scene's picture, from the GM's file to a player's phone."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.pictures.encoding import MAX_UPLOAD_MB
from rolls.prep.sample import MAP
from tests.browser.table import press, sit
from tests.group import Group
from tests.moves import call
from tests.pictures.making import drawn, give_picture
from tests.prep.making import scene
from tests.prep.test_postings import post
from tests.real_server import wait_for
from tests.remote_group import remote


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_a_scene_and_a_call():
    group = Group("2d8")
    group.bay = scene(
        group, "The bay", on=True, text="For three nights the light on Heron Rock has been out. " * 3
    )
    call(group, "Spot", group.mira, target=11)
    return remote(group)


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_a_tall_picture():
    group = Group("2d8")
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token=group.campaign.pk)
    give_picture(group, tower := scene(group, "The tower", on=True), drawn(size=(300, 2000)))
    post(group, tower)
    return remote(group)


def test_a_tall_picture_fits_a_phone_that_is_the_table_screen(shared_server, phone):
    group, screen = shared_server.call(seat_with_a_tall_picture), phone(shared_server)
    screen.goto(f"/screen/{group.campaign.pk}/")
    picture = screen.locator(".screen-scene > img")
    expect(picture).to_have_js_property("naturalHeight", 2000)
    expect(picture).to_be_in_viewport(ratio=1)


def test_a_file_that_did_not_arrive_can_be_chosen_again(shared_server, laptop, problems):
    group = shared_server.call(seat_with_a_scene_and_a_call)
    gm = laptop(shared_server, group.gm)
    gm.goto(group.gm.url("scene", group.bay))
    gm.route(f"**{group.gm.url('choose_picture', group.bay)}", lambda route: route.abort())
    gm.locator("#picture-file").set_input_files(MAP)
    expect(gm.locator("#toast")).to_contain_text("No answer from the server")
    gm.unroute_all()
    with gm.expect_file_chooser() as chooser:
        gm.locator("#picture-file").click()
    # A browser reports no change if the field still holds the same file.
    expect(gm.locator("#picture-file")).to_have_value("")
    chooser.value.set_files(MAP)
    expect(gm.locator("#scene-picture img")).to_have_js_property("naturalWidth", 1600)
    problems[:] = [each for each in problems if not each.startswith("htmx:") and "ERR_FAILED" not in each]


def test_it_is_chosen_posted_enlarged_and_taken_back(shared_server, laptop, phone, tmp_path):
    group = shared_server.call(seat_with_a_scene_and_a_call)
    gm, ana = laptop(shared_server, group.gm), sit(phone(shared_server, group.ana), group.ana)
    gm.goto(group.gm.url("scene", group.bay))
    gm.locator("#picture-file").set_input_files(
        {"name": "a.svg", "mimeType": "image/svg+xml", "buffer": b"<svg/>"}
    )
    expect(gm.locator("#scene-picture")).to_contain_text("not a JPEG, PNG or WebP")
    heavy = tmp_path / "heavy.jpg"
    heavy.write_bytes(bytes(MAX_UPLOAD_MB * 2**20 + 1))
    gm.locator("#picture-file").set_input_files(heavy)
    expect(gm.locator("#toast")).to_contain_text(f"over {MAX_UPLOAD_MB} MB")
    gm.locator("#picture-file").set_input_files(MAP)
    expect(gm.locator("#scene-picture img")).to_have_js_property("naturalWidth", 1600)

    # Her phone gets the picture only once its card is measured.
    ana.route("**/pictures/*/", lambda route: None)
    sit(gm, group.gm).locator("#scene .thumbnail").wait_for()
    with ana.expect_request("**/pictures/*/"):
        press(gm, "Post the text")
    card = ana.locator("#log .kind-scene")
    before = card.bounding_box()
    ana.unroute_all()
    expect(card.locator("img")).to_have_js_property("naturalWidth", 1600)
    assert card.bounding_box()["height"] == before["height"]
    expect(ana.locator(".ask [hx-post]").first).to_be_in_viewport(ratio=1)

    card.locator("img").tap()
    wait_for(lambda: ana.evaluate("history.state?.isEnlarged"))
    ana.go_back()
    expect(ana.locator("#dialog")).to_be_hidden()
    card.locator("img").tap()
    large = ana.locator(".enlarged img")
    expect(large).to_have_css("width", "360px")
    expect(large).to_have_js_property("naturalWidth", 1600)
    large.tap(position={"x": 260, "y": large.bounding_box()["height"] / 2})
    expect(large).to_have_css("width", "1080px")
    expect(ana.locator(".enlarged")).to_have_js_property("scrollLeft", 600)

    gm.locator("#scene summary", has_text="Read aloud").click()
    press(gm, "Take it back from the players")
    expect(ana.locator("#dialog")).to_be_hidden()
    expect(ana.locator("img[src*=pictures]")).to_have_count(0)
    wait_for(lambda: not ana.evaluate("history.state?.isEnlarged"))
