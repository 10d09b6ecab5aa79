"""The GM's own Markdown in a session's file, as another program reads it."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from markdown_it import MarkdownIt

from rolls.sessions.markdown import quoted_markdown
from tests.history.evening import body
from tests.hostile_markdown import FRAGMENTS, assert_harmless
from tests.sessions.story import scene


def read(markdown):
    """Read it as a program does that trusts every link."""
    reader = MarkdownIt("commonmark")
    reader.validateLink = lambda address: True
    return BeautifulSoup(reader.render(markdown), "html.parser")


@pytest.mark.parametrize("link", ["[Go](javascript:alert(1))", "[Go]\n\n[Go]: javascript:alert(1)"])
def test_only_links_to_the_web_are_kept(group, link):
    session = scene(group, "The gorge", f"[Map](https://a.test/__init__/x), 2d6*10 or 1d4*5 {link}").session
    session.summary = link
    session.save()
    page = read(body(group.ana.get("session_markdown", session)))
    assert [each["href"] for each in page("a")] == ["https://a.test/__init__/x"]
    assert "Map, 2d6*10 or 1d4*5" in page.text


@given(FRAGMENTS)
@example("\\![a](https://a.test) \\\\<b> `<https://a`[a](javascript:a)>")
def test_no_text_makes_markup_of_its_own(text):
    assert_harmless(read(quoted_markdown(text)))
