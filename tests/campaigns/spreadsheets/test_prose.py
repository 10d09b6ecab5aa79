"""An NPC's description and a party member's notes in a characters file."""

import pytest

from campaigns.models import Character
from campaigns.support.limits import MAX_PROSE
from tests.campaigns.spreadsheets.step import Step
from tests.group import Group
from tests.moves import fresh

TEXT = '=1+1; "quoted", <b>bold</b> &amp;\n\n- one\n    - two'


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_download_brings_them_back(group, form):
    Character.objects.filter(name="Mira").update(notes=TEXT)
    Character.objects.filter(name="Guard").update(description=f"-{TEXT}", notes="From before a move")
    file = group.gm.get("export_table", "characters", form).getvalue()
    assert form == "xlsx" or (b"\"'=1+1" in file and b"\"'-=1+1" in file)
    assert "already matches" in Step(group.gm, file).text
    Character.objects.update(notes="", description="")
    Step(group.gm, file).save()
    assert (fresh(group.mira).notes, fresh(group.guard).description) == (TEXT, f"-{TEXT}")


def test_a_description_reaches_a_player_only_if_the_gm_makes_it_notes(group):
    step = Step(group.gm, "Name,Climb,Description\nMira,3,Is the traitor")
    assert "Description" in step.page.select_one(".not-taken").text
    step.save()
    assert (fresh(group.mira).notes, group.mira.description) == ("", "")
    Step(group.gm, "Name,Climb,Description\nMira,3,Tall").pick("Description", "Notes").save()
    assert fresh(group.mira).notes == "Tall"


def test_an_npcs_notes_and_other_columns_go_into_its_description(group):
    step = Step(group.gm, 'Monster,Notes,Speed,Traits\nGuard,Dozes,30 ft.,"<p>Keen</p><p>Loud</p>"')
    step.tap("Put into the description").save()
    assert fresh(group.guard).description == "Dozes\n\n**Speed:** 30 ft.\n\n**Traits:**\nKeen\nLoud"
    assert group.guard.notes == ""


def test_a_file_without_them_leaves_them_alone(db):
    group = Group("d20")
    Character.objects.filter(name="Guard").update(description="Mine")
    Step(group.gm, "Monster,HP,Actions\nGuard,9,Yawn. The guard yawns.").save()
    assert fresh(group.guard).description == "Mine"


@pytest.mark.parametrize("cell", ["", "-"])
def test_an_empty_cell_leaves_the_text_alone(group, cell):
    Character.objects.update(notes="Mine", description="Mine")
    Step(group.gm, f"Name,NPC,Climb,Notes,Description\nMira,no,7,{cell},\nGuard,yes,7,,{cell}").save()
    assert (fresh(group.mira).notes, fresh(group.guard).description) == ("Mine", "Mine")


def test_an_old_download_replaces_a_players_newer_notes_only_if_the_gm_picks_that(group):
    Character.objects.filter(name="Mira").update(notes="Old")
    file = group.gm.get("export_table", "characters", "csv").getvalue()
    Character.objects.filter(name="Mira").update(notes="Newer", hero_points=9)
    step = Step(group.gm, file)
    assert "notes" in step.page.select_one(".not-taken").text
    step.save()
    assert fresh(group.mira).notes == "Newer"
    Step(group.gm, file).tap("Replace with").save()
    assert fresh(group.mira).notes == "Old"


def test_the_preview_says_what_is_cut_and_what_is_replaced(group):
    Character.objects.filter(name="Guard").update(description="Mine")
    step = Step(group.gm, "Monster,Description\nGuard," + "x" * (MAX_PROSE + 1))
    assert "after its first 10,000 characters" in step.text and "in place of the 4 characters" in step.text
    step.save()
    assert len(fresh(group.guard).description) == MAX_PROSE


def test_a_skill_called_notes_keeps_its_column(group):
    skill = group.add_skill("Notes", "Agility")
    Step(group.gm, "Name,Notes,Notes (text)\nMira,3,Sings").save()
    assert (fresh(group.mira).levels[skill.pk], group.mira.notes) == (3, "Sings")
