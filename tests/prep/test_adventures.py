"""An adventure: copied for another group, and out to a file and back in."""

import gzip
import json
from pathlib import Path

import pytest

from campaigns.models import Campaign, Character, Skill, User, Weapon, new_id
from rolls.models import Cue, SavedRoll, Scene
from tests.campaigns.pages import filled
from tests.group import Group
from tests.moves import board, fresh, play, start_fight, text
from tests.pages import soup
from tests.prep.making import every_kind, launch, not_launched, prepare_call, rows, scene
from tests.transfer.helpers import exported, run, send_campaign, sheets_of, text_of, upload

STORED = Path(__file__).parent.parent / "fixtures" / "adventure-v1.json"


@pytest.fixture
def written(group):
    Weapon.objects.create(character=group.guard, name="Pike", skill=group.skills["Sword"])
    every_kind(group, scene(group, text="It is open.", notes="A trap", on=True))
    scene(group, "The roof")
    return group


@pytest.fixture
def other(db):
    return Group("2d8")


def file_of(group):
    return group.gm.get("export_adventure").getvalue()


def copy(group, **form):
    response = group.gm.post("copy_campaign", **{"key": new_id(), "name": "Fridays"} | form)
    assert response.status_code == 302, text(response)
    return Campaign.objects.get(name="Fridays")


def preview(group, file, **more):
    return group.gm.post("import_adventure", file=upload(file), **more)


def add(group, file):
    shown = preview(group, file)
    assert "HX-Redirect" in preview(group, file, previewed=soup(shown).button["value"])
    return text_of(shown)


def script(group):
    """All that a campaign's scenes say, apart from the odds."""
    scenes = group.gm.campaign.scenes.all()
    cues = [each.text for made in scenes for each in soup(group.gm.get("scene", made)).select(".cue")]
    return list(scenes.values_list("position", "name", "text", "notes")), cues


def test_a_copy_has_the_adventure_afresh_and_nothing_of_the_group(written):
    launch(written, Cue.objects.get(what="fight"))
    play(written.gm, "read_aloud", Scene.objects.first())
    Campaign.objects.update(house_rules={"hero_die": 8}, party_modifier=2)
    before = script(written)
    Character.objects.filter(name="Guard").update(
        health=9, health_lost=9, retired=True, conditions=["slowed"]
    )
    Campaign.objects.update(archived=True)
    file = file_of(written).decode()
    assert not [each for each in ("Mira", "Ana", "Gwen", "Guard 1", written.mira.pk) if each in file]

    made = written.gm.campaign = copy(written)
    guard = made.characters.get()
    assert (guard.health_now, guard.retired, guard.conditions, guard.weapons.get().name) == (
        9,
        False,
        [],
        "Pike",
    )
    assert (made.house_rules, made.party_modifier, made.archived) == ({"hero_die": 8}, 0, False)
    assert list(made.members.values_list("name", "user", "is_gm")) == [("Gwen", written.gm.user.pk, True)]
    assert sheets_of(made)[0] == sheets_of(written.campaign)[0]
    assert (script(written), made.scenes.first().cast) == (before, {guard.pk: 1})
    assert not made.entries.exists() and "Pick a scene" in board(written.gm)
    assert not Cue.objects.filter(scene__campaign=made, launches__gt=0).exists()


def test_an_npcs_description_and_saved_rolls_travel_and_the_partys_do_not(written, other):
    Character.objects.filter(pk=written.guard.pk).update(description="Bored")
    Character.objects.filter(pk=written.mira.pk).update(notes="Her diary")
    SavedRoll.objects.create(character=written.guard, formula="2d6", label="Morale")
    SavedRoll.objects.create(character=written.mira, formula="1d6", label="Her luck")
    file = file_of(written)
    assert b"Her " not in file
    add(other, file)
    for npc in (copy(written).characters.get(), other.campaign.characters.get(name="Guard 2")):
        assert (npc.description, list(map(str, npc.saved_rolls.all()))) == ("Bored", ["2d6 # Morale"])
    SavedRoll.objects.create(character=npc, formula="1d4")
    assert "already has all" in text_of(preview(other, file))


def test_house_rules_that_only_spell_out_the_usual_are_not_other_ones(d20_group):
    file = file_of(d20_group)
    Character.objects.filter(is_npc=True).delete()
    Campaign.objects.update(house_rules={"unskilled": 5})
    shown = text_of(preview(d20_group, file))
    assert "NPCs: 1 new" in shown and "house rules" not in shown


def test_a_copy_is_made_once_and_only_by_a_host(written):
    key = new_id()
    assert copy(written, key=key) == copy(written, key=key)
    User.objects.update(can_host=False)
    assert written.gm.post("copy_campaign", name="More").status_code == 403
    assert "Copy for" not in text(written.gm.get("prep"))


