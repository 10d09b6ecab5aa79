"""The step after an upload: a usual file needs one tap, and whatever is unsure is asked."""

import pytest

from campaigns.spreadsheets import uploads
from campaigns.spreadsheets.sheets import MAX_ROWS
from tests.campaigns.spreadsheets import as_found
from tests.campaigns.spreadsheets.step import Step
from tests.moves import call, fresh
from tests.transfer.helpers import sheets_of, workbook


def skills(group, *names):
    rows = group.campaign.skills.filter(name__in=names)
    return {row.name: (row.primary.name, row.needs_training) for row in rows}


def sheet(group, name):
    row = group.campaign.characters.get(name=name)
    return row.is_npc, row.health, row.defence, sheets_of(group.campaign)[1][name, row.is_npc][0]


def npcs(group):
    return set(group.campaign.characters.filter(is_npc=True).values_list("name", flat=True)) - {"Guard"}


def test_names_beside_attributes_are_skills(group):
    Step(group.gm, as_found.NAME_AND_ATTRIBUTE).save()
    assert skills(group, "Knots", "Omens") == {
        "Knots": ("Dexterity", False),
        "Omens": ("Intelligence", False),
    }
    assert group.campaign.characters.count() == 3


def test_a_column_of_attributes_is_known_by_its_cells(group):
    Step(group.gm, "SkillName,Rolled with\nKnots,DEX\nOmens,INT").save()
    assert skills(group, "Knots") == {"Knots": ("Dexterity", False)}


def test_a_key_ability_is_the_campaigns_own_and_untrained_is_the_opposite_of_needing_training(group):
    Step(group.gm, as_found.KEY_ABILITY).save()
    assert skills(group, "Swim", "Ciphers") == {
        "Swim": ("Strength", False),
        "Ciphers": ("Intelligence", True),
    }
    assert group.campaign.attributes.count() == 4


def test_a_key_ability_that_was_the_secondary_attribute_is_only_the_primary_one(group):
    step = Step(group.gm, "Skill,Key Ability\nClimb,Str")
    assert "Secondary Strength → none" in step.text
    step.save()
    climb = group.campaign.skills.get(name="Climb")
    assert (climb.primary.name, climb.secondary) == ("Strength", None)


def test_the_gm_says_what_another_language_means(group):
    step = Step(group.gm, as_found.GERMAN).tap("Skills").pick("Header", "Row 1")
    step.pick("Talent", "Skill").pick("Eigenschaft", "Primary")
    assert step.asked == ["Stärke", "Klugheit"]
    step.pick("Stärke", "Strength").pick("Klugheit", "Add").save()
    assert skills(group, "Segeln", "Rätsel") == {"Segeln": ("Strength", False), "Rätsel": ("Klugheit", False)}
    assert (group.campaign.attributes.count(), step.resent) == (5, 0)


@pytest.mark.parametrize("name", ["Strenght", "Str/Dex", "Dex mod", "Intellig"])
def test_a_name_like_an_attributes_is_never_added_unasked(group, name):
    assert Step(group.gm, f"Skill,Primary\nSwim,{name}").asked == [name]


@pytest.mark.parametrize(("ours", "theirs"), [("STR", "Strength"), ("Might", "Str"), ("Willpower", "Wil")])
def test_a_renamed_attribute_is_not_doubled(group, ours, theirs):
    group.campaign.attributes.filter(name="Strength").update(name=ours)
    Step(group.gm, f"Skill,Ability\nSwim,{theirs}").save()
    assert skills(group, "Swim") == {"Swim": (ours, False)}


def test_a_bestiary_asks_whose_it_is_and_whether_it_has_scores(group):
    step = Step(group.gm, as_found.MONSTERS)
    assert step.asked == ["What is in this file?", "What are the attributes?"]
    assert "Bog Toad Reed Crone" in step.text and "Save" not in step.text
    step.tap("NPCs").tap("Scores").save()
    assert sheet(group, "Bog Toad") == (True, 9, 13, {"Strength": -2, "Dexterity": 2})


def test_scores_can_be_kept_and_a_column_can_become_an_attribute(group):
    step = Step(group.gm, "Monster,Dex,Con\nOx,14,17").tap("Modifiers")
    assert "Ox New NPC Attributes Dexterity +14" in step.text
    step.pick("Con", "New attribute").tap("Scores").save()
    assert sheet(group, "Ox")[3] == {"Dexterity": 2, "Constitution": 3}


