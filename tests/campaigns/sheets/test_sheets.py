import pytest

from campaigns.models import Campaign, Character
from tests.campaigns.pages import errors, filled, fresh, text
from tests.pages import soup
from tests.transfer.helpers import save


def level(group, name):
    return f"level-{group.skills[name].pk}"


def score(group, name):
    return f"score-{group.attributes[name].pk}"


def edit(person, character, changes, page=None):
    return person.post("sheet", character, **filled(page or person.get("sheet", character)) | changes)


def lock(group):
    Campaign.objects.filter(pk=group.campaign.pk).update(sheets_locked=True)


def test_a_player_edits_their_sheet_and_the_table_hears_what_changed(group, heard):
    changes = {
        score(group, "Strength"): -2,
        level(group, "Climb"): 3,
        level(group, "Spot"): "",
    }
    assert edit(group.ana, group.mira, changes).status_code == 302
    mira = fresh(group.mira)
    assert (mira.hero_points, mira.scores[group.attributes["Strength"].pk]) == (2, -2)
    assert mira.levels[group.skills["Climb"].pk] == 3
    assert group.skills["Spot"].pk not in mira.levels
    lines = ["Strength -1 → -2", "Climb 2 → 3", "Spot 1 → 0"]
    assert heard.sheets == [("Mira", lines), (None, [])]


def test_saving_an_untouched_sheet_changes_nothing(group, heard):
    for person in (group.ana, group.gm):
        assert edit(person, group.mira, {}).status_code == 302
    assert heard.sheets == []


def test_a_stale_form_keeps_what_changed_meanwhile(group):
    opened = group.ana.get("sheet", group.mira)
    swim = group.add_skill("Swim", "Strength")
    edit(group.gm, group.mira, {level(group, "Spot"): 6, level(group, "Swim"): 2, "name": "Mira Vale"})
    Character.objects.filter(pk=group.mira.pk).update(hero_points=1, conditions=["stunned"])
    assert edit(group.ana, group.mira, {level(group, "Climb"): 3}, opened).status_code == 302
    mira = fresh(group.mira)
    assert (mira.name, mira.hero_points, mira.conditions) == ("Mira Vale", 1, ["stunned"])
    assert [mira.levels[skill.pk] for skill in (group.skills["Climb"], group.skills["Spot"], swim)] == [
        3,
        6,
        2,
    ]


def test_two_changes_to_one_field_ask_before_replacing(group):
    opened = group.gm.get("sheet", group.mira)
    Character.objects.filter(pk=group.mira.pk).update(hero_points=0)
    asked = edit(group.gm, group.mira, {"hero_points": 3, level(group, "Climb"): 5}, opened)
    assert "This became 0 while you were editing" in errors(asked)["hero_points"][0]
    assert fresh(group.mira).hero_points == 0
    assert edit(group.gm, group.mira, {}, asked).status_code == 302
    mira = fresh(group.mira)
    assert (mira.hero_points, mira.levels[group.skills["Climb"].pk]) == (3, 5)


@pytest.mark.parametrize("typed", ["-1", "100", "1.5", "two", '"><b>'])
def test_a_bad_number_is_marked_and_keeps_what_was_typed(group, typed):
    climb = level(group, "Climb")
    page = edit(group.ana, group.mira, {climb: typed, "name": "Myra"})
    assert list(errors(page)) == [climb]
    assert soup(page).find(id=f"{climb}-error").text
    assert (filled(page)[climb], filled(page)["name"]) == (typed, "Myra")
    assert fresh(group.mira).name == "Mira"


def test_a_retired_skills_level_survives_edits(group):
    group.gm.post("retire_skill", group.skills["Climb"])
    assert level(group, "Climb") not in filled(group.ana.get("sheet", group.mira))
    edit(group.ana, group.mira, {level(group, "Spot"): 2})
    group.gm.post("restore_skill", group.skills["Climb"])
    assert filled(group.ana.get("sheet", group.mira))[level(group, "Climb")] == "2"


def test_a_player_sees_only_their_own_sheets_and_no_sign_of_npcs(group):
    assert group.ana.get("sheet", group.tam).status_code == 403
    assert group.ana.get("sheet", group.guard).status_code == 404
    group.add_character("Wren", [0] * 4, {})
    for name in ("characters", "choose_character", "new_character"):
        page = group.ana.get(name).text
        assert "Guard" not in page and "NPC" not in page and group.guard.pk not in page


