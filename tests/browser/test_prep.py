"""Prepare on Tuesday, and on Friday only tap."""

import re

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.backend import BACKEND
from rolls.models import Call
from rolls.models.calls import PENDING
from tests.browser.table import COUNT_TAPS, board, pick, pick_kind, press, send, sit, taps
from tests.group import Group, Person
from tests.moves import CALLED_MODES, play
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
# What a player's recap tells of each scene, whatever the dice.
RECAP = {
    "The inn": [re.compile("wins|a draw")],
    "The yard": ["noticed"],
    "The vault": ["Obstacle", "Pick Locks", "Combined strength"],
    "The roofs": ["Challenge", "Over the tiles", "Mira tries Climb"],
    "The bridge": ["Fight", "Guard 2", "The fight ends after 1 round"],
}


def enter(page, name):
    """Press a button by keyboard, which spares the wait that guards against a double tap."""
    page.get_by_role("button", name=name).press("Enter")


def add_cue(gm, kind, labels):
    enter(gm, f"Add a {kind if kind.islower() else 'call'}")
    if kind == "challenge":
        gm.get_by_label("Name").fill("Over the tiles")
    elif kind == "fight":
        gm.get_by_role("spinbutton", name="Guard").fill("2")
    elif kind != "Check":
        pick_kind(gm, kind)
    if kind == "Sneak":
        pick(gm, "Guard (NPC)", within="#div_id_observers")
    # A difficulty's label may gain the group's chance at any moment.
    for label in labels:
        if kind == "Strength":
            gm.locator("#div_id_strength_difficulty .chip", has_text=label).locator("input").check()
        else:
            pick(gm, label)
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


@override_settings(ALLOWED_HOSTS=["testserver"])
def play_out(group):
    """Answer what a scene has launched. Other tests do that by tapping."""
    gm = Person(group.campaign, "Gwen", seated=False)
    gm.client.force_login(group.gm.user, backend=BACKEND)
    for call in group.campaign.calls.filter(PENDING):
        if call.mode == Call.Mode.OBSTACLE:
            play(gm, "answer", call, group.mira)
        elif call.mode == Call.Mode.STRENGTH:
            play(gm, "roll_strength", call, group.tam)
        elif call.mode != Call.Mode.SPLIT:
            play(gm, "roll_rest", call)
        if call.mode in (Call.Mode.CONTEST, Call.Mode.SNEAK):
            play(gm, "reveal_call", call)
        play(gm, "cancel_call", call)
    for challenge in group.campaign.challenges.filter(state="pending"):
        play(gm, "attempt", challenge, group.mira, group.skills["Climb"])
        play(gm, "close_challenge", challenge)
    if group.campaign.rounds.exists():
        play(gm, "end_fight", round=group.campaign.rounds.get().pk)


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
            enter(gm, f"Next: {title}")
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
        shared_server.call(play_out, group)
    assert shared_server.call(modes, group.campaign) == sorted(CALLED_MODES)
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
    expect(ana.locator(".chapter > h2")).to_have_text(list(ADVENTURE))
    for title, told in RECAP.items():
        chapter = ana.locator(".chapter", has=ana.get_by_role("heading", name=title))
        expect(chapter).to_contain_text(f"You come to {title.lower()}.")
        for words in told:
            expect(chapter).to_contain_text(words)
    assert "duke" not in ana.content()


def last_session(campaign):
    return campaign.play_sessions.get()


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_a_scene():
    group = Group("2d8")
    group.add_character("Abbot", [0] * 4, {}, is_npc=True)
    prepare_call(group, scene(group, on=True), "Spot", who=["all", group.guard.pk])
    return remote(group)


def test_a_scene_survives_leaving_the_page_until_it_is_saved(shared_server, phone):
    group = shared_server.call(seat_group)
    gm, notes = phone(shared_server, group.gm), "The duke did it.\n" * 500
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.goto(group.gm.url("new_scene"))
    for back in ("Prep", "Scene"):
        gm.get_by_label("Title").fill(f"Left for {back}")
        gm.get_by_label("Your notes").fill(notes + back)
        gm.locator(".back-link").click()
        gm.get_by_role("link", name="Show them").click()
        expect(gm.get_by_label("Your notes")).to_have_value(notes + back)
        press(gm, "Save")
        expect(gm.locator("#prep h1")).to_contain_text(f"Left for {back}")
        expect(gm.locator(".draft-notice")).to_be_hidden()
        gm.get_by_role("link", name="Edit the text").click()
    assert gm.evaluate("localStorage.length") == 0


def test_a_double_tap_launches_once_and_a_search_finds_the_other_npcs(shared_server, phone):
    group = shared_server.call(seat_with_a_scene)
    gm = sit(phone(shared_server, group.gm), group.gm)
    gm.locator("#scene .launch").dblclick()
    expect(gm.locator("#scene .launch")).to_contain_text("Again")

    press(gm, "Call a check")
    abbot = gm.get_by_role("checkbox", name="Abbot")
    expect(gm.get_by_role("checkbox", name="Guard")).to_be_visible()
    expect(abbot).to_be_hidden()
    gm.get_by_placeholder("Others…").first.click()
    abbot.check()
    assert shared_server.call(modes, group.campaign) == ["check"]
