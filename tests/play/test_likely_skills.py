"""The skills that a GM's form shows first."""

import pytest

from campaigns.skills.catalog import catalog_changed
from rolls.calls.forms import SKILLS_SHOWN
from tests.moves import call, play
from tests.pages import soup


@pytest.fixture(autouse=True)
def more_skills(group):
    for name in ("Barter", "Bluff", "Jump", "Lore", "Ride", "Swim"):
        group.skills[name] = group.campaign.skills.create(name=name, primary=group.attributes["Strength"])
    catalog_changed(group.campaign)


def shown(group):
    form = soup(group.gm.get("new_call", "check"))
    return [each.text.strip() for each in form.select("#div_id_subject .chip:not([hidden])")]


def test_a_new_table_starts_with_the_usual_skills_and_no_attacks(group):
    first = shown(group)
    assert len(first) == SKILLS_SHOWN and first == sorted(first)
    assert {"Spot", "Sneak", "Climb"} <= set(first) and "Sword" not in first


def test_what_was_called_for_lately_joins_them(group):
    assert not {"Swim", "Strength"} & set(shown(group))
    call(group, "Swim")
    play(group.gm, "new_call", "check", subject=group.attributes["Strength"].pk)
    assert {"Swim", "Strength", "Spot"} <= set(shown(group)) and len(shown(group)) == SKILLS_SHOWN


def test_a_retired_skill_gives_up_its_place(group):
    call(group, "Swim")
    group.gm.post("retire_skill", group.skills["Swim"])
    assert "Swim" not in shown(group) and len(shown(group)) == SKILLS_SHOWN
