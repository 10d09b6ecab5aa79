"""The import command offers the page's choices, and refuses what is unsure by naming the option."""

import json
import shlex

import pytest
from django.core.management import CommandError

from tests.campaigns.spreadsheets import as_found
from tests.transfer.helpers import run, sheets_of, workbook

HELENE = "Name;Strength\r\nHélène;1\r\nTom;2\r\n".encode("cp1252")
TWO_SHEETS = workbook(Party=[["Name"], ["Eve"]], Foes=[["Name", "HP"], ["Ox", 9]])


@pytest.fixture
def import_(tmp_path):
    def import_(data, options):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        return run("import_file", tmp_path / "file", *shlex.split(options))

    return import_


@pytest.mark.parametrize(
    ("data", "options", "last"),
    [
        (as_found.NAME_AND_ATTRIBUTE, "", {"skill": "Omens", "primary": "intelligence"}),
        (
            as_found.KEY_ABILITY,
            "--only ciphers",
            {"skill": "Ciphers", "primary": "intelligence", "needs training": True},
        ),
        (as_found.PLAYERS, "", {"character": "Sunna", "health": 27}),
        (
            as_found.GERMAN,
            "--kind skills --column Talent=Skill --column eigenschaft=primary --attribute Klugheit=Int",
            {"skill": "Rätsel", "primary": "intelligence"},
        ),
        (
            as_found.MONSTERS,
            "--kind characters --scores --column int=",
            {"character": "Reed Crone", "health": 41, "defence": 15, "strength": 3, "dexterity": 1},
        ),
        (
            as_found.FRENCH,
            "--kind npcs --column titre=Name --column for=Str --column pv=Defense --column notes= --scores",
            {"character": "Ombre", "npc": True, "strength": 0, "dexterity": 3, "defence": 30},
        ),
        (
            as_found.NO_HEADER,
            "--kind characters --no-header --column 1=Name --column 2=Luck",
            {"character": "Moth", "luck": 4},
        ),
        ("Monster,Dex,XP\nOx,14,450", "--no-scores", {"character": "Ox", "npc": True, "dexterity": 14}),
        (HELENE, "--encoding windows-1252 --only Hélène", {"character": "Hélène", "strength": 1}),
        (TWO_SHEETS, "--sheet foes", {"character": "Ox", "npc": True, "health": 9}),
        (
            "Name,Governing Stat,Cost\nRowing,Might,2",
            "--kind skills",
            {"skill": "Rowing", "primary": "might"},
        ),
        (
            "Monster,Str,Mod,Dex,Mod,Lair\nOx,14,+2,8,-1,",
            "--scores",
            {"character": "Ox", "npc": True, "strength": 2, "dexterity": -1},
        ),
    ],
    ids=range(12),
)
def test_a_dry_run_prints_what_the_options_make_of_a_file(import_, data, options, last):
    assert json.loads(import_(data, f"--dry-run {options}").splitlines()[-1]) == last


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (as_found.MONSTERS, "--scores", "Add --kind"),
        (as_found.MONSTERS, "--kind npcs", "Add --scores"),
        (as_found.GERMAN, "--kind skills", "Add --header"),
        (as_found.FRENCH, "--kind npcs", "Which column is Name. Add --column"),
        (as_found.GERMAN, "--kind skills --column Talent=Skill --column 2=Primary", "Add --attribute"),
        ("Newt,n/a\nMoth,4", "--kind npcs --column 1=Name", "Is row 1 a header"),
        (
            "Pests\n" + as_found.NO_HEADER,
            "--kind npcs --column 1=Name",
            "Row 1, column 1: this looks like a title",
        ),
        (HELENE, "", "“Hélène” .cp1252. or “Hélčne” .cp1250.. Add --encoding"),
        (HELENE, "--encoding klingon", "is no encoding"),
        (HELENE, "--encoding base64", "is no encoding"),
        (TWO_SHEETS, "--kind npcs", "Add --sheet"),
        (TWO_SHEETS, "--sheet Loot", "no sheet “Loot”"),
        (as_found.PLAYERS, "--column Life=Health", "no column is headed “Life”"),
        (as_found.PLAYERS, "--column Health=Helth", "“Helth” is no field.*Health=new"),
        ("Name,Governing Stat,Cost\nRowing,Might,2", "--dry-run", "Add --kind"),
        (as_found.PLAYERS, "--column Health", "needs an equals sign"),
        (as_found.PLAYERS, "--header 9", "row 9 is empty"),
        (as_found.PLAYERS, "--only Bob", "no row is called “Bob”"),
        ("Skill,Primary\nLie,Wits", "--attribute Wits=Smarts", "no attribute “Smarts”"),
    ],
    ids=range(19),
)
def test_what_is_unsure_or_wrong_is_refused(group, import_, data, options, message):
    before = sheets_of(group.campaign)
    with pytest.raises(CommandError, match=message):
        import_(data, f"--campaign {group.campaign.pk} {options}")
    assert sheets_of(group.campaign) == before


def test_attributes_are_matched_or_added(group, import_):
    columns = "--column Talent=Skill --column Eigenschaft=Primary"
    answers = "--attribute Stärke=str --attribute Klugheit=new"
    import_(as_found.GERMAN, f"--campaign {group.campaign.pk} --kind skills {columns} {answers}")
    import_("Skill,Primary\nLie,Wits", f"--campaign {group.campaign.pk}")
    primaries = dict(group.campaign.skills.values_list("name", "primary__name"))
    assert [primaries[name] for name in ("Segeln", "Rätsel", "Lie")] == ["Strength", "Klugheit", "Wits"]


def test_a_long_bestiary_comes_whole_and_can_be_moved_out_of_the_party(group, import_):
    file, campaign = as_found.bestiary(120), f"--campaign {group.campaign.pk}"
    assert "Characters: 120 new" in import_(file, f"{campaign} --kind characters")
    with pytest.raises(CommandError, match="Add --move"):
        import_(file, f"{campaign} --kind npcs")
    assert "NPCs: 0 new, 120 changed" in import_(file, f"{campaign} --kind npcs --move")
    assert group.campaign.characters.filter(is_npc=False).count() == 2
