"""A file is planned before the campaign is held, so others can change it in between."""

import pytest

from campaigns.models import Character, Weapon, new_id
from campaigns.spreadsheets import services as saving
from rolls.prep.services import add_scene
from rolls.transfer import merging
from tests.group import Group
from tests.prep.making import scene
from tests.prep.test_adventures import add, file_of
from tests.transfer.helpers import confirm, preview, save


@pytest.fixture
def meanwhile(monkeypatch):
    """Make a change just before a module first holds the campaign."""

    def arrange(module, change):
        writing = module.writing

        def change_first(campaign):
            monkeypatch.setattr(module, "writing", writing)
            change()
            return writing(campaign)

        monkeypatch.setattr(module, "writing", change_first)

    return arrange


@pytest.mark.parametrize("change", [{"hero_points": 9}, {"scores": {}}])
def test_a_spreadsheet_keeps_what_changed_on_a_sheet(group, meanwhile, change):
    guard = Character.objects.filter(pk=group.guard.pk)
    guard.update(scores=dict.fromkeys(group.gm.campaign.attributes.values_list("pk", flat=True), 1))
    meanwhile(saving, lambda: guard.update(**change))
    save(group.gm, f"Name,Health,NPC\n{group.guard.name},77,yes\n")
    assert guard.values("health", *change).get() == {"health": 77, **change}


def test_a_spreadsheet_is_not_saved_over_a_newer_weapon(group, meanwhile):
    pike = Weapon.objects.create(character=group.guard, name="Pike", formula="1d6")
    file = f"Name,Weapons,NPC\n{group.guard.name},Pike 1d10,yes\n"
    meanwhile(saving, lambda: Weapon.objects.filter(pk=pike.pk).update(formula="1d12"))
    assert confirm(group.gm, file, preview(group.gm, file)).status_code == 422
    assert Weapon.objects.get(pk=pike.pk).formula == "1d12"


def test_an_adventures_scenes_go_after_one_that_was_just_added(group, meanwhile):
    scene(group, "The roof")
    other = Group("2d8")
    campaign = other.gm.campaign
    meanwhile(merging, lambda: add_scene(campaign=campaign, pk=new_id(), values={"name": "The yard"}))
    add(other, file_of(group))
    assert list(campaign.scenes.values_list("position", "name")) == [(1, "The yard"), (2, "The roof")]
