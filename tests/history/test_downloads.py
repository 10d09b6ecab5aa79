import csv
import io
from datetime import UTC, datetime
from urllib.parse import unquote

from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rolls.history.downloads import escape
from rolls.history.finder import BATCH
from rolls.models import Entry
from tests.history.evening import body, check, free, next_session, note, repeat
from tests.pages import words

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rows(response):
    return list(csv.DictReader(io.StringIO(body(response), newline="")))


def drawn(markdown):
    return BeautifulSoup(MARKDOWN.render(markdown), "html.parser")


def test_csv_holds_the_filtered_view_in_the_viewers_zone(group):
    next_session(group, "The ford")
    check(group, group.ben, group.tam, "Spot", (4, 4))
    roll = check(group, group.ana, group.mira, "Climb", (2, 3), 10, reason="Wet rock")
    Entry.objects.filter(pk=roll.pk).update(created=datetime(2024, 3, 1, 23, 30, tzinfo=UTC))
    group.ana.client.cookies["zone"] = "Asia/Tokyo"
    [row] = rows(group.ana.get("history_csv", character=group.mira.pk))
    assert row.pop("Arithmetic").startswith("Dice 5; ")
    assert row == {
        "Time": "2024-03-02 08:30:00",
        "Session": "Session 1: The ford",
        "Kind": "Check",
        "Who": "Mira",
        "What": "Climb",
        "Text": "Wet rock",
        "Dice": "d8: 2; d8: 3",
        "Result": "8",
        "Outcome": "Failure",
        "Target": "10",
        "Success level": "-2",
        "Chance": "0.7656",
        "Remarks": "",
        "Void": "",
    }


def test_text_stays_text_and_numbers_stay_numbers(group):
    note(group.ana, '=SUM(1,2)\n"two"')
    free(group.ana, "0-d6", [4])
    # As earlier releases stored it.
    Entry.objects.filter(kind="free").update(what="-d6")
    roll, text = rows(group.ana.get("history_csv"))
    assert text["Text"] == '\'=SUM(1,2)\n"two"'
    assert (roll["What"], roll["Result"]) == ("'-d6", "-4")


def test_long_downloads_hold_every_entry_once(group):
    roll = check(group, group.ana, group.mira, "Climb", (2, 3))
    repeat(roll, BATCH)
    repeat(check(group, group.ana, group.mira, "Climb", (6, 6)), 9)
    outcomes = [row["Outcome"] for row in rows(group.ana.get("history_csv", kind="check"))]
    assert outcomes == ["Success"] * 10 + ["Failure"] * (BATCH + 1)
    assert body(group.ana.get("session_markdown", roll.session_id)).count("**Mira**") == BATCH + 11


def test_markdown_tells_one_session_in_order(group):
    note(group.ana, "Earlier")
    Entry.objects.update(created=datetime(2024, 3, 1, tzinfo=UTC))
    session = next_session(group, "The *ford* #")
    check(group, group.ana, group.mira, "Climb", (8, 8), 10)
    note(group.ben, "# <b>Loot</b>\n\n    1. [a](b)\r---")
    response = group.ana.get("session_markdown", session)
    assert response["Content-Disposition"] == 'attachment; filename="the-sunken-road-session-1.md"'
    page = drawn(body(response))
    assert page.h1.text == "Session 1: The *ford* #"
    assert [words(item)[6:] for item in page.select("li")] == [
        "Session 1 begins",
        "Mira Climb — d8: 8; d8: 8 → 19 · Fluke vs 10",
        "Ben # <b>Loot</b> 1. [a](b) ---",
    ]
    assert {tag.name for tag in page.find_all()} == {
        "h1",
        "h2",
        "p",
        "ul",
        "li",
        "strong",
        "blockquote",
        "br",
    }


@given(st.text("\\`*_{}[]()<>#+-=.!|~&:;/ \n\t1aw", min_size=1).filter(str.strip))
@example("1) one")
@example("&amp; <http://a.test> ![a](b) ~~a~~")
def test_any_text_shows_as_itself(text):
    page = drawn(escape(text))
    assert [tag.name for tag in page.find_all()] == ["p"]
    assert page.p.text == " ".join(text.split())


def test_a_file_is_named_after_its_campaign_in_any_script(group):
    group.campaign.name = "Тёмный лес"
    group.campaign.save()
    disposition = group.ana.get("history_csv")["Content-Disposition"]
    assert unquote(disposition) == "attachment; filename*=utf-8''тёмный-лес-history.csv"