def test_names_clash_among_pcs_and_among_npcs_but_not_between_them(group):
    assert list(errors(group.ana.post("new_character", name="TAM"))) == ["name"]
    assert list(errors(edit(group.ana, group.mira, {"name": "tam"}))) == ["name"]
    assert list(errors(group.gm.post("new_npc", name="guard"))) == ["name"]
    assert group.ana.post("new_character", name="Guard").status_code == 302


def test_only_the_gm_hands_a_character_over(group, other, heard):
    edit(group.ana, group.mira, {"player_id": group.ben.member.pk})
    assert fresh(group.mira).player == group.ana.member
    assert list(errors(edit(group.gm, group.mira, {"player_id": other.ben.member.pk}))) == ["player_id"]
    edit(group.gm, group.mira, {"player_id": group.ben.member.pk})
    assert group.ben.member.characters.count() == 2
    assert group.ana.get("sheet", group.mira).status_code == 403
    assert heard.sheets == [("Mira", ["Handed to Ben"]), (None, [])]


def test_locked_sheets_are_read_only_to_players(group):
    wren = group.add_character("Wren", [0] * 4, {})
    lock(group)
    assert soup(group.ana.get("sheet", group.mira)).select_one("fieldset[disabled]")
    assert "locked" in errors(edit(group.ana, group.mira, {level(group, "Climb"): 9}))["__all__"][0]
    assert fresh(group.mira).levels == group.mira.levels
    assert group.ana.post("new_weapon", group.mira).status_code == 403
    group.ana.post("retire_character", group.mira)
    group.ana.post("new_character", name="Second")
    group.ana.post("claim_character", wren)
    assert list(group.ana.member.characters.filter(retired=False)) == [group.mira]
    edit(group.gm, group.mira, {"hero_points": 9})
    assert fresh(group.mira).hero_points == 9


def test_a_first_character_can_be_made_while_sheets_are_locked(group):
    lock(group)
    group.gm.post("retire_character", group.mira)
    group.ana.post("new_character", name="Wren", **{level(group, "Climb"): 2})
    assert group.ana.member.characters.get(retired=False).levels == {group.skills["Climb"].pk: 2}


def test_a_sheet_has_only_what_its_ruleset_has(d20_group):
    page = d20_group.ana.get("sheet", d20_group.mira)
    assert "Hero" not in text(page)
    assert "thrusts" not in text(d20_group.ana.get("new_weapon", d20_group.mira))
    assert set(filled(d20_group.gm.get("skill", d20_group.skills["Climb"]))) == {
        "description",
        "csrfmiddlewaretoken",
        "key",
        "seen",
        "name",
        "primary_id",
        "use",
    }


def test_an_npc_is_duplicated_in_a_tap_and_players_tables_hear_nothing(group, heard):
    group.guard.weapons.create(name="Spear", formula="1d8")
    group.gm.post("duplicate_character", group.guard)
    group.gm.post("duplicate_character", Character.objects.get(name="Guard 2"))
    copy = Character.objects.get(name="Guard 3")
    assert copy.is_npc and copy.levels == group.guard.levels
    assert [row.weapons.get().formula for row in (copy, group.guard)] == ["1d8", "1d8"]
    group.gm.post("retire_character", copy)
    group.gm.post("delete_character", copy)
    assert [name for name, _ in heard.sheets] == ["Guard 2", "Guard 3", "Guard 3", "Guard 3"]


def test_an_npc_joins_the_party_once_with_its_sheet_and_weapons(group):
    group.guard.weapons.create(name="Spear", formula="1d8")
    group.gm.post("condition", group.guard, "slowed")
    for _ in range(2):
        group.gm.post("recruit_npc", group.guard)
    joined = Character.objects.get(name="Guard", is_npc=False)
    assert (joined.levels, joined.conditions) == (group.guard.levels, ["slowed"])
    assert (joined.weapons.get().formula, fresh(group.guard).retired) == ("1d8", True)
    assert "Play Guard" in text(group.ana.get("choose_character"))


def test_an_npc_named_like_one_of_the_party_stays_as_it_is(group):
    double = group.add_character("MIRA", [0] * 4, {}, is_npc=True)
    page = group.gm.client.post(group.gm.url("recruit_npc", double), follow=True)
    assert "There is already a character called Mira" in text(page)
    assert not fresh(double).retired


def test_retiring_a_character_can_be_undone(group):
    group.ana.post("retire_character", group.mira)
    assert "Retired (1)" in text(group.ana.get("characters"))
    group.ana.post("restore_character", group.mira)
    assert not fresh(group.mira).retired


