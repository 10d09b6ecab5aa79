"""Stat blocks go through the same plan and preview as a spreadsheet: pasted, uploaded or by the command."""

import json

import pytest
from django.core.management import CommandError

from campaigns.sheets.totals import attack_total_of, total_of
from tests.campaigns.spreadsheets.stat_block_texts import FROM_A_PDF, MARKDOWN, NEWER
from tests.campaigns.spreadsheets.step import Step
from tests.pages import soup
from tests.transfer.helpers import run, text_of


def paste_and_save(gm, text, saved_text=None):
    button = soup(gm.post("import_table", text=text)).find("button", attrs={"name": "previewed"})
    return gm.post("import_table", text=saved_text or text, previewed=button["value"])


@pytest.fixture
def dry_run(tmp_path):
    def dry_run(name, text, *options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return run("import_file", tmp_path / name, "--dry-run", *options)

    return dry_run


def test_a_pasted_block_becomes_an_npc_with_its_printed_numbers(d20_group):
    athletics = d20_group.add_skill("Athletics", "Strength")
    shown = text_of(d20_group.gm.post("import_table", text=NEWER))
    assert "Animal Handling" in shown
    assert "Recharge 6" in shown

    assert paste_and_save(d20_group.gm, NEWER)["HX-Redirect"] == d20_group.gm.url("characters")
    warden = d20_group.campaign.characters.get(name="Kiln Warden", is_npc=True)
    assert (warden.health, warden.defence, warden.attacks_a_turn) == (45, 16, 2)
    assert warden.description.split() == NEWER.split()
    assert total_of(warden, athletics) == 6
    door, poker, shard = warden.weapons.all()
    assert (attack_total_of(warden, poker), attack_total_of(warden, shard)) == (6, 1)
    assert (door.formula, door.save_target, door.save_subject.name) == ("4d6", 13, "Dexterity")


def test_a_text_that_changed_after_its_preview_is_not_saved(d20_group):
    response = paste_and_save(d20_group.gm, NEWER, NEWER.replace("HP 45", "HP 54"))
    assert response.status_code == 422
    assert not d20_group.campaign.characters.filter(name="Kiln Warden").exists()


def test_a_markdown_file_is_uploaded_without_a_question(d20_group):
    Step(d20_group.gm, MARKDOWN, "notes.md").save()
    assert d20_group.campaign.characters.get(name="Kiln Warden").is_npc


def test_a_table_with_actions_has_scores_unless_the_gm_says_otherwise(d20_group, dry_run):
    table = "Name,STR,Actions\nOx,16,Horn. Melee Weapon Attack: +5 to hit. Hit: 6 (1d6 + 3) piercing damage."
    assert json.loads(dry_run("ox.csv", table))["strength"] == 3
    assert json.loads(dry_run("ox.csv", table, "--no-scores"))["strength"] == 16
    step = Step(d20_group.gm, table)
    assert not step.asked and "Strength +3 (16)" in step.text
    assert "Strength +16" in step.tap("Modifiers").text


def test_a_2d8_campaign_refuses_stat_blocks(group, dry_run):
    assert "only a d20 campaign" in text_of(group.gm.post("import_table", text=NEWER))
    with pytest.raises(CommandError, match="only a d20 campaign"):
        dry_run("foes.txt", NEWER, "--campaign", group.campaign.pk)


def test_the_dry_run_prints_the_printed_numbers(dry_run):
    line = json.loads(dry_run("foes.txt", FROM_A_PDF).splitlines()[0])
    assert (line["character"], line["npc"], line["strength"], line["health"]) == ("Kiln Warden", True, 4, 45)
    weapons = [(each["name"], each["damage"], each.get("to_hit")) for each in line["weapons"]]
    assert weapons == [("Poker", "1d8+4+1d4", 6), ("Shard", "1d6-1", 1), ("Open the Door", "4d6", None)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("npcs.txt", "Name\tAC\tHP\nOx\t11\t15"),
        ("npcs.md", "| Name | AC | HP |\n|---|---|---|\n| Ox | 11 | 15 |"),
        ("npcs.txt", f'Name,HP,Description\nOx,15,"{FROM_A_PDF}"'),
    ],
)
def test_a_text_file_that_holds_a_table_is_read_as_one(dry_run, name, text):
    line = json.loads(dry_run(name, text).splitlines()[0])
    assert (line["character"], line["health"]) == ("Ox", 15)


def test_a_file_of_prose_gets_a_clear_message(dry_run):
    with pytest.raises(CommandError, match="No stat block was found"):
        dry_run("story.txt", "The kiln has been cold for years, they say.\nNobody goes there after dark.")