@pytest.mark.parametrize(
    ("file", "name", "is_npc"),
    [
        ("Name,HP,CR\nOx,9,1/4", "a.csv", True),
        ("Creature,Hit Points,Armor Class\nOx,9 (2d8),11 (hide)", "a.csv", True),
        ("name,hit_points\nOx,9", "Swamp monsters.csv", True),
        ("Name,Defense,Health\nOx,7,9", "monsters.csv", True),
        ("Name,HP,STR,STRMod,CR\nOx,9,18,4,1", "a.csv", True),
        ("Player,Character,Max HP\nAna,Ox,9", "a.csv", False),
        ("Name,Health\nOx,9", "a.csv", False),
        ("Players,Health\nOx,9", "a.csv", False),
    ],
)
def test_a_file_that_shows_whose_it_is_needs_one_tap(group, file, name, is_npc):
    Step(group.gm, file, name).save()
    assert sheet(group, "Ox")[:2] == (is_npc, 9)


@pytest.mark.parametrize("file", ["Name,HP\nOx,9", "Name,Notes\nSwim,Wet", "Name,Ability\nOx,Charge"])
def test_no_other_joins_the_party_unasked(group, file):
    assert Step(group.gm, file).asked == ["What is in this file?"]


def test_a_bestiarys_climbing_speed_is_no_skill(group):
    Step(group.gm, "name,cr,hp,climb,spot\nApe,1,19,30,3\nOx,1,9,0,").save()
    assert sheet(group, "Ape")[3] == {"Spot": 3}


def test_the_gm_picks_the_name_column_and_a_dash_is_no_score(group):
    step = Step(group.gm, as_found.FRENCH).tap("NPCs")
    assert (step.problems, step.asked[-1]) == ([], "Which column is Name?")
    step.pick("titre", "Name").pick("for", "Strength").pick("pv", "Health").tap("Scores").save()
    assert sheet(group, "Ombre") == (True, 30, 0, {"Dexterity": 3})


def test_a_file_may_have_no_header(group):
    Step(group.gm, as_found.NO_HEADER).tap("NPCs").pick("Column 1", "Name").pick("Column 2", "Health").save()
    assert (sheet(group, "Newt")[1], sheet(group, "Moth")[1]) == (2, 4)


def test_a_row_that_was_taken_for_the_header_comes_too(group):
    Step(group.gm, "Hero,Paladin\nIvo,Monk").pick("Header", "No header").pick("Column 1", "Name").save()
    assert group.campaign.characters.filter(name__in=["Hero", "Ivo"]).count() == 2


@pytest.mark.parametrize("name", ["Hélène", "Nazgûl"])
def test_bytes_that_spell_two_names_are_a_question(group, name):
    step = Step(group.gm, f"Name;Strength\r\n{name};1\r\nTom;2\r\n".encode("cp1252"))
    assert step.asked == ["Which is spelt right?"]
    step.tap(name).save()
    assert sheet(group, name)[3] == {"Strength": 1}


def test_any_encoding_can_be_picked_by_how_it_spells_a_name(group):
    Step(group.gm, "Name;Strength\r\nОрк;1\r\n".encode("cp1251")).pick("Encoding", "Cyrillic: Орк").save()
    assert sheet(group, "Орк")[3] == {"Strength": 1}


def test_rows_are_ticked_from_a_long_bestiary_with_a_short_form(group):
    step = Step(group.gm, as_found.bestiary(MAX_ROWS))
    assert "0 of 5,000" in step.text and "Tick the rows" in step.text
    assert "at most 500 characters" in step.press("Tick all").problems[0]
    step.press("Untick all").tick("Beast 3").find("beast 4999").tick("Beast 4999")
    step.find("Undead").press("Tick all 5").tick("Beast 2000").find("")
    assert len(step.fields()) < 20 and len(step.response.content) < 100_000
    step.save()
    assert npcs(group) == {f"Beast {n}" for n in (0, 3, 1000, 3000, 4000, 4999)}


def test_a_wrong_column_gets_one_message_and_can_be_left_out(group):
    step = Step(group.gm, "Name,NPC,Armour\n" + "".join(f"Beast {n},yes,hide {n}\n" for n in range(450)))
    [problem] = step.problems
    assert problem.startswith("Row 2, column “Armour”") and problem.endswith("3, 4, 5, 6, 7 and 444 more.")
    step.pick("Armour", "Leave out").save()
    assert len(npcs(group)) == 450


def test_rows_with_a_mistake_can_be_left_out(group):
    Step(group.gm, "Monster,HP\nOx,9\nImp,varies\nOx,10\nEel,3").press("Leave out 2 rows").save()
    assert (npcs(group), sheet(group, "Ox")[1]) == ({"Ox", "Eel"}, 9)


