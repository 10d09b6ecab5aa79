"""Prepare on Tuesday, and on Friday only tap."""

from django.test import override_settings
from playwright.sync_api import expect

from rolls.models import Call
from tests.browser.table import COUNT_TAPS, board, pick, press, send, sit, taps
from tests.group import Group
from tests.prep.making import prepare_call, scene
from tests.remote_group import remote, seat_group

# Each scene's title, and for each of its cues: its kind, what is picked, and what a player then finds.
ADVENTURE = {
    "The gate": [("Check", ["Spot", "General 11"], "The GM calls for")],
    "The ford": [("Group", ["Climb", "General 11"], "Half must succeed")],
    "The inn": [("Contest", ["Strength"], "Contest")],
    "The yard": [("Sneak", [], "Against observers")],
    "The vault": [
        ("Obstacle", ["Pick Locks", "General 11"], "Obstacle"),
        ("Strength", ["Heavy 4"], "Combined strength"),
    ],
    "The archive": [("Split task", ["Spot", "General 11"], None)],
    "The roofs": [("challenge", ["Climb", "Spot", "General 11"], "Over the tiles")],
    "The bridge": [("fight", [], "Round 1")],
}


def add_cue(gm, kind, labels):
    press(gm, f"Add a {kind if kind.islower() else 'call'}")
    if kind == "challenge":
        gm.get_by_label("Name").fill("Over the tiles")
    elif kind == "fight":
        gm.get_by_role("spinbutton", name="Guard").fill("2")
    elif kind != "Check":
        tab = gm.get_by_role("group", name="Ways to call").get_by_role("button", name=kind, exact=True)
        tab.click()
        expect(tab).to_have_attribute("aria-pressed", "true")
    if kind == "Sneak":
        pick(gm, "Guard (NPC)", within="#div_id_observers")
    # A difficulty's label may gain the group's chance at any moment.
    for label in labels:
        gm.locator("#dialog .chip", has_text=label).first.locator("input").check()
    send(gm)


def prepare(gm):
    gm.get_by_role("link", name="Prep").click()
    for title, cues in ADVENTURE.items():
        gm.get_by_role("link", name="New scene").click()
        gm.get_by_label("Title").fill(title)
        gm.get_by_label("To read aloud").fill(f"You come to **{title.lower()}**.")
        gm.get_by_label("Your notes").fill("The duke did it.")
        press(gm, "Save")
        for count, (kind, labels, _) in enumerate(cues, 1):
            add_cue(gm, kind, labels)
            expect(gm.locator(".cue")).to_have_count(count)
        if title == "The gate":
            expect(gm.locator(".chances")).to_contain_text("Mira 56%")


def modes(campaign):
    return sorted(campaign.calls.values_list("mode", flat=True))


def test_eight_scenes_are_prepared_run_copied_and_read(shared_server, laptop, phone):
    group = shared_server.call(seat_group)
    gm, ana = laptop(shared_server, group.gm), sit(phone(shared_server, group.ana), group.ana)
    gm.add_init_script(COUNT_TAPS)
    prepare(sit(gm, group.gm))

    sit(gm, group.gm)
    press(gm, "Pick a scene")
    press(gm, "The gate", "#dialog")
    for title, cues in ADVENTURE.items():
        if title != "The gate":
            press(gm, f"Next: {title}")
        expect(gm.locator("#scene h2")).to_have_text(title)
        expect(gm.locator("#scene")).to_contain_text("The duke did it.")
        assert title not in ana.content()
        taps(gm)
        for done, (_, _, found) in enumerate([(None, None, None), *cues], 1):
            gm.locator("#scene .launch.btn-primary").first.click()
            expect(gm.locator("#scene .launch", has_text="Again")).to_have_count(done)
            assert taps(gm) == 1
            if found:
                expect(board(ana)).to_contain_text(found)
        expect(ana.locator("#log .prose strong", has_text=title.lower())).to_have_count(1)
    assert shared_server.call(modes, group.campaign) == sorted(Call.Mode.values)
    assert "duke" not in ana.content()

    gm.get_by_role("link", name="Prep", exact=True).click()
    gm.get_by_role("link", name="Copy for another group").click()
    gm.get_by_label("Name of the new campaign").fill("Sundays")
    press(gm, "Make the copy")
    expect(gm.locator(".brand")).to_have_text("Sundays")
    expect(gm.locator(".scene-rows bdi")).to_have_text(list(ADVENTURE))
    gm.get_by_role("link", name="The bridge").click()
    press(gm, "Play this scene")
    press(gm, "Start Guard ×2")
    expect(board(gm)).to_contain_text("Guard 2")

    ana.goto(group.ana.url("recap", shared_server.call(last_session, group.campaign)))
    expect(ana.locator("main")).to_contain_text("Over the tiles")
    assert "duke" not in ana.content()


def last_session(campaign):
    return campaign.play_sessions.get()


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_a_scene():
    group = Group("2d8")
    group.add_character("Abbot", [0] * 4, {}, is_npc=True)
    prepare_call(group, scene(group, on=True), "Spot", who=["all", group.guard.pk])
    return remote(group)


def test_a_double_tap_launches_once_and_a_search_finds_the_other_npcs(shared_server, phone):
    group = shared_server.call(seat_with_a_scene)
    gm = sit(phone(shared_server, group.gm), group.gm)
    gm.locator("#scene .launch").dblclick()
    expect(gm.locator("#scene .launch")).to_contain_text("Again")

    press(gm, "Call a check")
    abbot = gm.get_by_role("checkbox", name="Abbot")
    expect(gm.get_by_role("checkbox", name="Guard")).to_be_visible()
    expect(abbot).to_be_hidden()
    gm.get_by_placeholder("Other NPCs").click()
    abbot.check()
    assert shared_server.call(modes, group.campaign) == ["check"]
