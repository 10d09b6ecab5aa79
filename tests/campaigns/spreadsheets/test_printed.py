"""Printed totals, and the Actions, Skills and Saving Throws columns of a d20 list."""

import json

import pytest
from django.core.management import CommandError

from campaigns.models import Character, Weapon
from campaigns.sheets.totals import attack_total_of, total_of
from tests.campaigns.spreadsheets.step import Step
from tests.group import Group
from tests.moves import faces, fresh, result, roll
from tests.starter_groups import StarterGroup
from tests.transfer.helpers import run

BITE = "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 8 (1d10 + 3) piercing damage."
WOLF = (
    "Name,HP,Str mod,Dex mod,Saving Throws,Skills,Actions\n"
    'Moor Wolf,30,3,2,"Dex +4, Str +3","Perception +0, Howling +6, Scent",'
    '"<p><em><strong>Multiattack.</strong></em> The wolf makes two attacks.</p>'
    "<p><strong>Bite.</strong> <em>Melee Weapon Attack:</em> +5 to hit. <em>Hit:</em> 8 (1d10 + 3) piercing "
    "damage plus 3 (1d6) cold damage.</p>"
    "<p><strong>Spit.</strong> Ranged Weapon Attack: +1 to hit. Hit: 2 (1d4) acid damage.</p>"
    "<p><strong>Frost.</strong> Each creature must make a DC 12 Dexterity saving throw, taking 7 (2d6) cold "
    "damage on a failed save, or half as much damage on a successful one.</p>"
    '<p><strong>Vanish.</strong> The wolf fades into mist.</p>"\n'
)


@pytest.fixture
def d20(db):
    return Group("d20")


def totals(name):
    character = Character.objects.get(name=name)
    skills = {each.name: total_of(character, each) for each in character.campaign.skills.all()}
    weapons = {each.name: attack_total_of(character, each) for each in character.weapons.all()}
    return {name: total for name, total in (skills | weapons).items() if total is not None}


@pytest.mark.parametrize(
    ("preset", "saves", "attack_skills", "save_with"),
    [
        ("d20", {}, ("Brawling", "Archery"), "Dexterity"),
        (
            "fifth-edition",
            {"Dexterity Save": 4, "Strength Save": 3},
            ("Melee Attack", "Ranged Attack"),
            "Dexterity Save",
        ),
        ("four-degrees", {"Reflex Save": 4}, ("Melee Attack", "Ranged Attack"), "Reflex Save"),
    ],
)
def test_a_monster_comes_to_its_printed_numbers_unasked(db, preset, saves, attack_skills, save_with):
    gm = StarterGroup(preset).gm
    step = Step(gm, WOLF)
    assert "Bite: +5 to hit, 1d10+3+1d6, melee" in step.text and "Attacks a turn 2" in step.text
    not_taken = step.page.select_one(".not-taken").text
    assert all(word in not_taken for word in ("Howling +6", "Scent", "Vanish"))
    assert ("Str save +3" in not_taken) == ("Strength Save" not in saves)
    step.save()
    expected = {
        "Perception": 0,
        "Bite": 5,
        "Spit": 1,
        **saves,
        **dict(zip(attack_skills, (5, 1), strict=True)),
    }
    assert totals("Moor Wolf") == expected
    frost = Weapon.objects.get(name="Frost")
    assert (str(frost.save_subject), frost.save_target, frost.save_share) == (save_with, 12, "half")
    assert "Vanish. The wolf fades" in frost.character.description and "<" not in frost.character.description
    again = Step(gm, WOLF)
    assert "already matches" in again.text and "Howling +6" in again.text
    for form in ("csv", "xlsx"):
        assert "already matches" in Step(gm, gm.get("export_table", "characters", form).getvalue()).text


def test_a_download_brings_back_totals_below_the_attribute(d20):
    Step(d20.gm, "Name,Sneak,Sword,Weapons\nMira,-1,3,Foil 1d6 +2 to hit").tap("Totals").save()
    before, file = totals("Mira"), d20.gm.get("export_table", "characters", "csv").getvalue()
    assert (before["Sneak"], before["Sword"], before["Foil"]) == (-1, 3, 2)
    Character.objects.all().delete()
    Step(d20.gm, file).save()
    assert totals("Mira") == before


def test_an_older_download_still_gives_levels_and_a_weapons_own_bonus(d20):
    Step(d20.gm, "Name,Sword\nMira,0").tap("Totals").save()
    file = "Name,Dexterity,Sword,NPC,Retired,Weapons\nMira,3,2,no,no,Foil 1d6 melee +1 to hit with Sword"
    Step(d20.gm, file).save()
    assert (totals("Mira")["Sword"], totals("Mira")["Foil"]) == (5, 6)


@pytest.mark.parametrize(("answer", "sword", "foil"), [("Totals", 5, 6), ("Levels", 8, 14)])
def test_the_page_asks_levels_or_totals(d20, answer, sword, foil):
    step = Step(d20.gm, "Name,Sword,Weapons\nMira,+5,Foil 1d6 +6 to hit with Sword")
    assert step.asked == ["Are skills and attacks levels or totals?"]
    step.tap(answer).save()
    assert (totals("Mira")["Sword"], totals("Mira")["Foil"]) == (sword, foil)


