"""A template's indentation stays on the server, and what people type reaches the browser as they typed it."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.moves import call, challenge, missed, play, roll
from tests.pages import soup

TYPED = "Two doors:\n    the  left one\n\n<p>\n  {% if x %} the right one"


@pytest.mark.parametrize("who", ["gm", "ana"])
@pytest.mark.parametrize("name", ["table", "log", "party", "rules"])
def test_no_indentation_reaches_a_page(group, who, name):
    roll(group, group.ana, group.mira, "Climb", target=11)
    call(group, "Climb", group.mira, target=11)
    challenge(group, "Climb", target=11, difficulty="")
    sent = getattr(group, who).get(name).content.decode()
    assert ("Ruling" if name == "rules" else "Climb") in sent
    assert re.findall(r"(?m)^ +<(?:li|p|button).*", sent) == []


def test_no_indentation_reaches_the_stream(group, before):
    roll(group, group.ana, group.mira, "Climb", target=11)
    card = dict(missed(group.ben, before))["entry"]
    assert "Climb" in card
    assert " " * 4 not in card


def test_a_note_keeps_its_lines_and_spaces(group, before):
    note = play(group.ana, "note", text=TYPED)
    streamed = BeautifulSoup(dict(missed(group.ben, before))["entry"], "html.parser")
    assert streamed.select_one(".entry-text").text == TYPED
    assert soup(group.ben.get("table")).select_one(f"#e{note.pk} .entry-text").text == TYPED
    # A browser drops the line break that follows `<textarea>`.
    assert soup(group.ana.get("edit_note", note)).textarea.text == "\n" + TYPED
