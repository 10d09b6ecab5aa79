import io

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.manage.services import create_campaign
from campaigns.skills.catalog import catalog_of
from campaigns.support.limits import MAX_CHARACTERS
from campaigns.support.signals import sheet_changed
from tests.transfer.helpers import CHARACTERS, SKILLS, confirm, preview, save, sheets_of, text_of, workbook


def start_afresh(person, ruleset="2d8"):
    person.campaign = create_campaign(user=person.user, name="New", ruleset=ruleset, gm_name="GM").campaign
    return person.campaign


def test_only_skills_and_characters_are_tables(group):
    assert group.gm.get("export_table", "users", "csv").status_code == 404


def test_the_preview_says_what_would_happen_and_saves_nothing(group):
    before = sheets_of(group.campaign)
    shown = text_of(preview(group.gm, "Name,Climb,Spot,Age\nmira,3,,30\nTam,,5,70\n<b>Eve</b>,1,,9"))
    assert "Characters: 1 new, 1 changed, 1 unchanged" in shown
    assert "Mira Changed Skills Climb 2 → 3 · Spot 1 → 0" in shown
    assert "<b>Eve</b> New Skills Climb 1" in shown
    assert "left out: “Age”" in shown
    assert sheets_of(group.campaign) == before


def test_the_preview_warns_when_a_file_does_not_say_that_new_characters_are_public(group):
    files = ("Name\nDragon", "Name,NPC\nDragon,no", "Name,Spot\nMira,4")
    assert ["every player sees them" in text_of(preview(group.gm, file)) for file in files] == [
        True,
        False,
        False,
    ]


def test_saving_changes_only_the_files_columns_and_tells_open_tables(group):
    heard = []
    sheet_changed.connect(listener := lambda campaign, **_: heard.append(campaign))
    save(group.gm, "Name,Climb,Spot\nmira,3,")
    sheet_changed.disconnect(listener)
    numbers, hero_points, _ = sheets_of(group.campaign)[1]["Mira", False]
    assert (numbers["Climb"], numbers["Pick Locks"], "Spot" in numbers, hero_points) == (3, 4, False, 2)
    assert group.ana.member.characters.get() == group.mira
    assert heard == [group.campaign]


@pytest.mark.parametrize("files", [(SKILLS, CHARACTERS), (CHARACTERS, SKILLS)], ids=["skills", "characters"])
def test_a_new_campaign_takes_both_files_in_either_order(group, files):
    campaign = start_afresh(group.gm)
    for file in files:
        save(group.gm, file.encode("cp1252"))
    skills, characters = sheets_of(campaign)
    assert ("Épée", "Dexterity", "Agility", True, False, "Swords", "attack", False, "") in skills
    assert characters["Björn Halvarsson", False] == (
        {"Strength": 3, "Intelligence": -1, "Climb": 3},
        1,
        False,
    )


def test_columns_that_the_ruleset_lacks_are_left_out(d20_group):
    assert "left out: “Secondary”, “Planning helps”, “Group”" in text_of(preview(d20_group.gm, SKILLS))
    save(d20_group.gm, SKILLS)
    assert d20_group.campaign.skills.get(name="Épée").secondary is None


def test_a_workbook_may_hold_new_attributes_skills_and_the_characters_who_have_them(group):
    data = workbook(
        Party=[["Name", "Wits", "Lie"], ["Eve", 2, 1]], Skills=[["Skill", "Primary"], ["Lie", "Wits"]]
    )
    assert "New attributes, at 0 for every character: “Wits”" in text_of(preview(group.gm, data))
    save(group.gm, data)
    group.campaign.refresh_from_db()
    assert sheets_of(group.campaign)[1]["Eve", False][0] == {"Wits": 2, "Lie": 1}
    assert "Lie" in [skill.name for skill in catalog_of(group.campaign).active_skills]


def test_a_new_brawling_skill_is_brawling_unless_the_file_says_otherwise(group):
    for file, use in (
        ("Skill,Primary\nBrawling,Strength", "brawling"),
        ("Skill,Primary,Use\nBrawling,Strength,", ""),
    ):
        group.campaign.skills.filter(name="Brawling").delete()
        save(group.gm, file)
        assert group.campaign.skills.get(name="Brawling").use == use


