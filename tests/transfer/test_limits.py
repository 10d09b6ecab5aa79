"""A file over a limit is refused before it is parsed, and one within them is read a part at a time."""

import gzip
import io
import json
import re
import time
import tracemalloc
import zipfile
import zlib
from contextlib import contextmanager

import pytest
from django.core.management import CommandError
from openpyxl.worksheet._reader import WorkSheetParser

from campaigns.spreadsheets import csv_reading, xlsx_reading
from campaigns.spreadsheets.opening import open_spreadsheet
from campaigns.spreadsheets.sheets import MAX_COLUMNS, MAX_ROWS, TOP_ROWS
from campaigns.support import uploads
from campaigns.support.problems import BadFile
from rolls.notes.services import write_note
from rolls.transfer import outline, reading
from rolls.transfer.schema import SECTIONS
from tests.transfer.evening import tap
from tests.transfer.helpers import exported, preview, rows_of, run, send_campaign, text_of, workbook

MB = 2**20
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


@contextmanager
def allocating_under(limit):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


def refusal(file):
    with pytest.raises(BadFile) as error:
        reading.read_campaign(io.BytesIO(file))
    return str(error.value)


def with_rows(file, section, rows):
    return file.replace(f'"{section}":['.encode(), f'"{section}":['.encode() + rows)


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(uploads, "_CHUNK", 101)
    monkeypatch.setattr(outline, "_RUN_BYTES", 1500)


@pytest.mark.parametrize("section", [section.name for section in SECTIONS])
def test_tiny_rows_in_any_section_are_only_counted(db, played_file, section, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 1000)
    file = with_rows(played_file, section, b'{"challenge":"","character":""},' * 600_000)
    with allocating_under(12 * MB):
        assert "over the limit of 1,000 rows" in refusal(file)


def test_too_many_skills_are_refused_before_any_is_parsed(group):
    assert "at most 600 skills" in refusal(with_rows(exported(group.campaign), "skills", b"0," * 601))


@pytest.mark.parametrize("value", [b'"%b"', b"[%b0]"], ids=["text", "list"])
@pytest.mark.parametrize(("key", "place"), [(b'"house_rules":', "“campaign”"), (b'"record":', "“entries”")])
def test_one_huge_value_is_never_held(db, played_file, key, place, value, monkeypatch):
    monkeypatch.setattr(outline, "MAX_ROW_MB", 2)
    file = played_file.replace(key, key + value % (b"[]," * 8 * MB) + b',"x":', 1)
    with allocating_under(12 * MB):
        assert f"{place} is over the limit of 2 MB for one value" in refusal(file)


def test_a_long_log_is_never_held_unpacked_even_if_packing_lags(group, monkeypatch):
    def compress_slowly(data, level, compress=zlib.compress):
        time.sleep(0.05)
        return compress(data, level)

    write_note(tap(group.gm), text="Words " * 300, audience="everyone")
    file = json.loads(exported(group.campaign))
    note = file["entries"][-1] | {"text": "Words " * 2000}
    file["entries"] = [note | {"id": f"{n:016x}", "number": n} for n in range(1, 3001)]
    packed = io.BytesIO(gzip.compress(json.dumps(file).encode(), 1))
    monkeypatch.setattr(zlib, "compress", compress_slowly)
    with allocating_under(15 * MB):
        assert reading.read_campaign(packed).counts["entries"] == 3000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "layout", [None, {}, {"indent": 2, "sort_keys": True}], ids=["ours", "flat", "sorted"]
)
def test_where_a_file_is_cut_changes_nothing(played, small_parts, layout, encoding):
    for note in ('"},{"created":[', "]} \\", '\\"🐉\\\\', "\\u0000"):
        write_note(tap(played.gm), text=note, audience="everyone")
    text = exported(played.campaign).decode()
    if layout is not None:
        text = json.dumps(json.loads(text), ensure_ascii=False, **layout)
    file = text.encode(encoding)
    assert rows_of(send_campaign(played.gm, gzip.compress(file)).campaign) == rows_of(played.campaign)


def test_junk_nested_deeply_in_a_record_is_refused_in_any_row(db, played_file, small_parts):
    head, *rest = played_file.split(b'"record":{')
    for row in range(len(rest)):
        parts = [*rest[:row], b'"junk":%b,' % (b"[" * 31 + b"]" * 31) + rest[row], *rest[row + 1 :]]
        assert "nested too deeply" in refusal(b'"record":{'.join([head, *parts]))


