"""What depends on a skill that is retired or deleted."""

import pytest

from tests.campaigns.pages import errors, filled, fresh, text
from tests.transfer.helpers import preview, save, text_of


def challenge(group, *skills, state="pending", **settings):
    made = group.campaign.challenges.create(name="The cliff", state=state, **settings)
    for name in skills:
        made.approaches.create(skill=group.skills[name], target=11)
    return made


@pytest.fixture
def fireball(group):
    """A spell whose skill has been deleted."""
    magic = group.add_skill("Fire Magic", "Intelligence", use="attack")
    spell = group.mira.weapons.create(name="Fireball", skill=magic, kind="spell")
    group.gm.post("delete_skill", magic)
    return spell


def offered_by(group, weapon):
    return {skill.name for skill in group.skills.values() if fresh(weapon).is_used_with(skill)}


def test_a_weapon_whose_skill_is_deleted_stays_but_no_hit_offers_it(group, fireball):
    assert offered_by(group, fireball) == set()
    assert "Not linked to Fire Magic" in text(group.ana.get("sheet", group.mira))
    form = filled(group.ana.get("weapon", group.mira, fireball))
    group.ana.post("weapon", group.mira, fireball, **form | {"formula": "1d6+2"})
    assert (fresh(fireball).formula, offered_by(group, fireball)) == ("1d6+2", set())


@pytest.mark.parametrize(
    ("skill", "offered"), [("Spot", {"Spot"}), ("", {"Brawling", "Sword", "Dagger", "Fire Magic"})]
)
def test_such_a_weapon_can_be_given_another_skill_or_any_attack(group, fireball, skill, offered):
    form = filled(group.ana.get("weapon", group.mira, fireball))
    group.ana.post("weapon", group.mira, fireball, **form | {"skill_id": skill and group.skills[skill].pk})
    assert offered_by(group, fireball) == offered
    assert "Not linked" not in text(group.ana.get("sheet", group.mira))


@pytest.mark.parametrize(
    ("skills", "no_repeat", "lack"), [(["Climb"], False, "no skill"), (["Climb", "Spot"], True, "one skill")]
)
def test_a_skill_that_a_challenge_needs_stays(group, skills, no_repeat, lack):
    challenge(group, "Sneak", *skills, state="pending", no_repeat=no_repeat)
    group.gm.post("retire_skill", group.skills["Sneak"])
    climb, reason = group.skills["Climb"], f"“The cliff” would be left with {lack}"
    assert reason in text(group.gm.client.post(group.gm.url("retire_skill", climb), follow=True))
    assert reason in errors(group.gm.post("delete_skill", climb))["__all__"][0]
    assert reason in text_of(preview(group.gm, "Skill,Primary,Retired\nClimb,Agility,yes"))
    for view in ("skill", "delete_skill"):
        page = text(group.gm.get(view, climb))
        assert reason in page and "Delete…" not in page and "Delete for good" not in page
    assert (fresh(climb).retired, fresh(group.skills["Sneak"]).retired) == (False, True)


def test_a_spreadsheet_is_judged_by_all_that_it_retires_and_brings_back(group):
    challenge(group, "Climb", "Sneak")
    rows = "Skill,Primary,Retired\nClimb,Agility,{}\nSneak,Agility,{}"
    assert "would be left with no skill" in text_of(preview(group.gm, rows.format("yes", "yes")))
    save(group.gm, rows.format("yes", "no"))
    save(group.gm, rows.format("no", "yes"))
    assert group.campaign.skills.get(retired=True).name == "Sneak"


@pytest.mark.parametrize("state", ["won", "lost", "closed"])
def test_a_challenge_that_is_over_holds_no_skill_back(group, state):
    challenge(group, "Climb", state=state)
    assert group.gm.post("delete_skill", group.skills["Climb"]).status_code == 302