def test_what_was_for_one_of_the_old_party_asks_who_it_is_for_now(group, other):
    vault = scene(group)
    prepare_call(group, vault, "Spot", group.mira, group.guard, mode="contest", reason="The stare")
    prepare_call(group, vault, "Spot", who=["all", group.mira.pk])
    add(other, file_of(group))
    named, for_all = other.campaign.scenes.get().cues.all()
    assert "2 prepared · 1 to check" in text(other.gm.get("prep"))
    assert "another group" in not_launched(other, named)
    launch(other, for_all)
    form = filled(other.gm.get("edit_cue", named, "contest"))
    assert (form["reason"], form["who"]) == ("The stare", [other.guard.pk])
    play(other.gm, "edit_cue", named, "contest", **form | {"who": [other.tam.pk, other.guard.pk]})
    launch(other, named)


def test_a_file_becomes_a_new_campaign_on_the_page_and_at_the_command_line(written, other, tmp_path):
    result = send_campaign(other.gm, file_of(written))
    assert "Read its scenes" in result.text and "seat" not in result.text
    other.gm.campaign = result.campaign
    assert script(other) == script(written)
    (path := tmp_path / "adventure.json").write_bytes(file_of(written))
    assert "scenes: 2\ncues: 9\n" in run("import_file", path)


def test_the_campaign_file_keeps_what_is_prepared_whole(written):
    prepare_call(written, vault := Scene.objects.first(), "Spot", written.mira)
    launch(written, Cue.objects.first())

    def shown(scene):
        return rows(written, scene), soup(written.gm.get("table")).select_one("#scene").text

    before = shown(vault)
    written.gm.campaign = send_campaign(written.gm, exported(written.campaign)).campaign
    assert shown(written.gm.campaign.scenes.first()) == before


def test_a_campaign_with_a_posted_scene_can_be_deleted(written):
    play(written.gm, "read_aloud", Scene.objects.first())
    written.gm.post("delete_campaign", name=written.campaign.name)
    assert (Campaign.objects.count(), Scene.objects.count(), Cue.objects.count()) == (0, 0, 0)


def test_adding_shows_what_is_new_changes_nothing_else_and_happens_once(written, other):
    scene(other, "Their own")
    written.add_skill("Juggle", "Agility")
    other.gm.post("delete_skill", other.skills["Pick Locks"])
    other.campaign.attributes.filter(role="strength").update(name="Might")
    Campaign.objects.filter(pk=written.campaign.pk).update(house_rules={"hero_die": 8})
    before, file = sheets_of(other.campaign), file_of(written)
    shown = preview(other, file)
    assert sheets_of(other.campaign) == before
    for line in (
        "other house rules",
        "You have another Guard, so the adventure's is Guard 2.",
        "Scenes: 2 new The vault · The roof NPCs: 1 new Guard 2 Skills: 1 new, 4 already here Pick Locks",
        "Attributes: 0 new",
    ):
        assert line in text_of(shown)
    for _ in range(2):
        assert "HX-Redirect" in preview(other, file, previewed=soup(shown).button["value"])
    assert "already has all" in text_of(preview(other, file))

    assert [each[:2] for each in script(other)[0]] == [(1, "Their own"), (2, "The vault"), (3, "The roof")]
    skills, characters = sheets_of(other.campaign)
    assert before[0] < skills and before[1].items() <= characters.items()
    guard = other.campaign.characters.get(name="Guard 2")
    assert characters["Guard 2", True][0] == {"Might": 1, "Spot": 2, "Sword": 3}
    assert (guard.weapons.get().skill, fresh(other.campaign).house_rules) == (other.skills["Sword"], {})
    Character.objects.filter(pk=other.mira.pk).update(
        levels={other.campaign.skills.get(name="Pick Locks").pk: 1}
    )
    for cue in other.campaign.scenes.get(position=2).cues.all():
        launch(other, cue)
    assert other.campaign.places.filter(kin="Guard 2").count() == 3


def test_a_campaign_already_has_its_own_adventure(written):
    prepare_call(written, Scene.objects.first(), "Spot", written.mira)
    start_fight(written, {written.guard: 2})
    assert "already has all" in text_of(preview(written, file_of(written)))


def test_a_preview_that_no_longer_holds_is_shown_again(written, other):
    shown = preview(other, file := file_of(written))
    other.gm.post("retire_skill", other.skills["Sneak"])
    again = text_of(preview(other, file, previewed=soup(shown).button["value"]))
    assert "changed after the preview" in again and "It uses Sneak, which you have retired." in again
    assert not other.campaign.scenes.exists()