def test_a_mistake_in_a_later_part_is_named_by_its_place_in_the_file(db, played_file, small_parts):
    file = json.loads(played_file)
    last = len(file["entries"])
    file["entries"][-1]["number"] = 999
    assert f"“entries”, row {last}: entries must be numbered" in refusal(json.dumps(file).encode())
    file["entries"][-1]["number"] = "x"
    text = json.dumps(file).encode()
    assert f"$.entries[{last - 1}].number" in refusal(text)
    byte = text.rindex(b'"x"')
    assert f"(byte {byte})" in refusal(text.replace(b'"number": "x"', b'"number": xxx'))


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b"]}\n", b",]}"), (b"]}\n", b"],}"), (b"]}\n", b"]}{}"), (b"]}\n", b"]"), (b"},\n{", b"}\n{")],
)
def test_broken_json_between_rows_is_refused(db, played_file, good, bad):
    assert "damaged or cut short" in refusal(played_file.replace(good, bad))


def test_a_newer_file_says_so_whatever_lists_it_has():
    assert "newer Tableside" in refusal(b'{"maps":[{"a":1}],"format":"tableside-campaign","version":99}')


def test_a_check_that_passed_does_not_excuse_another(db, played_file):
    file = json.loads(played_file)
    good = next(row for row in file["entries"] if row["kind"] == "check")
    last = file["entries"][-1]
    bad = json.loads(json.dumps(good)) | {"id": "0" * 16, "number": last["number"] + 1}
    bad["created"], bad["record"]["check"]["actions"] = last["created"], 10**6
    file["entries"].append(bad)
    assert "its check has a number beyond" in refusal(json.dumps(file).encode())


def sheets_in(data):
    sheets = open_spreadsheet(data).sheets
    if sheets[0].problem:
        raise BadFile(sheets[0].problem)
    return sheets


def book(rows="", texts="", edit=("", "")):
    """A sheet headed Name, with more rows as XML, and shared texts as Excel keeps them."""
    source = zipfile.ZipFile(io.BytesIO(workbook(S=[["Name"]])))
    parts = {name: source.read(name).decode() for name in source.namelist()}
    sheet = re.sub("<sheetData>.*</sheetData>", "<sheetData>|</sheetData>", parts["xl/worksheets/sheet1.xml"])
    parts["xl/worksheets/sheet1.xml"] = re.sub("<dimension.*?>", "", sheet).replace("|", shared(0) + rows)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}"><si><t>Name</t></si>{texts}</sst>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, re.sub(*edit, xml) if edit[0] else xml)
    return file.getvalue()


def shared(number, cells=1):
    return "<row>" + f'<c t="s"><v>{number}</v></c>' * cells + "</row>"


def names(count):
    return {
        "rows": "".join(shared(n) for n in range(1, count + 1)),
        "texts": "".join(f"<si><t>N{n}</t></si>" for n in range(1, count + 1)),
    }


@pytest.fixture
def parsed_rows(monkeypatch):
    parse, rows = WorkSheetParser.parse_row, []
    monkeypatch.setattr(WorkSheetParser, "parse_row", lambda *given: rows.append(1) or parse(*given))
    return rows


FAR = '<row r="900"><c r="ATE900"><v>1</v></c></row>'
WORKBOOKS = {
    "5,000 rows": lambda: book(**names(60_000)),
    "“S”, row 900 is over the limit of 1,200 columns": lambda: book(shared(0) * 500 + FAR),
    "50,000 cells and formats in one place": lambda: book(f"<row>{'<c/>' * 1_000_000}</row>"),
    "20,000 rows, blank ones included": lambda: book('<row r="900000"><c r="A900000"><v>1</v></c></row>'),
    "2,000 columns in all its sheets": lambda: book(shared(0, 1200), edit=("(<sheet .*?>)", r"\1" * 100)),
    "100 sheets": lambda: book(edit=("(<sheet .*?>)", r"\1" * 101)),
    "50,000 styles": lambda: book(edit=("</cellXfs>", "<xf/>" * 500_000 + "</cellXfs>")),
    "60,000 XML elements": lambda: book(shared(400_000), "<si><t>a</t></si>" * 400_000),
    "10,000,000 characters": lambda: book(shared(1, 1000) * 50, f"<si><t>{'a' * MB}</t></si>"),
}


