"""A row changes only the skill or character that the GM means by it."""

import pytest
from django.core.management import CommandError

from tests.campaigns.spreadsheets.step import Step
from tests.moves import fresh
from tests.transfer.helpers import preview, run, save, text_of


def kestrels(group):
    return set(group.campaign.characters.filter(name="Kestrel").values_list("is_npc", "retired", "health"))


@pytest.fixture
def retired(group):
    return group.add_character("Kestrel", [0, 0, 0, 0], {}, retired=True, health=4)


def test_a_row_of_the_party_never_changes_an_npc(group):
    save(group.gm, "Monster,HP\nKestrel,4")
    step = Step(group.gm, "Name,Health\nKestrel,18\nWren,12", "party.csv")
    assert "join the party, beside an NPC of their name: “Kestrel”" in step.text
    step.save()
    assert kestrels(group) == {(True, False, 4), (False, False, 18)}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("The party", {(True, False, 4), (False, False, 18)}), ("NPCs", {(True, False, 18)})],
)
def test_a_file_that_names_an_npc_is_asked_about(group, answer, expected):
    save(group.gm, "Monster,HP\nKestrel,4")
    step = Step(group.gm, "Name,Health\nKestrel,18")
    assert step.asked == ["What is in this file?"]
    step.tap(answer).save()
    assert kestrels(group) == expected


@pytest.mark.parametrize(
    ("answer", "expected"), [("Bring back", (False, False, 18)), ("Leave", (False, True, 4))]
)
def test_a_retired_character_is_brought_back_or_left_alone(group, retired, answer, expected):
    step = Step(group.gm, "Name,Health\nKestrel,18\nWren,12")
    assert step.asked == ["Kestrel is retired"]
    step.tap(answer).save()
    assert kestrels(group) == {expected}


def test_a_retired_skill_is_asked_about_too(group):
    swim = group.add_skill("Swim", "Strength", retired=True)
    step = Step(group.gm, "Skill,Primary\nSwim,Strength").tap("Leave")
    assert "Nothing would change" in step.text
    step.tap("Bring back").save()
    assert not fresh(swim).retired


def test_the_command_names_the_option_for_a_retired_character(group, retired, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Health\nKestrel,18")
    with pytest.raises(CommandError, match=r"“Kestrel”.*Add --bring-back"):
        run("import_file", file, "--campaign", group.campaign.pk)
    run("import_file", file, "--campaign", group.campaign.pk, "--bring-back")
    assert kestrels(group) == {(False, False, 18)}


def test_a_name_shared_with_a_retired_character_means_the_active_one(group, retired):
    group.add_character("Kestrel", [0, 0, 0, 0], {})
    save(group.gm, "Name,Health\nKestrel,18")
    assert kestrels(group) == {(False, True, 4), (False, False, 18)}
    download = group.gm.get("export_table", "characters", "csv").getvalue()
    assert "already matches" in text_of(preview(group.gm, download))


def test_a_weapon_finds_a_skill_that_was_imported_after_it(group):
    party = "Name,Weapons\nWren,Rapier 1d8 with Fencing"
    save(group.gm, party)
    save(group.gm, "Skill,Primary\nFencing,Dexterity")
    step = Step(group.gm, party)
    assert "Rapier 1d8 melee with Fencing" in step.text
    step.save()
    rapier = group.campaign.characters.get(name="Wren").weapons.get()
    assert (rapier.skill.name, rapier.lost_skill) == ("Fencing", "")
    assert "already matches" in Step(group.gm, party).text
