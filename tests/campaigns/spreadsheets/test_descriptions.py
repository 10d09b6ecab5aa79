"""The Description column of a skills file, which never keeps a file from importing."""

import pytest

from tests.transfer.helpers import SKILLS, preview, save, text_of, workbook

HEADER = "Skill,Primary,Description\n"


def described(group):
    return dict(group.campaign.skills.exclude(description="").values_list("name", "description"))


def test_it_is_set_and_cleared_and_a_file_without_it_leaves_it_alone(group):
    save(group.gm, HEADER + 'Climb,Agility,"Up, or down."\nSpot,Intelligence,Look.\nRow,Strength,Pull.')
    save(group.gm, SKILLS + "Row,Agility,,no,no,")
    assert described(group) == {"Climb": "Up, or down.", "Spot": "Look.", "Row": "Pull."}
    save(group.gm, HEADER + "Climb,Agility,\nSpot,Intelligence,-")
    assert described(group) == {"Row": "Pull."}


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ('"Up\n\nor  down."', "Up or down."),
        ("Up\x07 we go", "Up we go"),
        ("#N/A", ""),
        ("x" * 120, "x" * 120),
        ("x" * 121, "x" * 119 + "…"),
        ("x\u0301" * 100, "x\u0301" * 59 + "x…"),
    ],
)
def test_any_text_becomes_one_line_and_the_preview_says_if_it_was_cut(group, cell, stored):
    file = f"{HEADER}Row,Strength,{cell}"
    assert ("cut short to fit 120 characters: 1." in text_of(preview(group.gm, file))) == ("…" in stored)
    save(group.gm, file)
    assert group.campaign.skills.get(name="Row").description == stored
    assert "already matches" in text_of(preview(group.gm, file))


def test_a_second_such_column_is_left_out(group):
    file = workbook(Skills=[["Skill", "Primary", "Description", "description"], ["Row", "Strength", 1, 2]])
    assert "Columns left out" in text_of(preview(group.gm, file))
    save(group.gm, file)
    assert described(group) == {"Row": "1"}


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_download_brings_it_back(group, form):
    line = '=1+1; "Épée", <b>'
    group.campaign.skills.filter(name="Climb").update(description=line)
    file = group.gm.get("export_table", "skills", form).getvalue()
    group.campaign.skills.update(description="Lost")
    save(group.gm, file)
    assert described(group) == {"Climb": line}
