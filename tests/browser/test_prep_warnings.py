"""The list of scenes counts what is to check, however far down a scene is."""

from playwright.sync_api import expect

from rolls.models import Cue, Scene
from rolls.play.setups import CallSetup, Who
from rolls.prep.panel import CHECKED_AT_ONCE
from tests.remote_group import seat_group

SCENES = 40


def prepare_contests_of_one(group):
    setup = CallSetup(mode="contest", subject=group.skills["Spot"].pk, who=Who(characters=(group.mira.pk,)))
    for position in range(1, SCENES + 1):
        scene = Scene.objects.create(campaign=group.campaign, position=position, name=f"Duel {position}")
        Cue.objects.bulk_create(Cue(scene=scene, what="contest", setup=setup.dump()) for _ in range(5))


def test_a_late_scene_is_checked_when_its_line_comes_into_view(shared_server, phone):
    assert SCENES * 5 > CHECKED_AT_ONCE
    group = shared_server.call(seat_group)
    shared_server.call(prepare_contests_of_one, group)
    gm = phone(shared_server, group.gm)
    gm.goto(group.gm.url("prep"))
    lines = gm.locator(".scene-rows > li")
    expect(lines.first).to_contain_text("5 prepared · 5 to check")
    lines.last.scroll_into_view_if_needed()
    expect(lines.last).to_contain_text("5 prepared · 5 to check")
    lines.last.get_by_role("link").click()
    expect(gm.locator(".cue-warning").first).to_contain_text("at least two")
