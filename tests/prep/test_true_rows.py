"""What a prepared thing's row and the list of scenes say is what a tap then does."""

import pytest

from campaigns.models import Character, Weapon
from campaigns.skills.catalog import catalog_changed
from rolls.models import Call, Cue
from tests.campaigns.pages import filled
from tests.moves import board, fresh, next_round, play, start_fight, tap, text
from tests.pages import soup, words
from tests.prep.making import launch, not_launched, prepare_call, prepare_fight, rows, scene


@pytest.fixture
def vault(group):
    return scene(group, on=True)


def shows_fix(group):
    """Say whether the one row at the table shows Fix, and check that the list of scenes agrees."""
    shown = words(soup(group.gm.get("table")).select_one(".cues .launch")).startswith("Fix")
    assert ("1 to check" in text(group.gm.get("prep"))) == shown
    return shown


@pytest.mark.parametrize("mode", ["contest", "split"])
def test_a_call_that_takes_two_is_not_saved_for_one(group, vault, mode):
    form = {"subject": group.skills["Spot"].pk, "who": group.mira.pk, "all_fields": "on"}
    assert "at least two" in text(tap(group.gm, "new_cue", vault, mode, **form))
    assert not Cue.objects.exists()
    cue = prepare_call(group, vault, "Spot", group.mira, group.tam, mode=mode)
    edited = filled(group.gm.get("edit_cue", cue, mode)) | {"who": group.mira.pk}
    assert "at least two" in text(tap(group.gm, "edit_cue", cue, mode, **edited))
    launch(group, cue)


@pytest.mark.parametrize("by_name", [True, False])
def test_a_contest_that_is_left_with_one_shows_fix(group, vault, by_name):
    cue = prepare_call(group, vault, "Spot", *[group.mira, group.tam] * by_name, mode="contest")
    assert not shows_fix(group)
    group.gm.post("retire_character", group.tam)
    assert shows_fix(group) and "at least two" in not_launched(group, cue)


def test_a_contest_is_saved_for_a_party_that_is_yet_to_grow(group, vault):
    group.gm.post("retire_character", group.tam)
    prepare_call(group, vault, "Spot", mode="contest")
    assert shows_fix(group)
    group.gm.post("restore_character", group.tam)
    assert not shows_fix(group)


@pytest.mark.parametrize("by_name", [True, False])
def test_a_check_that_nobody_can_roll_shows_fix_and_is_counted(group, vault, by_name):
    cue = prepare_call(group, vault, "Pick Locks", *[group.tam] * by_name)
    assert not shows_fix(group)
    Character.objects.update(levels={})
    assert shows_fix(group) and "can't roll that" in not_launched(group, cue)


def test_a_long_list_of_scenes_counts_the_later_ones_when_they_come_into_view(group, vault, monkeypatch):
    monkeypatch.setattr("rolls.prep.panel.CHECKED_AT_ONCE", 1)
    for each in (vault, scene(group, "The roof")):
        prepare_call(group, each, "Pick Locks", group.tam)
    Character.objects.update(levels={})
    first, second = soup(group.gm.get("prep")).select(".scene-rows > li small")
    assert (words(first), words(second)) == ("Current 1 prepared · 1 to check", "1 prepared")
    address = second.select_one("[hx-get]")["hx-get"]
    assert text(group.gm.client.get(address)) == "· 1 to check"
    assert group.ana.client.get(address).status_code == 403


@pytest.mark.parametrize("unseen", ["", "on"])
def test_bringing_in_an_ambush_surprises_the_party_for_the_round(group, vault, unseen):
    ogre = group.add_character("Ogre", [0] * 4, {}, is_npc=True)
    cue = prepare_fight(group, vault, {ogre: 1}, party_conditions="surprised", unseen=unseen)
    start_fight(group, {group.guard: 1})
    launch(group, cue)
    surprised = [each.name for each in Character.objects.all() if each.conditions == ["surprised"]]
    assert surprised == ["Mira", "Tam"]
    next_round(group)
    assert fresh(group.mira).conditions == []


