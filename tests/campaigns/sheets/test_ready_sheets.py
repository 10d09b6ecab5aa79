"""The ready-made characters and foes, and how they fit a campaign whose skills have changed."""

from fractions import Fraction

import pytest

from campaigns.models import Attribute, Skill, new_id
from campaigns.sheets.points import points_of
from campaigns.sheets.ready import build, make_from, ready_sheets
from campaigns.skills.catalog import catalog_changed, catalog_of
from campaigns.support.formulas import stored_formula
from campaigns.support.refusal import Refusal
from rolls.play.odds import odds
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from tests.house_rules import play_with
from tests.starter_groups import STARTS, StarterGroup

pytestmark = pytest.mark.django_db
EASY = 9
SOCIAL = ("Barter", "Bluff", "Diplomacy", "Intimidate", "Persuade")


def party_of(group):
    """Make every ready character that is offered."""
    return [
        make_from(group.gm.member, each, pk=new_id()) for each in ready_sheets(group.campaign, npcs=False)
    ]


def offered(group):
    return {sheet.name for sheet in ready_sheets(group.campaign, npcs=False)}


def change(group, model, called, **fields):
    model.objects.filter(campaign=group.campaign, name=called).update(**fields)
    catalog_changed(group.campaign)


def assert_even(group, party):
    for character in party:
        points = points_of(group.campaign, character)
        assert points.attributes.spent == points.attributes.allowed, character
        assert points.skills.spent == points.skills.allowed, character


def assert_able_at_easy(group, party):
    visit = Visit(group.gm.member)
    skills = {skill.name: visit.subject(skill.pk) for skill in catalog_of(group.campaign).active_skills}
    for character in party:
        chances = {name: odds(visit, character, Terms(skill, EASY)).chance for name, skill in skills.items()}
        promised = [chances[name] for name in ("Spot", "Listen", "Search", "Climb")]
        promised.append(max(chances.get(name, 0) for name in SOCIAL))
        assert min(promised) >= Fraction(2, 5), character


@pytest.mark.parametrize("start", STARTS)
def test_six_whole_characters_spend_exactly_the_guide(start):
    group = StarterGroup(start)
    party, attributes = party_of(group), list(group.campaign.attributes.all())
    assert len(party) == 6
    assert_even(group, party)
    effects = set()
    for character in party:
        character.full_clean()
        assert all((character.notes, character.health, character.defence, character.weapons.exists()))
        assert bool(character.hero_points) == group.campaign.starter.has.hero_points
        for weapon in character.weapons.all():
            effects.add(weapon.effect)
            assert weapon.formula == stored_formula(weapon.formula, attributes)
            assert bool(weapon.save_subject) == (weapon.effect == "save")
            if weapon.effect == "attack":
                assert weapon.skill.is_attack
                assert character.levels[weapon.skill_id]
    assert effects == {"attack", "heal", "save"}


@pytest.mark.parametrize("house_rules", [{}, {"secondary": "full", "automatics": False}])
def test_in_2d8_each_has_a_fair_chance_at_the_commonest_checks(house_rules):
    group = play_with(StarterGroup("2d8"), **house_rules)
    assert_able_at_easy(group, party_of(group))


def test_renamed_attributes_are_followed():
    group = StarterGroup("2d8")
    for old, new in (("Strength", "Might"), ("Agility", "Grace"), ("Charisma", "Charm")):
        change(group, Attribute, old, name=new)
    party = party_of(group)
    assert len(party) == 6
    assert_even(group, party)
    assert_able_at_easy(group, party)
    assert party[0].weapons.get().formula == "1d8+Might"


def test_added_skills_change_nothing():
    group = StarterGroup("fifth-edition")
    before, wisdom = offered(group), group.campaign.attributes.get(name="Wisdom")
    for name in ("Thievery", "Will Save", "Reflex Save", "Sailing"):
        Skill.objects.create(campaign=group.campaign, name=name, primary=wisdom)
    catalog_changed(group.campaign)
    assert offered(group) == before


@pytest.mark.parametrize("how", ["renamed", "retired", "deleted", "primary", "secondary"])
@pytest.mark.parametrize(("skill", "staying"), [("Pick Locks", 5), ("Spot", 0)])
def test_a_character_stays_away_once_a_skill_of_theirs_has_changed(how, skill, staying):
    group = StarterGroup("2d8")
    charisma = group.campaign.attributes.get(name="Charisma")
    if how == "deleted":
        group.campaign.skills.filter(name=skill).delete()
    changes = {"renamed": {"name": "Notice"}, "retired": {"retired": True}}
    change(group, Skill, skill, **changes.get(how, {how: charisma} if how != "deleted" else {}))
    party = party_of(group)
    assert len(party) == staying
    assert_even(group, party)
    assert_able_at_easy(group, party)


def test_a_campaign_with_skills_of_its_own_is_offered_nobody(d20_group):
    assert not offered(d20_group)


def test_a_sheet_that_has_stopped_fitting_is_refused():
    group = StarterGroup("2d8")
    sheet = ready_sheets(group.campaign, npcs=False)[0]
    change(group, Skill, "Spot", retired=True)
    with pytest.raises(Refusal, match="no longer fits"):
        make_from(group.gm.member, sheet, pk=new_id())


def test_a_ready_foe_is_built_with_no_query_and_becomes_an_npc_once(django_assert_num_queries):
    group = StarterGroup("2d8")
    sheet, pk = ready_sheets(group.campaign, npcs=True)[0], new_id()
    with django_assert_num_queries(0):
        build(group.campaign, sheet, pk=pk)
    foe = make_from(group.gm.member, sheet, pk=pk)
    assert make_from(group.gm.member, sheet, pk=pk) == foe
    assert (foe.is_npc, foe.name, foe.description) == (True, sheet.name, sheet.about)
    assert {weapon.name for weapon in foe.weapons.all()} == {weapon.name for weapon in sheet.weapons}
