"""Weapons in campaign and adventure files."""

import json
from io import BytesIO

import pytest

from campaigns.models import Weapon
from campaigns.skills.catalog import catalog_changed
from campaigns.support.problems import BadFile
from rolls.transfer.reading import read_campaign
from rolls.transfer.schema import SECTIONS
from tests.group import Group
from tests.prep.making import scene
from tests.prep.test_adventures import add, file_of, preview
from tests.transfer.helpers import text_of


def test_an_adventures_weapons_take_the_campaigns_attributes_and_skills(group):
    other = Group("2d8")
    other.campaign.attributes.filter(name="Strength").update(name="Raw might")
    luck, will = (group.campaign.attributes.create(name=name) for name in ("Luck", "Will"))
    resolve = group.add_skill("Resolve", "Agility")
    for campaign in (group.campaign, other.campaign):
        catalog_changed(campaign)
    group.guard.weapons.create(
        name="Curse", formula=f"1d6+Strength+{luck}", effect="save", save_attribute=will
    )
    group.guard.weapons.create(name="Dread", formula="", effect="save", save_skill=resolve)
    scene(group)
    file = file_of(group)
    add(other, file)
    curse, dread = Weapon.objects.filter(character__campaign=other.campaign)
    assert curse.formula == "1d6+[Raw might]+Luck"
    assert other.campaign.attributes.filter(name="Luck").exists()
    assert curse.save_attribute == other.campaign.attributes.get(name="Will")
    assert dread.save_skill == other.campaign.skills.get(name="Resolve")
    assert "already has all" in text_of(preview(other, file))


def read_with(group, version, **values):
    """Read the group's adventure, in which the one weapon has these values."""
    group.guard.weapons.create(name="Pike")
    contents = json.loads(file_of(group))
    [weapon] = contents["weapons"]
    del weapon["formula"]
    changed = contents | {"version": version, "weapons": [weapon | values]}
    return read_campaign(BytesIO(json.dumps(changed).encode()))


def test_an_older_files_numbers_become_a_formula(group):
    document = read_with(group, 2, count=4, sides=66, keep=3, bonus=-2)
    [section] = [each for each in SECTIONS if each.model is Weapon]
    assert [batch["formula"] for batch in document.batches(section)] == [["4d66kh3-2"]]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"formula": "1d6*2"}, "Can’t read"),
        ({"formula": "1d6+Luck"}, "no attribute called “Luck”"),
        ({"formula": "", "effect": "heal"}, "needs a formula"),
    ],
)
def test_a_weapon_that_cannot_be_rolled_is_refused(group, values, reason):
    with pytest.raises(BadFile, match=f"“weapons”, row 1: .*{reason}"):
        read_with(group, 3, **values)
