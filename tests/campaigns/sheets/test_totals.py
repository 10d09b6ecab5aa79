"""A printed total is what the sheet and the roll come to."""

from urllib.parse import urlencode

import pytest

from campaigns.models import Character, Weapon, new_id
from campaigns.sheets import services, totals
from campaigns.skills.services import delete_skill
from campaigns.support.refusal import Refusal
from rolls.fights.state import arms_of
from rolls.play.visit import Visit
from tests.campaigns.pages import filled
from tests.moves import fresh, modifiers, roll, start_fight
from tests.transfer.helpers import exported, send_campaign


@pytest.fixture
def clumsy_guard(d20_group):
    """The guard has Strength +1, and Brawling at a total of -2."""
    totals.set_total(d20_group.guard, d20_group.skills["Brawling"], -2)
    d20_group.guard.save()
    return d20_group.guard


def test_a_score_becomes_its_modifier():
    assert [totals.modifier_of(score) for score in (1, 9, 10, 11, 14, 30)] == [-5, -1, 0, 0, 2, 10]


@pytest.mark.parametrize("house", [{}, {"unskilled": 0}])
def test_a_skill_comes_to_its_total_above_at_and_below_the_attribute(d20_group, house):
    d20_group.gm.member.campaign.house_rules = house
    mira, dagger = d20_group.mira, d20_group.skills["Dagger"]
    assert totals.total_of(mira, dagger) is None
    for total in (-99, 0, 2, 3, 4, 99, 5):
        totals.set_total(mira, dagger, total)
        assert Visit(d20_group.gm.member).total(mira, dagger) == totals.total_of(mira, dagger) == total
    assert (mira.levels[dagger.pk], mira.offsets) == (2, {})


def test_weapons_of_one_skill_each_keep_their_total(d20_group, django_assert_num_queries):
    tam, wanted = d20_group.tam, {"Knife": 5, "Dirk": 6, "Spoon": -1}
    weapons = [Weapon(character=tam, name=name, skill=d20_group.skills["Dagger"]) for name in wanted]
    with django_assert_num_queries(0):
        for weapon in weapons * 2:
            totals.set_attack_total(tam, weapon, wanted[weapon.name])
        assert {each.name: totals.attack_total_of(tam, each) for each in weapons} == wanted
    Weapon.objects.bulk_create(weapons)
    assert {arm.name: arm.total for arm in arms_of(Visit(d20_group.gm.member), tam)} == wanted


def test_an_attack_total_needs_a_skill(d20_group):
    with pytest.raises(Refusal, match="Pick the skill"):
        totals.set_attack_total(d20_group.tam, Weapon(name="Knife"), 5)


def test_the_card_shows_what_was_taken_off(d20_group, clumsy_guard):
    entry = roll(d20_group, d20_group.gm, clumsy_guard, "Brawling")
    assert modifiers(entry) == {"Brawling level": 1, "Strength": 1, "To match the printed total": -4}


def test_copies_keep_the_total(d20_group, clumsy_guard):
    services.duplicate_character(by=d20_group.gm.member, character=clumsy_guard, pk=new_id())
    start_fight(d20_group, {clumsy_guard: 2})
    send_campaign(d20_group.gm, exported(d20_group.campaign))
    guards = Character.objects.filter(name__startswith="Guard")
    found = [totals.total_of(each, each.campaign.skills.get(name="Brawling")) for each in guards]
    assert len({each.campaign_id for each in guards}) == 2
    assert any(each.is_copy for each in guards)
    assert set(found) == {-2}


def test_deleting_the_skill_deletes_its_offset(d20_group, clumsy_guard):
    delete_skill(by=d20_group.gm.member, skill=d20_group.skills["Brawling"])
    assert fresh(clumsy_guard).offsets == {}


def test_untraining_a_skill_drops_its_offset(d20_group, clumsy_guard):
    form = filled(d20_group.gm.get("sheet", clumsy_guard))
    d20_group.gm.post("sheet", clumsy_guard, **form | {f"level-{d20_group.skills['Brawling'].pk}": 0})
    assert fresh(clumsy_guard).offsets == {}


def add_dirk(group, sheet):
    dirk = {"name": "Dirk", "skill_id": group.skills["Dagger"].pk, "total": 5, "sheet": urlencode(sheet)}
    return group.gm.post("new_weapon", group.guard, **dirk)


def test_a_weapons_total_saves_only_the_numbers_that_it_counts_from(d20_group):
    guard, dagger = d20_group.guard, d20_group.skills["Dagger"]
    sheet = filled(d20_group.gm.get("sheet", guard))
    add_dirk(d20_group, sheet | {f"score-{dagger.primary_id}": 7, "name": "", "health": 77})
    saved = fresh(guard)
    assert totals.attack_total_of(saved, saved.weapons.get(name="Dirk")) == 5
    assert (saved.scores[dagger.primary_id], saved.name, saved.health) == (7, guard.name, guard.health)


def test_a_total_from_an_outdated_or_wrong_form_saves_nothing(d20_group):
    guard, level = d20_group.guard, f"level-{d20_group.skills['Dagger'].pk}"
    sheet = filled(d20_group.gm.get("sheet", guard))
    assert "is not allowed" in add_dirk(d20_group, sheet | {level: "x"}).text
    d20_group.gm.post("sheet", guard, **sheet | {level: 9})
    assert "changed while this page was open" in add_dirk(d20_group, sheet).text
    assert not guard.weapons.filter(name="Dirk").exists()
