"""The recap as one message for a chat."""

import re

import pytest

from rolls.health.services import mark
from rolls.models import PlaySession
from rolls.sessions.chat import LIMIT
from rolls.sessions.chat_escaping import length, plain
from tests import moves
from tests.history.evening import attempt, challenge, check, next_session, note, play, repeat
from tests.sessions.story import chat, scene


def test_a_roll_that_is_told_for_its_hero_point_says_so(group):
    session = next_session(group)
    check(group, group.ana, group.mira, "Climb", (4, 4, 9), hero=True)
    assert chat(group.ana, session).splitlines()[1:] == ["• Mira tries Climb with a hero point: success"]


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
    unescaped = re.sub(r"\\.|<https://a\.test/@%65veryone>", "", message)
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


@pytest.mark.parametrize("notes", [0, 60])
def test_all_of_the_fallen_and_a_long_summary_are_kept_while_there_is_room(group, notes):
    foes = [group.add_character(f"Goblin of the Black Marsh {n}", [0] * 4, {}, is_npc=True) for n in range(7)]
    session = moves.start_fight(group, dict.fromkeys(foes, 1)).session
    for foe in foes:
        play(group.gm, mark, character=foe, state="down")
    repeat(note(group.ana, "A long aside. " * 30), notes)
    summary = "We crossed the marsh. " * 45 + "\n\nNext week: the tower."
    group.gm.post("edit_session", session, summary=summary)
    message = chat(group.ana, session)
    assert length(message) < LIMIT
    assert message.splitlines()[1] == " ".join(summary.split())
    assert message.splitlines()[2].endswith("Marsh 5 and Goblin of the Black Marsh 6.")
    assert message.endswith("more in the recap.") == bool(notes)


def test_the_room_that_is_left_goes_to_lines_that_were_cut(group):
    session = next_session(group)
    repeat(note(group.ana, "word " * 199), 2)
    message = chat(group.ana, session)
    assert LIMIT - 70 < length(message) < LIMIT
    assert [line.endswith("word…") for line in message.splitlines()[1:]] == [False, True, True]


@pytest.mark.parametrize(
    "address",
    [
        "https://a.test/wiki/Baldur's_Gate",
        "https://a.test/wiki/Troll_(myth)",
        "https://a.test/@mira/maps?at=@51.5,-0.1;z=2",
        "https://a.test/__init__/x",
    ],
)
def test_an_address_stays_whole(group, address):
    session = next_session(group)
    group.gm.post("edit_session", session, summary=f"See {address}, or [the map]({address}).")
    note(group.ana, f"(See {address}.)")
    assert chat(group.ana, session).splitlines()[1:] == [
        f"See <{address}>, or the map (<{address}>).",
        f"• Ana: (See <{address}>.)",
    ]


def test_the_cells_of_a_table_stay_apart(group):
    session = next_session(group)
    group.gm.post("edit_session", session, summary="|Gold|Gems|\n|-|-:|\n|1|2|\n|*3*|4|")
    assert chat(group.ana, session).splitlines()[1:] == ["Gold, Gems · 1, 2 · 3, 4"]


def test_a_line_is_never_cut_inside_an_address_or_an_escape():
    text = "Go *now* to www.a.test/@here_(x) at once"
    assert {plain(text, most) for most in range(1, 60)} == {
        "…",
        "Go…",
        "Go \\*now\\*…",
        "Go \\*now\\* to…",
        "Go \\*now\\* to <https://www.a.test/@%68ere_(x)>…",
        "Go \\*now\\* to <https://www.a.test/@%68ere_(x)> at…",
        "Go \\*now\\* to <https://www.a.test/@%68ere_(x)> at once",
    }
    assert all(length(plain(text, most)) <= most for most in range(1, 60))