def test_each_sheet_of_a_workbook_has_its_own_choices_and_its_name_in_messages(group):
    foes = [["Tier", "Leben"], *([f"Wolf {n}", "viel" if n == 39 else 5] for n in range(40))]
    step = Step(group.gm, workbook(Party=[["Name", "Spot"], ["Eve", 1]], Gegner=foes))
    assert "Sheets left out: “Gegner”" in step.text
    step.tap("NPCs", 1).pick("Tier", "Name").pick("Leben", "Health")
    assert step.problems[0].startswith("Sheet “Gegner”, row 41, column “Leben”")
    step.press("Leave out 1 row").save()
    assert (len(npcs(group)), sheet(group, "Eve")[0]) == (39, False)


def test_two_sheets_may_not_hold_one_character(group):
    step = Step(group.gm, workbook(A=[["Name"], ["Eve"]], B=[["Name"], ["eve"]]))
    assert "Sheet “B”, row 2, column “Name”: “eve” is there twice" in step.problems[0]


def test_an_import_into_the_party_is_put_right(group):
    Step(group.gm, as_found.MONSTERS).tap("The party").tap("Modifiers").save()
    toad = group.campaign.characters.get(name="Bog Toad")
    assert "Bog Toad" in group.ana.get("choose_character").text
    step = Step(group.gm, as_found.MONSTERS).tap("NPCs").tap("Scores")
    assert step.asked == ["2 of these are already in the party"]
    step.tap("Move to NPCs").save()
    assert fresh(toad).is_npc and sheet(group, "Bog Toad")[3]["Dexterity"] == 2
    assert "Bog Toad" not in group.ana.get("choose_character").text


def test_a_character_who_is_played_or_has_been_called_stays_in_the_party(group):
    eve, _ = (group.add_character(name, [0, 0, 0, 0], {}) for name in ("Eve", "Ox"))
    call(group, "Climb", eve)
    step = Step(group.gm, "Monster,HP\nMira,5\nEve,5\nOx,5").tap("Move to NPCs")
    assert "stay in the party, beside an NPC of their name: “Eve”, “Mira”" in step.text
    step.save()
    party = group.campaign.characters.filter(is_npc=False).values_list("name", "health")
    assert (npcs(group), dict(party)) == ({"Mira", "Eve", "Ox"}, {"Eve": 0, "Mira": 0, "Tam": 0})


def test_a_second_tap_on_save_makes_nothing_twice(group):
    step = Step(group.gm, as_found.MONSTERS).tap("NPCs").tap("Scores")
    step.save()
    assert "already matches" in step.press("Save").text
    assert group.campaign.characters.count() == 5


def test_choices_outlast_a_server_that_has_forgotten_the_file(group):
    step = Step(group.gm, as_found.MONSTERS).tap("NPCs").tap("Scores")
    uploads.forget(group.gm.member)
    step.save()
    assert (step.resent, sheet(group, "Bog Toad")[0]) == (1, True)


def test_choices_about_one_file_never_apply_to_another(group):
    step = Step(group.gm, as_found.MONSTERS).tap("The party").tap("Scores")
    uploads.forget(group.gm.member)
    step.data = as_found.MONSTERS.replace("Toad", "Frog")
    assert len(step.press("Save").asked) == 2
    assert group.campaign.characters.count() == 3


def test_an_attribute_that_goes_meanwhile_is_asked_about_again(group):
    luck = group.campaign.attributes.create(name="Luck")
    step = Step(group.gm, "Skill,Ability\nDice,Fortune").pick("Fortune", "Luck")
    luck.delete()
    assert step.press("Save").asked == ["Fortune"]
    assert not skills(group, "Dice")


def test_a_skill_that_goes_meanwhile_is_shown_to_be_left_out(group):
    step = Step(group.gm, "Monster,Hide\nOx,2").pick("Hide", "Sneak")
    group.skills["Sneak"].delete()
    assert "nothing was saved" in step.press("Save").text and "left out: “Hide”" in step.text
    assert not npcs(group)


@pytest.mark.parametrize(
    "junk", ["", "-1", "9" * 5000, "²", "NEW", "99", "\x00", "name"], ids=lambda each: ascii(each[:4])
)
def test_any_answer_is_read_or_ignored(group, junk):
    step = Step(group.gm, as_found.MONSTERS).tap("NPCs").tap("Scores")
    fields = step.fields()
    for name in [*fields, "sheet0-column-99", "sheet0-column-x", "sheet0-more"]:
        assert group.gm.post("import_table", **fields | {name: junk}).status_code in (200, 204, 422)
