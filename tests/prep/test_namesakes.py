"""Adding an adventure whose NPCs, skills, attributes or scenes have the names of the campaign's own."""

import pytest

from campaigns.models import Character, Skill, Weapon
from campaigns.skills.catalog import catalog_changed
from rolls.play.visit import Visit
from tests.group import Group
from tests.moves import fresh
from tests.prep.making import launch, prepare_call, prepare_fight, scene
from tests.prep.test_adventures import add, file_of, preview
from tests.transfer.helpers import text_of


@pytest.fixture
def other(db):
    return Group("2d8")


def add_once(group, file):
    """Add the file, and check that adding it again would add nothing. Return the first preview."""
    shown = add(group, file)
    assert "already has all" in text_of(preview(group, file))
    return shown


def total(group, name, skill):
    visit = Visit(fresh(group.gm.member))
    return visit.total(group.campaign.characters.get(name=name), group.campaign.skills.get(name=skill))


def change_skill(group, name, **values):
    Skill.objects.filter(pk=group.skills[name].pk).update(**values)
    catalog_changed(group.campaign)


@pytest.mark.parametrize("twin_health", [0, 9])
def test_guard_and_guard_2_stay_two_beside_another_guard(group, other, twin_health):
    levels = {"Spot": 2, "Sword": 3}
    twin = group.add_character("Guard 2", [1, 0, 0, 0], levels, is_npc=True, health=twin_health)
    prepare_fight(group, scene(group), {group.guard: 3, twin: 1})
    Character.objects.filter(pk=other.guard.pk).update(health=30)
    assert "so the adventure's is Guard 3." in add_once(other, file_of(group))
    added = other.campaign.scenes.get()
    cast = {Character.objects.get(pk=pk).name: count for pk, count in added.cast.items()}
    assert cast == {"Guard 3": 3, "Guard 2": 1}
    launch(other, added.cues.get())
    assert other.campaign.places.filter(character__is_npc=True).count() == 4


def test_two_npcs_never_share_one_that_the_campaign_has(group, other):
    for each in (group, other):
        twin = each.add_character("Guard 2", [1, 0, 0, 0], {"Spot": 2, "Sword": 3}, is_npc=True)
        if each is group:
            prepare_fight(group, scene(group), {group.guard: 2, twin: 2})
    Character.objects.filter(pk=other.guard.pk).update(health=30)
    add_once(other, file_of(group))
    launch(other, other.campaign.scenes.get().cues.get())
    assert other.campaign.places.filter(character__is_npc=True).count() == 4


def test_a_scene_that_comes_twice_is_there_twice(group, other):
    for each in (group, group, other):
        scene(each, "A night's rest")
    add_once(other, file_of(group))
    assert other.campaign.scenes.count() == 2


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
@pytest.mark.parametrize(("strength", "agility"), [(4, 0), (4, 6)])
def test_an_npc_keeps_its_total_in_a_skill_that_is_on_another_attribute(db, ruleset, strength, agility):
    author, reader = Group(ruleset), Group(ruleset)
    author.add_skill("Bite", "Strength", use="attack")
    ours = reader.add_skill("Bite", "Agility", use="attack")
    author.add_character("Wolf", [strength, agility, 0, 0], {"Bite": 3}, is_npc=True)
    shown = add_once(reader, file_of(author))
    assert total(reader, "Wolf", "Bite") == total(author, "Wolf", "Bite") == 7
    assert "The adventure's Bite is on Strength, and yours is on Agility." in shown
    assert f"Wolf keeps +7 in Bite, with level {7 - agility} in place of 3." in shown
    assert fresh(ours).primary.name == "Agility"


@pytest.mark.parametrize("attribute", ["Strength", "Agility"])
def test_an_npc_keeps_a_printed_total_that_is_below_its_attribute(db, attribute):
    author, reader = Group("d20"), Group("d20")
    bite = author.add_skill("Bite", "Strength", use="attack")
    reader.add_skill("Bite", attribute, use="attack")
    author.add_character("Wolf", [4, 1, 0, 0], {"Bite": 1}, is_npc=True, offsets={bite.pk: -3})
    reader.add_character("Wolf", [4, 1, 0, 0], {"Bite": 1}, is_npc=True)
    add_once(reader, file_of(author))
    assert total(reader, "Wolf 2", "Bite") == 2


def test_a_secondary_attribute_counts_toward_the_total_that_is_kept(group, other):
    group.add_character("Ape", [4, 1, 0, 0], {"Climb": 2}, is_npc=True)
    change_skill(other, "Climb", secondary=None)
    add_once(other, file_of(group))
    assert total(other, "Ape", "Climb") == 5


@pytest.mark.parametrize(
    ("level", "use", "note"),
    [
        (1, "level", "Wolf's Bite goes from +1 to +5."),
        (0, "weapon", "Wolf's Bite goes from +0 to +4."),
        (0, "call", "Wolf's Bite goes from +0 to +4."),
    ],
)
def test_a_total_that_no_level_can_keep_is_named_before_saving(group, other, level, use, note):
    bite = group.add_skill("Bite", "Strength")
    other.add_skill("Bite", "Agility")
    wolf = group.add_character("Wolf", [0, 4, 0, 0], {"Bite": level}, is_npc=True)
    group.add_character("Hare", [0, 4, 0, 0], {}, is_npc=True)
    if use == "weapon":
        Weapon.objects.create(character=wolf, name="Fangs", skill=bite)
    if use == "call":
        prepare_call(group, scene(group), "Bite", wolf)
    shown = add_once(other, file_of(group))
    assert note in shown and "Hare's" not in shown
    assert total(other, "Wolf", "Bite") == 4 + level


@pytest.mark.parametrize(
    ("values", "note"),
    [
        ({"needs_training": False}, "Sword needs training, and yours needs no training."),
        ({"use": ""}, "Sword is an attack, and yours is no attack."),
    ],
)
def test_other_differences_in_a_skill_are_named(group, other, values, note):
    scene(group)
    change_skill(other, "Sword", **values)
    assert note in add_once(other, file_of(group))


def test_two_attributes_never_become_one(group, other):
    group.campaign.attributes.filter(name="Strength").update(name="Might")
    group.campaign.attributes.filter(name="Agility").update(name="Strength")
    group.add_character("Ape", [4, 1, 0, 0], {"Climb": 2}, is_npc=True)
    other.gm.post("delete_skill", other.skills["Climb"])
    assert "so the adventure's is Strength 2." in add_once(other, file_of(group))
    scores = other.campaign.characters.get(name="Ape").scores
    assert {each.name: scores[each.pk] for each in other.campaign.attributes.filter(pk__in=scores)} == {
        "Strength": 4,
        "Strength 2": 1,
    }
    assert total(other, "Ape", "Climb") == 5


def test_a_new_skill_joins_a_group_under_the_campaigns_spelling(group, other):
    group.add_skill("Sabre", "Dexterity", group="blades")
    group.add_character("Hussar", [0] * 4, {"Sabre": 1}, is_npc=True)
    add_once(other, file_of(group))
    assert other.campaign.skills.get(name="Sabre").group == "Blades"