@pytest.mark.parametrize("message", WORKBOOKS)
def test_a_workbook_over_a_limit_is_refused_from_its_first_rows(message, parsed_rows, monkeypatch):
    monkeypatch.setattr(xlsx_reading, "MAX_READ_ELEMENTS", 60_000)
    file = WORKBOOKS[message]()
    with allocating_under(40 * MB), pytest.raises(BadFile, match=message):
        sheets_in(file)
    assert len(parsed_rows) <= 30


def test_a_workbook_at_the_limits_is_read():
    [sheet] = sheets_in(book(**names(MAX_ROWS)))
    assert list(sheet.rows.values())[1:] == [[f"N{n}"] for n in range(1, MAX_ROWS + 1)]
    [sheet] = sheets_in(book(FAR.replace("ATE", "ATD")))
    assert len(sheet.rows[900]) == MAX_COLUMNS


def test_cells_and_rows_that_have_only_a_format_are_not_parsed(parsed_rows):
    blank = "".join(
        f'<row r="{n}" ht="9"><c r="A{n}" s="0"/><c r="B{n}" s="0"/></row>' for n in range(2, 900)
    )
    [sheet] = sheets_in(book(blank + '<row r="900"><c r="A900" s="0"/><c r="B900"><v>1</v></c></row>'))
    assert (sheet.rows, len(parsed_rows)) == ({1: ["Name"], 900: ["", "1"]}, 2)


def test_a_text_is_read_with_its_formatted_parts_and_without_its_pronunciation():
    text = "<r><t>Old</t></r><r><rPr><b/></rPr><t> Ox</t></r><rPh><t>oks</t></rPh>"
    [sheet] = sheets_in(
        book(shared(1) + f'<row><c t="inlineStr"><is>{text}</is></c></row>', f"<si>{text}</si>")
    )
    assert sheet.rows[2] == sheet.rows[3] == ["Old Ox"]


def test_blank_rows_under_a_csv_table_do_not_count():
    assert sheets_in(b"Name,HP\nOx,\n" + b",\n" * 100_000)[0].rows == {1: ["Name", "HP"], 2: ["Ox"]}


@pytest.mark.parametrize(("rows", "columns"), [(600, 1000), (1, 2_000_000)])
def test_a_csv_of_too_many_cells_is_refused(rows, columns):
    with pytest.raises(BadFile, match="500,000 cells"):
        sheets_in((b"a," * columns + b"\n") * rows)


def test_a_long_sheet_with_no_header_is_passed_over(parsed_rows):
    [_, sheet] = sheets_in(workbook(Loot=[[n] for n in range(3000)], Party=[["Name"], ["Mira"]]))
    assert (sheet.rows, len(parsed_rows)) == ({1: ["Name"], 2: ["Mira"]}, 32)


def test_a_long_csv_is_read_only_to_the_limit(monkeypatch):
    cells = []
    monkeypatch.setattr(csv_reading, "unguard", lambda cell: cells.append(cell) or cell)
    with pytest.raises(BadFile, match="5,000 rows"):
        sheets_in(b"Name\n" + b"'a\n" * 500_000)
    # The top rows are read a second time, to tell a table from stat blocks.
    assert MAX_ROWS < len(cells) <= MAX_ROWS + 2 * TOP_ROWS


def test_a_very_wide_csv_is_refused_for_its_width():
    with pytest.raises(BadFile, match="Row 2 is over the limit of 1,200 columns"):
        sheets_in(b"Name\n" + b"a," * 500_000)


def test_the_page_and_the_command_refuse_in_the_same_words(group, tmp_path):
    rows = gzip.compress(with_rows(exported(group.campaign), "members", b"{}," * 600_000))
    long = book(**names(6000))
    for file, page, message in (
        (rows, send_campaign(group.gm, rows).text, "The campaign is over the limit of 500,000 rows."),
        (long, text_of(preview(group.gm, long)), "It is over the limit of 5,000 rows."),
    ):
        assert message in page
        (tmp_path / "file").write_bytes(file)
        with pytest.raises(CommandError, match=message):
            run("import_file", tmp_path / "file", "--dry-run")
