"""Health, defence and armour in a characters file."""

import pytest

from tests.moves import fresh, play, start_fight
from tests.open_pages import BoardPage
from tests.transfer.helpers import preview, save, text_of


def numbers(group, name):
    return group.campaign.characters.values_list("health", "defence", "armour").get(name=name)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Name,Health,Defence,Armour\nOgre,59,11,2", (59, 11, 2)),
        ("NAME;armor;defense;health\nOgre;2;11;59", (59, 11, 2)),
        ("Name,Health,Defence,Armour\nOgre,59 (7d10+21),11 (hide),", (59, 11, 0)),
    ],
)
def test_they_are_read_as_people_write_them(group, file, expected):
    save(group.gm, file)
    assert numbers(group, "Ogre") == expected


@pytest.mark.parametrize("cell", ["-1", "10000", "2d6", "7/12"])
def test_a_health_that_is_no_such_number_is_refused(group, cell):
    response = preview(group.gm, f"Name,Health\nOgre,{cell}")
    assert (response.status_code, "Health" in text_of(response)) == (422, True)


def test_a_file_without_them_leaves_them_alone(group):
    save(group.gm, "Name,Health\nMira,12")
    save(group.gm, "Name,Climb\nMira,5")
    assert numbers(group, "Mira") == (12, 0, 0)


def test_a_skill_of_that_name_keeps_its_column(group):
    skill = group.add_skill("Defense", "Agility")
    save(group.gm, "Name,Defense,Defence (fight)\nMira,3,14")
    assert (fresh(group.mira).levels[skill.pk], group.mira.defence) == (3, 14)


def test_a_download_has_them_and_none_of_a_fights_copies(group):
    save(group.gm, "Name,NPC,Health,Armour\nGuard,yes,9,1")
    start_fight(group, {group.guard: 2})
    file = group.gm.get("export_table", "characters", "csv").getvalue()
    assert (b",9,,1" in file, b"Guard 1" in file) == (True, False)
    assert "already matches" in text_of(preview(group.gm, file))


def test_the_players_order_follows_a_file_of_npcs(group, new_hub, committed):
    start_fight(group, {group.guard: 1})
    play(group.gm, "declare_rest")
    ana = BoardPage(group.ana)
    with committed():
        save(group.gm, "Name,NPC,Health\nBandit,yes,4\nGuard,yes,9")
    assert ana.changed == ["part-round-"]
