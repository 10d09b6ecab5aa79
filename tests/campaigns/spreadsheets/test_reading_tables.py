"""However a spreadsheet saves a file, it reads the same; a bad one is refused by row and column."""

import csv
import io
import json
import unicodedata
import zipfile

import pytest

from campaigns.spreadsheets.choices import Choices
from campaigns.spreadsheets.normal_form import NormalForm
from campaigns.spreadsheets.opening import open_spreadsheet
from campaigns.spreadsheets.sheets import MAX_COLUMNS, MAX_MB, MAX_ROWS
from campaigns.support.problems import BadFile
from tests.transfer.helpers import CHARACTERS, SKILLS, workbook


def read(data):
    file = open_spreadsheet(data.encode() if isinstance(data, str) else data)
    read = NormalForm(file, [Choices() for _ in file.sheets])
    if not read.is_ready:
        raise BadFile(*read.problems, *(question.text for question in read.questions))
    return [json.loads(line) for line in read.lines]


def grid(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_the_clean_files():
    assert read(SKILLS)[3] == {
        "skill": "Épée",
        "primary": "dexterity",
        "secondary": "agility",
        "needs training": True,
        "planning helps": False,
        "group": "Swords",
    }
    björn = read(CHARACTERS)[1]
    assert (björn["character"], björn["intelligence"], björn["spot"]) == ("Björn Halvarsson", -1, 0)


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: saved(grid(text), delimiter=";").encode("cp1252"),
    "unicode text": lambda text: saved(grid(text), delimiter="\t").encode("utf-16"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "old line ends": lambda text: text.replace("\n", "\r"),
    "title": lambda text: f"Name,The Sunken Road\n\n{text}",
    "sep line": lambda text: "sep=;\n" + saved(grid(text), delimiter=";"),
    "blank rows": lambda text: text.replace("\n", "\n,,,\n  \n"),
    "capitals": lambda text: text.replace(top := text.split("\n")[0], top.upper()).replace("yes", "Yes"),
    "x": lambda text: text.replace(",yes", ",x").replace(",no", ","),
    "true": lambda text: text.replace(",yes", ",TRUE").replace(",no", ",FALSE"),
    "signs": lambda text: text.replace(",2", ",+2").replace("-", "−").replace(",3", ",3.0"),
    "column order": lambda text: saved(row[::-1] for row in grid(text)),
    "another column": lambda text: saved([*row, "Home"] for row in grid(text)),
    "xlsx": lambda text: workbook(Read_me=[["Hello"]], Sheet=[[], *([None, *row] for row in grid(text))]),
}


@pytest.mark.parametrize("text", [SKILLS, CHARACTERS], ids=["skills", "characters"])
@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_reads_the_same(text, form):
    assert read(FORMS[form](text)) == read(text)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ["Éowyn", "Loïc", "Søren", "Þórr", "Niccolò", "Muñoz", "O’Neil"]),
        ("Łukasz Żółć", "cp1250"),
        *((name, "cp1250") for name in ["Michał", "Grażyna"]),
        ("Иван Грозный", "cp1251"),
    ],
)
def test_one_name_in_a_windows_encoding(name, encoding):
    assert read(f"Name,Strength\r\n{name},1\r\n".encode(encoding))[0]["character"] == name


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_far_down(encoding):
    rows = "".join(f"N{n},1,{'x' * 1000}\n" for n in range(400))
    assert read(f"Name,Strength,Notes\n{rows}Björn,1,".encode(encoding))[-1]["character"] == "Björn"


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["Skill", "Primary", "Group"], ["Axe", "Strength", "Axes"], ["Hatchet", "Strength"]]
    data = workbook(lambda sheet: sheet.merge_cells("C2:C3"), Skills=rows)
    assert [row["group"] for row in read(data)] == ["Axes", "Axes"]


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (51 * 2**20))
    return file.getvalue()


def far_corner():
    return workbook(lambda sheet: [sheet.cell(row, 16000, "x") for row in range(2, 200)], S=[["Name"], ["A"]])


BAD = {
    "Row 3, column “Strength”: “1.5” is not a whole number": "Name,Strength\nA,1\nB,1.5",
    "Row 4, column “Hero points”: “-1” is not a whole number from 0 to 99": "Party\n\nName,Hero points\nA,-1",
    "Row 2, column “Needs training”: “?” is neither yes nor no": "Skill,Primary,Needs training\nA,B,?",
    "Row 2, column “Use”: “magic” is not a use": "Skill,Primary,Use\nA,B,magic",
    "Row 3, column “Skill”: “CLIMB” is there twice, first in row 2": "Skill,Primary\nClimb,B\nCLIMB,B",
    "Row 2, column “Primary”: it is empty": "Skill,Primary\nA,",
    "Row 2, column 3: “Strength” has no heading": "Skill,Primary\nSword, bastard,Strength",
    "Row 2: a quotation mark is not closed": 'Name\n"Mira\nTam',
    "Row 1, column “spot”: columns 2 and 3 are the same": "Name,Spot,spot\nA,1,2",
    "Which column is Primary?": "Skill,Group\nA,B",
    "Row 3, column “Name”: this looks like a row of totals": "Name,Spot\nA,1\nTotal,1",
    "longer than 60 characters": "Name\n" + "x" * 61,
    "unreadable character": "Name\nMi\x1bra",
    "Which column is Name?": "Mira,1,2",
    "Row 1 is the header, and there is nothing under it": "Name,Spot\n",
    "The file is empty": " \n",
    "Sheet “S”, row 2, column B: the formula has no stored result": workbook(
        S=[["Name", "Spot"], ["A", "=1+1"]]
    ),
    "Sheet “B”, row 1 is the header": workbook(A=[["Name"], ["A"]], B=[["Name"]]),
    "Row 2: text follows a closing quotation mark": 'Name\n"Old" Tam',
    "Row 2: a cell is over 131,072 characters": "Name\n" + "a" * 200_000,
    "can't be read": workbook(A=[["Name"]])[:300],
    "old or password-protected": b"\xd0\xcf\x11\xe0 and so on",
    "limit of 5,000 rows": "Name\n" + "a\n" * (MAX_ROWS + 1),
    "limit of 1,200 columns": "Name" + ",a" * MAX_COLUMNS + "\nMira",
    "at most 10 MB": "Name\n" + "a" * MAX_MB * 2**20,
    "limit of 30 MB": bomb(),
    "row 2 is over the limit of 1,200 columns": far_corner(),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_with_its_cause(message):
    with pytest.raises(BadFile) as refusal:
        read(BAD[message])
    assert message in str(refusal.value)
