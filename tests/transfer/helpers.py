"""Small files, and ways to send them."""

import io
from types import SimpleNamespace

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from campaigns.models import Campaign
from rolls.transfer.export import export_campaign
from rolls.transfer.schema import CAMPAIGN, SECTIONS
from tests.group import Person
from tests.pages import soup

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


def upload(data, name="file"):
    return SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)


def text_of(response):
    return " ".join(soup(response).get_text(" ").split())


def preview(person, data):
    return person.post("import_table", file=upload(data))


def confirm(person, data, previewed):
    button = soup(previewed).find("button", attrs={"name": "previewed"})
    return person.post("import_table", file=upload(data), previewed=button["value"])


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
    columns = ["primary__name", "secondary__name", "needs_training", "planning_helps", "group", "use"]
    characters = {
        (row.name, row.is_npc): (
            {names[key]: number for key, number in (row.scores | row.levels).items() if number},
            row.hero_points,
            row.retired,
        )
        for row in campaign.characters.all()
    }
    return set(campaign.skills.values_list("name", *columns, "retired", "description")), characters


def exported(campaign):
    return b"".join(export_campaign(campaign))


def send_campaign(person, data):
    """The page that the import ends on, and the new campaign if there is one."""
    before = list(Campaign.objects.values_list("pk", flat=True))
    response = person.client.post(reverse("import_campaign"), {"file": upload(data)})
    text = text_of(response)
    return SimpleNamespace(
        status=response.status_code, text=text, campaign=Campaign.objects.exclude(pk__in=before).first()
    )


def rows_of(campaign):
    """Every exported value as the database has it, with each id replaced by when its row was made."""
    tables = {
        section.name: list(
            section.model.objects.filter(**{section.path: campaign.pk}).values(
                *(f.name for f in section.fields)
            )
        )
        for section in (CAMPAIGN, *SECTIONS)
    }
    made = {row["id"]: f"{name} {row['created']}" for name in tables for row in tables[name] if "id" in row}

    def portable(value):
        if isinstance(value, dict):
            return sorted((portable(key), portable(each)) for key, each in value.items())
        if isinstance(value, str) and value in made:
            return repr(made[value])
        return repr([*map(portable, value)] if isinstance(value, list) else value)

    return {name: sorted(str(portable(row)) for row in rows) for name, rows in tables.items()}


def open_every_page(gm, campaign):
    """As the importing GM, and as a player who has been given their seat again."""
    player = Person(campaign, "Player", seated=False)
    seat = campaign.members.filter(user=None, is_gm=False, removed=False).first()
    campaign.members.filter(pk=seat and seat.pk).update(user=player.user)
    shared = [["table"], ["party"], ["history"], ["history_csv"], ["statistics"], ["rules"], ["characters"]]
    shared += [["recap", session.pk] for session in campaign.play_sessions.all()]
    for_gm = [["manage"], ["members"], ["skills"], ["sessions"], ["house_rules"], ["odds"]]
    for_gm += [["sheet", character.pk] for character in campaign.characters.all()]
    for person, pages in ((gm, shared + for_gm), (player, shared if seat else [])):
        for name, *ids in pages:
            response = person.client.get(reverse(name, args=[campaign.pk, *ids]), follow=True)
            lacking = name == "house_rules" and not campaign.starter.has.house_rules
            assert response.status_code == 200 or lacking, name
            assert response.getvalue()