def test_the_command_asks_too_and_the_roll_has_the_total(d20, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Sneak,Climb,Skills\nMira,+1,,Juggling +2")
    with pytest.raises(CommandError, match="--totals or --no-totals"):
        run("import_file", file, "--campaign", d20.campaign.pk)
    printed = run("import_file", file, "--campaign", d20.campaign.pk, "--totals")
    assert "Climb +4 → untrained, Sneak +3 → +1" in printed and "Not taken for Mira: Juggling +2" in printed
    entry = roll(d20, d20.ana, fresh(d20.mira), "Sneak")
    assert result(entry).total - sum(faces(entry)) == 1


def test_the_command_reads_a_partys_plain_numbers_as_levels(d20, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Sword,Weapons\nMira,5,Foil 1d6 +1 to hit with Sword")
    assert "--totals" in run("import_file", file, "--campaign", d20.campaign.pk)
    assert (totals("Mira")["Sword"], totals("Mira")["Foil"]) == (8, 9)


def test_a_second_import_with_other_attributes_keeps_the_totals(d20):
    file = 'Monster,Str mod,Skills,Actions\nOx,{},Brawling +2,"' + BITE + '"'
    for strength in (0, 4, -1):
        Step(d20.gm, file.format(strength)).save()
        assert totals("Ox") == {"Brawling": 2, "Bite": 5}


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Attack 1,To hit 1,Damage 1,Attack 2,To hit 2,Damage 2", "Axe,+5,1d8+3,Longbow,4,7 (1d8+2)"),
        ("Weapon,Attack bonus,Damage,Weapon,Attack bonus,Damage", "Axe,5,1d8+3,Longbow,+4,1d8+2"),
        ("Weapon,Attack,Damage", '"Axe\nLongbow","+5\n+4","1d8+3\n1d8+2"'),
        ("Weapon 1,Weapon 2", "Axe +5 (1d8+3),Longbow 1d8+2 +4 to hit"),
        ("Weapons", '"- Axe: +5 to hit, 1d8+3 slashing\n- Longbow +4, 1d8+2"'),
        ("Actions", '"Axe +5 (1d8+3); Longbow +4 (1d8+2)"'),
    ],
)
def test_weapons_are_read_from_lines_and_from_several_columns(d20, headings, row):
    step = Step(d20.gm, f"Monster,Dex mod,{headings}\nOx,2,{row}")
    (step.tap("Totals") if step.asked else step).save()
    ox = Character.objects.get(name="Ox")
    assert [(each.name, attack_total_of(ox, each), each.formula, each.kind) for each in ox.weapons.all()] == [
        ("Axe", 5, "1d8+3", "melee"),
        ("Longbow", 4, "1d8+2", "ranged"),
    ]


def test_an_odd_cell_is_named_and_blocks_nothing(d20):
    rows = ["Ox,Horn,+3,1d6,Spot +2", "Imp,Sting,+2,1d4 + poison,Spot +1 (+3 at night)", "Eel,Grip,,?,keen"]
    step = Step(d20.gm, "\n".join(["Monster,Attack,To hit,Damage,Skills", *rows]))
    imp, eel = (each.text for each in step.page.select(".not-taken"))
    assert "poison" in imp and "+3 at night" in imp and "Grip" in eel and "keen" in eel
    step.save()
    assert (totals("Ox")["Horn"], totals("Imp")["Spot"]) == (3, 1)
    assert (totals("Imp")["Sting"], Weapon.objects.get(name="Sting").formula) == (2, "1d4")


def test_a_bonus_is_not_guessed_to_be_for_one_of_two_weapons(d20):
    step = Step(d20.gm, 'Monster,Weapon,To hit,Damage\nOx,"Axe\nBow","\n+4","1d8\n1d6"')
    assert "Axe 1d8 melee Bow 1d6 melee Not taken “+4” in column “To hit”" in step.text


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_cells_that_a_program_wrote_and_a_column_for_each_save(db, write):
    bite = {"name": "Bite", "desc": BITE.removeprefix("Bite. ") + """ It's "None".""", "usage": None}
    actions = write([bite]).replace('"', '""')
    file = f'Monster,dex_save,skills,actions\nOx,4,"{{""stealth"": 6}}","{actions}"'
    Step(StarterGroup("four-degrees").gm, file).tap("Totals").save()
    assert totals("Ox") == {"Reflex Save": 4, "Stealth": 6, "Melee Attack": 5, "Bite": 5}


def test_a_save_that_the_campaign_lacks_and_a_missing_attack_skill_are_named(d20):
    d20.campaign.skills.exclude(use="").update(use="")
    gas = "Gas. Each creature must succeed on a DC 11 Wisdom saving throw or take 3 (1d6) poison damage."
    not_taken = Step(d20.gm, f'Monster,Actions\nOx,"{BITE}\n{gas}"').page.select_one(".not-taken").text
    assert "no attack skill" in not_taken and "Gas’s save with Wisdom" in not_taken


def test_a_2d8_campaign_asks_nothing_and_leaves_printed_columns_out(group):
    step = Step(group.gm, f'Monster,Spot,Actions\nOx,2,"{BITE}"')
    assert not step.asked and "Columns left out: “Actions”" in step.text


def test_a_dry_run_prints_damage_and_the_total(tmp_path):
    (file := tmp_path / "list.csv").write_text(WOLF)
    line = json.loads(run("import_file", file, "--dry-run"))
    assert (line["perception"], line["dexterity save"], line["attacks a turn"]) == (0, 4, 2)
    bite, _, frost = line["weapons"]
    assert bite.items() >= {"count": 1, "sides": 10, "bonus": 3, "damage": "1d10+3+1d6", "to_hit": 5}.items()
    assert (frost["damage"], frost["save_target"], "to_hit" in frost) == ("2d6", 12, False)