def test_it_is_not_added_where_it_does_not_fit(written, other, d20_group, monkeypatch):
    file = file_of(written)
    assert "is for 2d8, and this campaign plays d20" in text_of(preview(d20_group, file))
    assert "This is a whole campaign" in text_of(preview(other, exported(written.campaign)))
    assert "At most 8 MB" in text_of(preview(other, gzip.compress(file + b" " * 2**23)))
    for limit, words in (
        ("merging.MAX_SCENES", "would make it 2"),
        ("reading.MAX_ADDED_ROWS", "as a new one"),
    ):
        monkeypatch.setattr(f"rolls.transfer.{limit}", 1)
        assert words in text_of(preview(other, file))
    monkeypatch.undo()
    Skill.objects.filter(pk=other.skills["Climb"].pk).update(name="Scale")
    other.campaign.attributes.create(name="climb")
    assert "skill “Climb” has the name of one of your attributes" in text_of(preview(other, file))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("version", 5, "newer Tableside (format 5; this one reads up to 4)"),
        ("entries", [], "unknown field `entries`"),
        ("characters.0.is_npc", False, "all NPCs"),
        ("scenes.0.name", "", "$.scenes[0].name"),
        ("scenes.0.text", "x" * 10_001, "length <= 10000"),
        ("scenes.0.cast", [], "row 1: cast: Expected `object`"),
        ("scenes.0.posted", "0" * 16, "not an earlier log entry"),
        ("cues.0.scene", "0" * 16, "not an earlier scene"),
        ("cues.0.what", "dance", "has no “dance” to prepare"),
        ("cues.0.answers", [], "setup: Expected `object`"),
        ("cues.0.setup", {}, "unknown field `setup`"),
        ("cues.0.answers", {"reason": "x" * 70_000}, "over 64 KB"),
        ("cues.0.answers", {"reason": "\0"}, "NUL"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_refused_whole_and_told_why(other, path, value, words):
    file = row = json.loads(STORED.read_bytes())
    *steps, last = path.split(".")
    for step in steps:
        row = row[int(step) if step.isdigit() else step]
    row[last] = value
    assert words in text_of(preview(other, json.dumps(file)))
    result = send_campaign(other.gm, json.dumps(file))
    assert (words in result.text, result.campaign, Scene.objects.count()) == (True, None, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_stored_file_plays_however_it_was_saved(other, encoding):
    file = json.dumps(json.loads(STORED.read_bytes()), indent=2, ensure_ascii=False, sort_keys=True)
    add(other, file.replace("\n", "\r\n").encode(encoding))
    cues = list(Cue.objects.all())
    for cue in cues:
        launch(other, cue)
    assert (len(cues), other.campaign.calls.count(), other.campaign.places.count()) == (9, 8, 5)
    assert other.campaign.calls.get(mode="check").options == {"advantage": 1, "auto_success": False}


def test_the_stored_d20_file_plays_with_all_of_its_options(d20_group):
    Campaign.objects.update(house_rules={"advantage": True})
    add(d20_group, STORED.with_stem("adventure-v1-d20").read_bytes())
    for cue in Cue.objects.all():
        launch(d20_group, cue)
    campaign = d20_group.campaign
    light = {"noticing": ["looking"], "contrast": "low", "light": "night", "opposes_perception": True}
    assert dict(campaign.calls.values_list("mode", "options")) == {
        "check": {"advantage": 1, "flat": 2, "unskilled_penalty": 0, **light},
        "group": {"disadvantage": 1, "forbid_unskilled": True},
    }
    assert campaign.challenges.get().options == {"unskilled_penalty": 2}
    assert campaign.places.filter(unseen=True).count() == 2
    assert str(SavedRoll.objects.get(character__is_copy=False)) == "2d6 # Morale"


def test_an_older_d20_adventure_marks_the_saves_that_it_adds(db):
    group = Group("d20")
    ours = group.skills["Climb"]
    Skill.objects.filter(pk=ours.pk).update(name="Reflex Save")
    add(group, STORED.with_name("adventure-v1-d20.json").read_bytes().replace(b'"Spot"', b'"Will Save"'))
    uses = group.campaign.skills.filter(name__endswith="Save").values_list("name", "use")
    assert dict(uses) == {"Reflex Save": "", "Will Save": "save"}


@pytest.mark.parametrize("mistake", ['"who":["alll"]', '"whom":["all"]'])
def test_the_preview_warns_of_a_mistake_in_a_prepared_thing(group, mistake):
    file = STORED.read_text()
    assert "mistakes" not in text_of(preview(group, file.encode()))
    misspelt = file.replace('"who":["all"]', mistake, 1)
    assert "mistakes in 1 of its prepared things" in add(group, misspelt.encode())


def test_the_preview_says_which_scenes_an_edited_foe_would_double(written):
    file = file_of(written)
    Character.objects.filter(pk=written.guard.pk).update(health=20)
    assert "a different version of “The vault”, and will have both" in text_of(preview(written, file))
