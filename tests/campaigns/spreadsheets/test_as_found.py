"""Spreadsheets as GMs keep them give the right values, a question, or a message that names the cause."""

import pytest
from django.core.management import CommandError

from tests.campaigns.spreadsheets.step import Step
from tests.transfer.helpers import preview, run, text_of, workbook


def numbers(group):
    """Health, defence and armour of the characters that were imported, by name and whether they are NPCs."""
    rows = group.campaign.characters.exclude(name__in=["Mira", "Tam", "Guard"])
    return {(row.name, row.is_npc): (row.health, row.defence, row.armour) for row in rows}


@pytest.fixture
def command(group, tmp_path):
    def command(text, *options, name="file.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return run("import_file", tmp_path / name, "--campaign", group.campaign.pk, *options)

    return command


def test_a_number_may_have_groups_of_digits_and_a_note(group):
    healths = {
        "1,000": 1000,
        "1 200": 1200,
        "1\N{NARROW NO-BREAK SPACE}300": 1300,
        "1’400": 1400,
        "1,500.00": 1500,
        "2,000 (200d10)": 2000,
        "7,0": 7,
        "8.00": 8,
        "13 thick hide": 13,
        "10 as a man, 12 as a bear": 10,
        "60 (8d10+16); mends 5": 60,
        "9, half in daylight": 9,
        "11hp": 11,
    }
    Step(group.gm, "Monster\tHP\n" + "".join(f"Ox {n}\t{text}\n" for text, n in healths.items())).save()
    assert numbers(group) == {(f"Ox {n}", True): (n, 0, 0) for n in healths.values()}


def test_a_number_that_could_be_another_is_refused(group):
    cells = ["1.000", "12,000", "7 of 12", "7 out of 12", "10 to 12", "2 d6", "2 x 5", "1k", "5 per level"]
    cells += ["10, 12", "7 (2d6) + 5", "1,5", "0,500", "3 plus 2d6"]
    cells += ["2W6", "3 w8+1", "1O", "12½", "1M", "1 million", "2 dozen", "3 and 4"]
    rows = "".join(f"Eel {n}\t9\nOx {n}\t{text}\n" for n, text in enumerate(cells))
    step = Step(group.gm, f"Monster\tHP\n{rows}")
    assert "“1.000” could be 1 or 1000" in step.problems[0]
    assert f"Leave out {len(cells)} rows" in step.text


ARMOURED = "Monster,HP,Armor\nOx,9,12\nEel,3,14"


@pytest.mark.parametrize(("answer", "expected"), [("Defence", (9, 12, 0)), ("Armour", (9, 0, 12))])
def test_armour_as_high_as_a_defence_is_a_question(group, answer, expected):
    step = Step(group.gm, ARMOURED)
    assert step.asked == ["Armor"] and "Is “Armor” Defence" in step.text
    step.pick("Armor", answer).save()
    assert numbers(group)["Ox", True] == expected


def test_the_command_asks_about_high_armour(group, command):
    with pytest.raises(CommandError, match=r"Is “Armor” Defence.*Add --column"):
        command(ARMOURED)
    command(ARMOURED, "--column", "Armor=Defence")
    assert numbers(group)["Ox", True] == (9, 12, 0)


@pytest.mark.parametrize("file", ["Monster,Armor\nOx,2", "Monster,AC,Armor\nOx,11,12"])
def test_armour_that_is_low_or_beside_a_defence_is_no_question(group, file):
    assert not Step(group.gm, file).asked


def test_attributes_by_number_are_never_taken_for_a_party(tmp_path):
    (file := tmp_path / "list.csv").write_text("id,Name,Attribute,Level\n1,Knots,1,0\n2,Omens,3,0")
    with pytest.raises(CommandError, match="Add --kind"):
        run("import_file", file, "--dry-run")


def test_only_a_group_of_weapons_makes_a_skill_an_attack(group):
    group.add_skill("Hex", "Intelligence", group="Curses", use="attack")
    rows = "Barter,Int,Social\nFlatter,Int,Social\nJinx,Int,curses\nSabre,Dex,Long swords"
    Step(group.gm, f"Skill,Attribute,Group\n{rows}").save()
    uses = dict(group.campaign.skills.values_list("name", "use"))
    assert [uses[name] for name in ("Barter", "Flatter", "Jinx", "Sabre")] == ["", "", "attack", "attack"]


@pytest.mark.parametrize("file", ["monster|hp\nOx|9", "| Monster | HP |\n|:---|---:|\n| Ox | 9 |"])
def test_pipes_separate_cells(group, file):
    Step(group.gm, file).save()
    assert numbers(group) == {("Ox", True): (9, 0, 0)}


@pytest.mark.parametrize("headings", ["monster,hp,pc/npc", "Name,Health,Type"])
def test_a_column_may_say_which_side_each_row_is_on(group, headings):
    step = Step(group.gm, f"{headings}\nOx,9,npc\nIvo,20,PC\nEel,3,")
    assert "Row 4" in step.problems[0] and "neither PC nor NPC" in step.problems[0]
    step.press("Leave out 1 row").save()
    assert numbers(group) == {("Ox", True): (9, 0, 0), ("Ivo", False): (20, 0, 0)}


SECTIONS = "Monster,HP,AC\nBeasts,,\nOx,9,11\n* twice at night,,"


def test_a_bestiarys_rows_with_nothing_but_a_name_start_unticked(group):
    step = Step(group.gm, SECTIONS)
    assert "1 of 3" in step.text and "nothing but a name: “Beasts”, “* twice at night”" in step.text
    step.tick("Beasts").save()
    assert set(numbers(group)) == {("Ox", True), ("Beasts", True)}


def test_the_command_leaves_out_rows_with_nothing_but_a_name(group, command):
    assert "nothing but a name: “Beasts”" in command(SECTIONS)
    assert set(numbers(group)) == {("Ox", True)}


@pytest.mark.parametrize("file", ["NPC,Notes\nIvo,\nSunna,greedy", "Name,Spot\nIvo,\nSunna,1"])
def test_a_list_of_names_and_a_party_come_whole(group, file):
    Step(group.gm, file).save()
    assert len(numbers(group)) == 2


@pytest.mark.parametrize("corner", ["Name", "", "Stat"])
def test_characters_that_run_across_the_page_are_refused(group, command, corner):
    file = f"{corner},Ivo,Sunna\nStr,1,2\nSpot,3,1\nHP,10,14"
    assert "must run down the page" in Step(group.gm, file).problems[0]
    with pytest.raises(CommandError, match="must run down the page"):
        command(file, "--kind", "characters")


@pytest.mark.parametrize("file", ['{"characters": [{"name": "Ivo"}]}', '[\n  {"name": "Ox"}\n]'])
def test_json_from_another_tool_is_told_what_is_read(group, command, file):
    message = "JSON from other tools isn't read.*CSV or XLSX"
    with pytest.raises(CommandError, match=message):
        command(file, name="party.json")
    shown = text_of(preview(group.gm, file))
    assert "JSON from other tools isn't read" in shown and "list of campaigns" not in shown


def test_a_sheet_of_monsters_is_used_beside_the_party(group):
    data = workbook(
        Party=[["Name", "Health"], ["Ivo", 20]],
        Swamp=[["Monster", "HP", "AC"], ["Ox", 9, 11]],
        Contacts=[["Player", "Phone"], ["Ana", "555"]],
    )
    step = Step(group.gm, data)
    assert "Sheets left out: “Contacts”." in step.text
    step.save()
    assert numbers(group) == {("Ivo", False): (20, 0, 0), ("Ox", True): (9, 11, 0)}
