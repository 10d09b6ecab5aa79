"""The recap as one message for a chat."""

import re

import pytest

from rolls.models import PlaySession
from rolls.sessions.chat import LIMIT
from tests.history.evening import attempt, challenge, check, next_session, note, repeat
from tests.pages import soup
from tests.sessions.story import scene


def chat(person, session):
    return soup(person.get("session_chat", session)).textarea.text


def test_it_is_the_story_in_brief_and_the_same_whoever_copies_it(group):
    session = next_session(group, "The ford")
    group.gm.post("edit_session", session, summary="# Wet\n\nTom & Jerry **swam**.")
    scene(group, "The gorge", "A long read")
    attempt(group, challenge(group, mode="levels", goal=9, hidden_target=True), (6, 6))
    check(group, group.ben, group.tam, "Spot", (8, 8))
    note(group.ana, "Map: https://a.test/old_map?a=1&b=2.")
    note(group.gm, "The butler", "gm")
    note(group.ana, "I stole it", "private")
    check(group, group.gm, group.guard, "Spot", (1, 1), audience="gm")
    assert chat(group.gm, session) == chat(group.ana, session)
    assert chat(group.gm, session).splitlines() == [
        "**Session 1: The ford** · The Sunken Road",
        "Wet · Tom & Jerry swam.",
        "",
        "**The gorge**",
        "• Challenge: Cross the gorge (still pending). Failures: 0.",
        "• Tam tries Spot: fluke",
        "• Ana: Map: <https://a.test/old_map?a=1&b=2>.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "@everyone @here @\u202eeveryone <@1> <@&2> <#3> <!channel>",
        "https://a.test/@everyone &#64;here",
        "||a|| `b` **c** _d_ ~~e~~ \\* [f](g)",
        "# a\n> b\n>>> c\n-# d",
    ],
)
def test_no_text_pings_or_marks_anything_up(group, text):
    session = next_session(group, text[:60])
    PlaySession.objects.update(summary=text)
    scene(group, text)
    note(group.ana, text)
    message = chat(group.gm, session)
    unescaped = re.sub(r"\\.|<https://a\.test/>", "", message)
    assert not re.search(r"[@<](?!\u200b)|[_~`|\[\]#>\u202e]", unescaped)
    assert unescaped.count("*") == len("****") * 2


@pytest.mark.parametrize("filler", ["word ", "🎲", "*", "@"])
def test_the_longest_evening_fits_and_keeps_what_matters_most(group, filler):
    session = next_session(group, (filler * 60)[:60])
    PlaySession.objects.update(summary=(filler * 5000)[:5000])
    repeat(note(group.ana, (filler * 1000)[:1000]), 100)
    attempt(group, challenge(group, goal=1), (6, 6))
    message = chat(group.gm, session)
    assert LIMIT - 300 < len(message.encode("utf-16-le")) / 2 < LIMIT
    *_, last, count = message.splitlines()
    assert last.startswith("• Challenge: Cross the gorge (won).")
    assert count == f"…and {101 - message.count('• Ana')} more in the recap."
