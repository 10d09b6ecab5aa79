"""Writing scenes, putting them in order, and playing one."""

import pytest

from campaigns.models import Character, new_id
from rolls.calls.forms import CHARACTERS_SHOWN
from rolls.models import Cue, Scene
from tests.campaigns.pages import filled
from tests.moves import board, fresh, log, newest, play, start_fight, tap, text, version_in
from tests.pages import soup, words
from tests.prep.making import prepare_call, prepare_fight, scene


def order(group):
    return list(group.campaign.scenes.values_list("position", "name"))


def test_only_a_gm_has_prep_in_the_menu(group):
    menus = [words(soup(each.get("table")).select_one("#menu")) for each in (group.gm, group.ana)]
    assert ["Prep" in menu for menu in menus] == [True, False]


def test_a_scene_is_markdown_with_no_html_and_no_images(group):
    made = scene(
        group, "<b>Vault</b>", text="It is **open**. ![x](/x.png)", notes="<script>1</script>", on=True
    )
    for page in (group.gm.get("scene", made), group.gm.get("table")):
        shown = soup(page).select_one("#prep, #scene")
        assert shown.select_one(".read-aloud strong").text == "open"
        assert not shown.select("img, script, bdi b")
        assert "<script>1</script>" in shown.text


def test_a_form_sent_twice_makes_one_scene_and_says_so_if_it_was_changed(group):
    form = {"key": new_id(), "name": "Quay", "text": "Fog\r\nand gulls"}
    assert [group.gm.post("new_scene", **form).status_code for _ in range(2)] == [302, 302]
    assert "first try went through" in text(group.gm.post("new_scene", **form | {"notes": "More"}))
    assert Scene.objects.get().text == "Fog\nand gulls"


def test_two_gms_edit_different_texts_and_are_warned_of_the_same(group):
    made = scene(group, text="Fog", notes="Line\nand line")
    form = filled(group.gm.get("edit_scene", made))
    group.gm.post("edit_scene", made, **form | {"text": "Rain"})
    group.gm.post("edit_scene", made, **form | {"notes": "Trap"})
    warned = text(group.gm.post("edit_scene", made, **form | {"text": "Snow"}))
    assert "Save again to replace it" in warned and "Saved meanwhile: to read aloud Rain" in warned
    assert (fresh(made).text, made.notes) == ("Rain", "Trap")


def test_a_text_past_its_limit_is_refused_and_kept_in_the_form(group):
    response = group.gm.post("new_scene", name="Long", text="x" * 10_001)
    assert (response.status_code, Scene.objects.count()) == (422, 0)
    assert "at most 10000" in text(response) and "x" * 10_001 in response.text
    assert not soup(response).select("textarea[maxlength]")


def test_scenes_are_inserted_moved_and_deleted_without_gaps(group):
    first, _, third = (scene(group, name) for name in "ABC")
    group.gm.client.post(f"{group.gm.url('new_scene')}?after={first.pk}", {"name": "D"})
    assert order(group) == [(1, "A"), (2, "D"), (3, "B"), (4, "C")]
    for _ in range(2):
        play(group.gm, "move_scene", third, number=2)
    play(group.gm, "move_scene", first, number=99)
    assert order(group) == [(1, "C"), (2, "D"), (3, "B"), (4, "A")]
    group.gm.post("delete_scene", third)
    assert order(group) == [(1, "D"), (2, "B"), (3, "A")]


def test_the_limits_of_scenes_and_cues_are_named(group, monkeypatch):
    monkeypatch.setattr("rolls.prep.services.MAX_SCENES", 1)
    monkeypatch.setattr("rolls.prep.services.MAX_CUES", 1)
    cue = prepare_call(group, made := scene(group), "Spot")
    assert "limit is 1 scenes" in text(group.gm.post("new_scene", name="More"))
    assert "at most 1 calls" in tap(group.gm, "place_cue", cue, scene=made.pk, copy="on").text
    assert (Scene.objects.count(), Cue.objects.count()) == (1, 1)


def test_cues_are_ordered_moved_copied_and_deleted(group):
    here, there = scene(group), scene(group, "The roof")
    spot, fight = prepare_call(group, here, "Spot"), prepare_fight(group, here, {group.guard: 2})
    for _ in range(2):
        play(group.gm, "move_cue", fight, number=1)
    assert list(here.cues.all()) == [fight, spot]
    for key in [new_id()] * 2:
        play(group.gm, "place_cue", fight, scene=there.pk, copy="on", key=key)
        play(group.gm, "place_cue", spot, scene=there.pk, key=key)
    play(group.gm, "delete_cue", fight)
    assert ([each.what for each in there.cues.all()], here.cues.count()) == (["fight", "check"], 0)
    assert fresh(there).cast == {group.guard.pk: 2}


def test_the_table_meets_prep_only_while_there_are_scenes(group):
    assert "scene" not in board(group.gm).lower()
    first, second = scene(group, notes="A trap"), scene(group, "The roof")
    assert "Pick a scene" in board(group.gm) and "A trap" not in board(group.gm)
    play(group.gm, "pick_scene", first)
    assert "The vault Notes A trap Next: The roof" in board(group.gm)
    play(group.gm, "pick_scene", second)
    assert "Scene 2" in board(group.gm) and "Next" not in board(group.gm)
    play(group.gm, "leave_scene")
    assert "Pick a scene" in board(group.gm)
    for each in (first, second):
        group.gm.post("delete_scene", each)
    assert "scene" not in board(group.gm).lower()