def test_a_name_shared_with_an_npc_means_the_players_character(group):
    group.add_character("Mira", [0, 0, 0, 0], {}, is_npc=True)
    save(group.gm, "Name,Climb\nMira,7")
    save(group.gm, "Name,Climb,NPC\nMira,5,yes")
    climb = {key: sheet[0].get("Climb") for key, sheet in sheets_of(group.campaign)[1].items()}
    assert climb == {("Mira", False): 7, ("Mira", True): 5, ("Guard", True): None, ("Tam", False): None}


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("Name,Climb\nEve,1\nMira,lots", "Row 3, column “Climb”: “lots” is not a whole number from 0 to 99"),
        (
            "Skill,Primary\nLie,Wits\nStrength,Wits",
            "Row 3, column “Skill”: “Strength” is the name of an attr",
        ),
        ("Skill,Primary,Secondary\nClimb,Strength,Str", "the same attribute as Primary and Secondary"),
        ("Skill,Primary\nLie,Spot", "“Spot” is a skill"),
        ("Name\n" + "\n".join(map(str, range(MAX_CHARACTERS))), "at most 500 characters"),
        ('{"format": "tableside-campaign"}', "looks like a whole campaign"),
        ("a" * (10 * 2**20 + 1), "at most 10 MB"),
        ("", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_whole(group, file, message):
    before = sheets_of(group.campaign)
    for response in (preview(group.gm, file), confirm(group.gm, file, preview(group.gm, CHARACTERS))):
        assert response.status_code == 422
        assert message in text_of(response)
    assert sheets_of(group.campaign) == before
    assert group.campaign.attributes.count() == 4


def test_a_change_after_the_preview_is_shown_before_it_is_overwritten(group):
    previewed = preview(group.gm, file := "Name,Hero points\nMira,5")
    group.campaign.characters.update(hero_points=0)
    again = confirm(group.gm, file, previewed)
    assert "Hero points 0 → 5" in text_of(again)
    assert not group.campaign.characters.filter(hero_points=5).exists()
    assert "HX-Redirect" in confirm(group.gm, file, again)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_export_imports_as_the_same_sheets(group, form):
    for name in ("=SUM(A1)", "'+1", "Name", "Primary", "007", 'Say "hi"; twice'):
        group.add_skill(name, "Agility", group="@home", retired=True)
    group.add_character("-Eve", [-2, 0, 0, 1], {"=SUM(A1)": 1, "Name": 2, "Primary": 3}, retired=True)
    group.add_character("Mira", [1, 1, 1, 1], {}, is_npc=True)
    files = [group.gm.get("export_table", kind, form).getvalue() for kind in ("skills", "characters")]
    for file in files:
        assert "already matches" in text_of(preview(group.gm, file))
    campaign = start_afresh(group.gm)
    campaign.skills.all().delete()
    for file in files:
        save(group.gm, file)
    assert sheets_of(campaign) == sheets_of(group.campaign)


def test_exported_text_is_text_and_numbers_are_numbers(group):
    group.add_character("=1+1", [-2, 0, 0, 0], {})
    assert b"\r\n'=1+1,-2,0," in group.gm.get("export_table", "characters", "csv").getvalue()
    book = openpyxl.load_workbook(io.BytesIO(group.gm.get("export_table", "characters", "xlsx").getvalue()))
    assert [(cell.value, cell.data_type) for cell in book.active[2][:2]] == [("=1+1", "s"), (-2, "n")]


def test_queries_do_not_grow_with_rows(group):
    def queries(names):
        with CaptureQueriesContext(connection) as made:
            save(group.gm, "Skill,Primary\n" + "".join(f"{name},Agility\n" for name in names))
            save(group.gm, "Name,Spot\n" + "".join(f"{name},1\n" for name in names))
            for kind in ("skills", "characters"):
                group.gm.get("export_table", kind, "csv")
        return len(made)

    queries("a")
    assert queries("b") == queries("cdefghijklmnopqrstuvwxyz")


cell = st.sampled_from(["Name", "Skill", "Primary", "Climb", "NPC", "1", "1e99", "x", '"', ""]) | st.text()
typed = st.lists(st.lists(cell, max_size=4).map(",".join), max_size=4).map("\n".join).map(str.encode)


@st.composite
def damaged(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.integers(0, 8)) :]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary()
    | typed
    | damaged(SKILLS.encode())
    | damaged(CHARACTERS.encode("utf-16"))
    | damaged(workbook(S=[["Name", "Spot"], ["A", 1]]))
)
def test_any_file_is_previewed_or_refused(group, data):
    response = preview(group.gm, data)
    assert response.status_code in (200, 422)
    if b"previewed" in response.content:
        assert confirm(group.gm, data, response).status_code == 200


def test_a_save_that_is_sent_again_does_not_claim_that_nothing_was_saved(group):
    data = "Name,Climb\nMira,3"
    previewed = preview(group.gm, data)
    confirm(group.gm, data, previewed)
    shown = text_of(confirm(group.gm, data, previewed))
    assert "already matches this file" in shown and "nothing was saved" not in shown