def test_a_player_sets_hero_points_only_when_making_the_character(group):
    group.ana.post("new_character", name="Wren", hero_points=3)
    wren = Character.objects.get(name="Wren")
    page = group.ana.get("sheet", wren)
    assert "Hero points 3" in text(page) and "hero_points" not in filled(page)
    edit(group.ana, wren, {"hero_points": 9, "name": "Robin"})
    assert (fresh(wren).hero_points, fresh(wren).name) == (3, "Robin")
    assert "Only the GM can change hero points" in text(group.ana.get("characters"))


@pytest.mark.parametrize("retirers", ["gm", "gm ana", "ana gm"])
def test_a_player_cannot_bring_back_whom_the_gm_retired(group, retirers):
    for person in retirers.split():
        getattr(group, person).post("retire_character", group.mira)
    for view in (["characters"], ["sheet", group.mira]):
        assert "Bring back" not in text(group.ana.get(*view))
    group.ana.post("restore_character", group.mira)
    assert fresh(group.mira).retired
    group.gm.post("restore_character", group.mira)
    assert not fresh(group.mira).retired


def test_retiring_by_spreadsheet_is_the_gms(group):
    group.ana.post("retire_character", group.mira)
    for retired in ("no", "yes"):
        save(group.gm, f"Name,Retired\nMira,{retired}")
    group.ana.post("restore_character", group.mira)
    assert fresh(group.mira).retired


def test_a_picked_character_is_given_back_once_even_under_a_lock(group):
    wren = group.add_character("Wren", [0] * 4, {})
    group.mira.delete()
    lock(group)
    group.ana.post("claim_character", wren)
    assert "Give back" in text(group.ana.get("character", wren))
    for _ in range(2):
        assert group.ana.post("give_back_character", wren).url == group.ana.url("choose_character")
    assert "Play Wren" in text(group.ana.get("choose_character"))
    assert group.campaign.entries.get(what="gave back Wren").seat == group.ana.member


def test_only_a_character_that_its_player_picked_can_be_given_back(group):
    handed, retired = (group.add_character(name, [0] * 4, {}) for name in ("Wren", "Robin"))
    group.ben.post("claim_character", handed)
    edit(group.gm, handed, {"player_id": group.ana.member.pk})
    group.ana.post("claim_character", retired)
    group.gm.post("retire_character", retired)
    for character in (group.mira, handed, retired):
        assert "Give back" not in text(group.ana.get("character", character))
        group.ana.post("give_back_character", character)
        assert group.ben.post("give_back_character", character).status_code == 403
        assert fresh(character).player == group.ana.member


def test_the_character_limit_does_not_count_npcs_against_a_player(group, monkeypatch):
    monkeypatch.setattr("campaigns.sheets.services.MAX_CHARACTERS", 3)
    assert "limit is 3 characters" in text(group.gm.post("new_npc", name="Troll"))
    assert group.ana.post("new_character", name="Wren").status_code == 302


def test_weapons_are_added_changed_and_deleted(group, other, heard):
    sabre = {"name": "Sabre", "skill_id": group.skills["Sword"].pk, "kind": "melee", "formula": "3d6k2"}
    for mistake in ({"formula": "3d6kh4"}, {"formula": "1d6+Luck"}, {"skill_id": other.skills["Sword"].pk}):
        assert list(errors(group.ana.post("new_weapon", group.mira, **sabre | mistake))) == list(mistake)
    added = group.ana.post("new_weapon", group.mira, **sabre)
    assert "3d6kh2" in text(added) and added["HX-Retarget"] == "#weapons"
    weapon = group.mira.weapons.get()
    group.ben.post("delete_weapon", group.tam, weapon)
    assert group.mira.weapons.exists()
    form = filled(group.ana.get("weapon", group.mira, weapon))
    group.ana.post("weapon", group.mira, weapon, **form | {"formula": "3d6 + 1"})
    group.ana.post("delete_weapon", group.mira, weapon)
    assert not group.mira.weapons.exists()
    assert [changes for _, changes in heard.sheets] == [
        ["Added Sabre (3d6kh2 melee, Sword)"],
        ["Sabre (3d6kh2 melee, Sword) → Sabre (3d6+1 melee, Sword)"],
        ["Removed Sabre"],
    ]


def test_a_player_who_goes_back_to_the_empty_form_is_told_that_their_character_is_there(group):
    assert "You already play Mira" in text(group.ana.get("new_character"))
    Character.objects.filter(pk=group.mira.pk).update(retired=True)
    assert "You already play" not in text(group.ana.get("new_character"))