def test_the_text_is_posted_once_a_tap_and_can_be_taken_back(group):
    made = scene(group, text="It is *open*.", notes="A trap", on=True)
    assert "vault" not in group.ana.get("table").text
    first, retried = play(group.gm, "read_aloud", made), play(group.gm, "read_aloud", made)
    assert (first, first.kind, first.what, first.text) == (retried, "scene", "The vault", "It is *open*.")
    assert "The vault It is open." in log(group.ana) and "A trap" not in group.ana.get("table").text
    second = play(group.gm, "read_aloud", made, card=first.pk)
    assert play(group.gm, "take_back_text", made, card=first.pk) == second != first
    play(group.gm, "take_back_text", made, card=second.pk)
    assert (log(group.ana).count("The vault"), newest(kind="scene").audience) == (0, "gm")


def test_a_scene_without_a_text_can_post_its_title_and_take_it_back(group):
    made = scene(group, notes="A trap", on=True)
    assert "Post the title" in board(group.gm)
    card = play(group.gm, "read_aloud", made)
    assert "The vault" in log(group.ana) and "Take the title back" in board(group.gm)
    play(group.gm, "take_back_text", made, card=card.pk)
    assert "vault" not in group.ana.get("table").text


def test_the_casts_descriptions_are_on_the_scenes_page(group):
    Character.objects.filter(pk=group.guard.pk).update(description="**Bored**")
    prepare_fight(group, made := scene(group), {group.guard: 2})
    assert words(soup(group.gm.get("scene", made)).select_one(".scene-cast")) == "Guard ×2 Bored"


@pytest.fixture
def crowd(group):
    made = [group.add_character(name, [0] * 4, {}, is_npc=True) for name in ("Abbot", "Witch")]
    play(group.gm, "scene_cast", vault := scene(group, on=True), **{f"count-{made[1].pk}": 3})
    return vault, *made


def at_hand(response, selector):
    return [
        words(each).split(" −")[0] for each in soup(response).select(selector) if not each.has_attr("hidden")
    ]


def test_pickers_show_the_cast_and_leave_other_npcs_to_a_search(group, crowd):
    form = group.gm.get("new_call", "sneak")
    assert at_hand(form, "#div_id_observers .chip") == ["Whole party", "Mira", "Tam", "Witch ×3"]
    assert len(soup(form).select("#div_id_observers :is([type=search], .chip[hidden])")) == 3
    assert at_hand(group.gm.get("new_challenge"), "#div_id_who .chip")[3:] == ["Witch (one of 3)"]
    assert at_hand(group.gm.get("start_fight"), ".foe-counts label") == ["Witch", "Abbot", "Guard"]
    assert len(at_hand(group.gm.get("start_fight"), ".foe-counts > li")) == 1
    assert "In this scene Witch ×3 Find an NPC" in words(soup(group.gm.get("table")).select_one("#party"))
    assert "Abbot" in text(group.gm.get("long_list", "npcs"))


def test_whoever_is_fighting_is_at_hand_and_with_no_cast_all_are_if_few(group, crowd):
    def npcs():
        return at_hand(group.gm.get("new_call", "contest"), "#div_id_who .chip")[3:]

    assert npcs() == ["Witch ×3"]
    start_fight(group, {group.guard: 2})
    assert npcs() == ["Guard 1 (NPC)", "Guard 2 (NPC)", "Witch ×3"]
    group.gm.post("retire_character", crowd[2])
    assert len(npcs()) == CHARACTERS_SHOWN - 2
    assert npcs()[:2] == ["Guard 1 (NPC)", "Guard 2 (NPC)"]
    for number in range(9):
        group.add_character(f"Extra {number}", [0] * 4, {}, is_npc=True)
    assert npcs() == ["Guard 1 (NPC)", "Guard 2 (NPC)"]
    play(group.gm, "leave_scene")
    assert len(npcs()) == CHARACTERS_SHOWN - 2


def test_a_prepared_fight_starts_from_the_cast_and_its_foes_join_that(group, crowd):
    vault, abbot, witch = crowd
    form = soup(group.gm.get("new_cue", vault, "fight"))
    assert (form.select_one(f"#count-{witch.pk}")["value"], form.select("[name=party]")) == ("3", [])
    prepare_fight(group, vault, {witch: 1, abbot: 2})
    assert fresh(vault).cast == {witch.pk: 3, abbot.pk: 2}


def test_the_cast_form_keeps_the_retired_and_undoes_no_newer_change(group, crowd):
    vault, abbot, witch = crowd
    opened = version_in(group.gm.get("scene_cast", vault))
    Character.objects.filter(pk=witch.pk).update(retired=True)
    for _ in range(2):
        play(group.gm, "scene_cast", vault, version=opened, **{f"count-{abbot.pk}": 1})
    assert "has changed" in text(tap(group.gm, "scene_cast", vault, version=opened))
    assert fresh(vault).cast == {witch.pk: 3, abbot.pk: 1}