@pytest.mark.parametrize("view", ["retire_skill", "delete_skill"])
def test_a_check_goes_without_an_optional_skill_and_its_target(group, vault, view):
    sneak, spot = group.skills["Sneak"], group.skills["Spot"]
    choice = {"or_skill_1": sneak.pk, "or_target_1": 14, "or_skill_2": spot.pk, "or_target_2": 9}
    cue = prepare_call(group, vault, "Climb", **choice)
    group.gm.post(view, sneak)
    assert "Climb or Spot vs 11 or 9" in rows(group, vault)[0] and "Without" in rows(group, vault)[0]
    launch(group, cue)
    assert list(Call.objects.get().alternatives.values_list("skill", "target")) == [(spot.pk, 9)]


@pytest.mark.parametrize(
    ("view", "has_pike", "note"),
    [
        ("retire_skill", True, "Without Guard’s Pike (Sword is retired)."),
        ("delete_skill", True, "Without Guard’s Pike (not linked to Sword)."),
        ("retire_skill", False, "Without Guard’s Sword (retired)."),
    ],
)
def test_a_fight_names_the_attack_that_a_foe_has_lost(group, vault, view, has_pike, note):
    if has_pike:
        Weapon.objects.create(character=group.guard, name="Pike", skill=group.skills["Sword"])
    prepare_fight(group, vault, {group.guard: 2})
    assert "Without" not in board(group.gm)
    group.gm.post(view, group.skills["Sword"])
    assert note in board(group.gm) and note in rows(group, vault)[0]
    assert "1 to check" in text(group.gm.get("prep"))


def test_a_sheet_says_that_a_weapons_skill_is_retired(group):
    Weapon.objects.create(character=group.guard, name="Pike", skill=group.skills["Sword"])
    group.gm.post("retire_skill", group.skills["Sword"])
    assert "Sword is retired. No hit offers this" in text(group.gm.get("sheet", group.guard))


def test_confirmations_name_what_they_delete(group, vault):
    cue = prepare_call(group, vault, "Spot", reason='The "shaft"')
    pike = Weapon.objects.create(character=group.guard, name="Pike")
    pages = (
        group.gm.get("place_cue", cue),
        group.gm.get("weapon", group.guard, pike),
        group.gm.post("weapon", group.guard, pike, name="Unsaved", formula="1d"),
    )
    assert [soup(page).select_one("[hx-confirm]")["hx-confirm"] for page in pages] == [
        'Delete “The "shaft"” from “The vault” for good?',
        *["Delete “Pike” from Guard’s sheet? Its rolls stay in the log."] * 2,
    ]


def test_deleting_something_names_the_scenes_that_use_it(group, vault):
    luck = group.attributes["Luck"] = group.campaign.attributes.create(name="Luck")
    catalog_changed(group.campaign)
    roof, _ = scene(group, "The roof"), scene(group, "The road")
    play(group.gm, "scene_cast", vault, **{f"count-{group.guard.pk}": 3})
    prepare_fight(group, roof, {group.guard: 1})
    for subject in ("Spot", "Spot", "Luck"):
        prepare_call(group, roof, subject, group.tam)
    for view, row, scenes in (
        ("delete_character", group.guard, "2 scenes: “The vault” and “The roof”"),
        ("delete_character", group.tam, "1 scene: “The roof”"),
        ("delete_skill", group.skills["Spot"], "1 scene: “The roof”"),
        ("delete_attribute", luck, "1 scene: “The roof”"),
    ):
        assert f"its place in {scenes}" in text(group.gm.get(view, row))
    assert "scene" not in text(group.gm.get("delete_skill", group.skills["Climb"]))


def test_deleting_a_skill_names_the_scenes_whose_cast_fights_with_it(group, vault):
    Weapon.objects.create(character=group.guard, name="Pike", skill=group.skills["Sword"])
    prepare_fight(group, vault, {group.guard: 1})
    assert "1 scene: “The vault”" in text(group.gm.get("delete_skill", group.skills["Sword"]))


def test_a_player_learns_nothing_of_scenes_from_a_deletion_page(group, vault):
    prepare_call(group, vault, "Spot", group.mira)
    assert "vault" not in group.ana.get("delete_character", group.mira).text
