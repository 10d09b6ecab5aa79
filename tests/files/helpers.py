"""Small files, and ways to send them."""

import io

import openpyxl
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

SKILLS = """Skill,Primary,Secondary,Needs training,Planning helps,Group
Climb,Agility,Strength,no,yes,
Spot,Intelligence,,no,no,
Pick Locks,Dexterity,Intelligence,yes,no,
Épée,Dexterity,Agility,yes,no,Swords
"Sword, bastard",Strength,Dexterity,yes,no,Swords
"""
CHARACTERS = """Name,Strength,Agility,Dexterity,Intelligence,Hero points,Climb,Spot,Pick Locks
Mira,-1,2,3,1,2,2,1,4
Björn Halvarsson,3,0,0,-1,1,3,,
Old Tam,0,-2,1,3,3,,5,1
"""


def upload(data):
    return SimpleUploadedFile("file", data.encode() if isinstance(data, str) else data)


def page_of(response):
    return BeautifulSoup(response.getvalue(), "html.parser")


def text_of(response):
    return " ".join(page_of(response).get_text(" ").split())


def preview(person, data):
    return person.post("import_table", file=upload(data))


def confirm(person, data, previewed):
    return person.post("import_table", file=upload(data), previewed=page_of(previewed).button["value"])


def save(person, data):
    previewed = preview(person, data)
    assert previewed.status_code == 200, text_of(previewed)
    assert "HX-Redirect" in confirm(person, data, previewed)


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.worksheets[0])
    book.save(file := io.BytesIO())
    return file.getvalue()


def run(command, *arguments):
    call_command(command, *map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


def sheets_of(campaign):
    """Skills and characters by name, so that two campaigns can be compared."""
    names = {row.pk: row.name for row in (*campaign.attributes.all(), *campaign.skills.all())}
    columns = ["name", "primary__name", "secondary__name", "needs_training", "planning_helps", "group", "use", "retired"]
    characters = {
        (row.name, row.is_npc): (
            {names[key]: number for key, number in (row.scores | row.levels).items() if number},
            row.hero_points,
            row.retired,
        )
        for row in campaign.characters.all()
    }
    return set(campaign.skills.values_list(*columns)), characters
