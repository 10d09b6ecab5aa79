"""Forms that were left open while something else changed."""

import pytest
from django.db import connection

from campaigns.models import Campaign, Character, Skill
from campaigns.sheets.services import delete_character
from campaigns.skills.services import delete_skill
from tests.campaigns.pages import errors, filled, fresh, text
from tests.pages import soup

SABRE = {"name": "Sabre", "kind": "melee", "formula": "1d8"}


def groups(group):
    return dict(group.campaign.skills.exclude(group="").values_list("name", "group"))


def test_an_old_form_does_not_undo_the_renaming_of_an_attribute(group):
    agility = group.attributes["Agility"]
    old = filled(group.gm.get("attribute", agility))
    group.gm.post("attribute", agility, **old | {"name": "Grace"})
    assert group.gm.post("attribute", agility, **old).status_code == 302
    asked = group.gm.post("attribute", agility, **old | {"name": "Speed"})
    assert "This became Grace" in errors(asked)["name"][0]
    assert fresh(agility).name == "Grace"
    group.gm.post("attribute", agility, **filled(asked))
    assert fresh(agility).name == "Speed"


def test_a_form_of_a_group_that_was_renamed_says_so_and_keeps_its_ticks(group):
    url = group.gm.url("skill_group") + "?name=Blades"
    old = filled(group.gm.client.get(url))
    for _ in range(2):
        assert group.gm.client.post(url, old | {"name": "Steel"}).status_code == 302
    ticks = [*old["skills"], group.skills["Brawling"].pk]
    page = group.gm.client.post(url, old | {"skills": ticks})
    assert "Blades has just been renamed" in errors(page)["__all__"][0]
    assert set(filled(page)["skills"]) == set(ticks)
    assert groups(group) == {"Sword": "Steel", "Dagger": "Steel"}


def test_a_skill_that_was_retired_meanwhile_can_still_be_given_a_level_a_weapon_and_a_group(group):
    sneak = group.skills["Sneak"]
    sheet = filled(group.ana.get("sheet", group.mira))
    group.gm.post("retire_skill", sneak)
    group.ana.post("sheet", group.mira, **sheet | {f"level-{sneak.pk}": 4})
    group.ana.post("new_weapon", group.mira, **SABRE, skill_id=sneak.pk)
    group.gm.post("skill_group", name="Quiet", skills=[sneak.pk])
    assert fresh(group.mira).levels[sneak.pk] == 4
    assert group.mira.weapons.get().skill == sneak
    assert fresh(sneak).group == "Quiet"


def test_a_new_character_keeps_what_was_typed_when_sheets_are_locked_meanwhile(group):
    form = filled(group.ana.get("new_character")) | {"name": "Wren"}
    Campaign.objects.update(sheets_locked=True)
    page = group.ana.post("new_character", **form)
    assert "locked" in errors(page)["__all__"][0]
    assert filled(page)["name"] == "Wren"


def post_just_after(interruption, person, *view, **data):
    """Let something else take the campaign's lock first, as the request is about to."""
    waiting = [interruption]

    def interrupt(execute, sql, *details):
        if sql.startswith("SAVEPOINT") and waiting:
            waiting.pop()()
        return execute(sql, *details)

    with connection.execute_wrapper(interrupt):
        response = person.post(*view, **data)
    assert not waiting
    connection.check_constraints()
    return response


def test_a_weapon_whose_skill_is_deleted_at_that_moment_asks_for_another(group):
    sword = group.skills["Sword"]

    def delete():
        delete_skill(by=group.gm.member, skill=fresh(sword))

    page = post_just_after(delete, group.ana, "new_weapon", group.mira, **SABRE, skill_id=sword.pk)
    assert "no longer there" in errors(page)["skill_id"][0]
    assert filled(page)["name"] == "Sabre"


@pytest.mark.parametrize("view", ["sheet", "new_character"])
def test_a_sheet_keeps_no_level_in_a_skill_that_is_deleted_at_that_moment(group, view):
    dagger, sneak = group.skills["Dagger"], group.skills["Sneak"]
    typed = {"name": "Wren", f"level-{dagger.pk}": 3, f"level-{sneak.pk}": 5}

    def delete():
        delete_skill(by=group.gm.member, skill=fresh(dagger))

    post_just_after(delete, group.ana, view, *[group.mira] * (view == "sheet"), **typed)
    levels = Character.objects.get(name="Wren").levels
    assert (levels.get(dagger.pk), levels[sneak.pk]) == (None, 5)


@pytest.mark.parametrize(
    "view",
    ["sheet", "new_weapon", "retire_character", "duplicate_character", "recruit_npc", "delete_character"],
)
def test_a_character_that_is_deleted_at_that_moment_is_not_found(group, view):
    def delete():
        delete_character(by=group.gm.member, character=group.guard)

    response = post_just_after(delete, group.gm, view, group.guard, **SABRE)
    # Deleting holds the campaign only after it has read the character.
    assert response.status_code == (422 if view == "delete_character" else 404)
    assert response.status_code == 404 or "Guard has just been deleted" in response.text
    assert not Character.objects.filter(is_npc=True).exists()


def test_an_archived_campaign_offers_nothing_that_it_would_refuse(group):
    group.add_skill("Swim", "Strength", retired=True)
    group.add_character("Wren", [0] * 4, {}, player=group.ana.member, retired=True)
    group.mira.weapons.create(name="Sabre")
    luck, climb = group.campaign.attributes.create(name="Luck"), Skill.objects.get(name="Climb")
    group.gm.post("archive_campaign")
    lists = ["manage", "characters", "skills", "attributes", "house_rules", "sessions", "files"]
    views = [
        *([name] for name in (*lists, "new_npc", "new_character", "new_skill", "skill_group")),
        *([name, group.guard] for name in ("character", "sheet", "sheet_notes", "delete_character")),
        *([name, climb] for name in ("skill", "delete_skill")),
        *([name, luck] for name in ("attribute", "delete_attribute")),
    ]
    visits = [(group.gm, view) for view in views] + [
        (group.ana, ["characters"]),
        (group.ana, ["sheet", group.mira]),
    ]
    offered = set()
    for person, view in visits:
        page = person.client.get(person.url(*view), follow=True)
        assert "archived" in text(page), view
        controls = soup(page).main.select(":is(button, a.btn, [type=file]):not(:disabled, .back-link)")
        offered |= {
            " ".join(each.text.split()) for each in controls if "/export/" not in each.get("href", "")
        }
    assert offered == {"Bring it back", "Delete…", "Keep it", "Your account", "Your campaigns"}
