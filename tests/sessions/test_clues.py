"""Recaps tell the texts that checks revealed, to those who may know them."""

from rolls.models import Kind
from tests.moves import call, newest, play
from tests.pages import soup, words
from tests.sessions.story import chat, end, scene, told

KEY = "A key lies under the mat"


def times_told(person, session):
    """Count the clue in the recap, the chat message and "Last time"."""
    texts = (" ".join(told(person, session)), chat(person, session), words(soup(person.get("last_time"))))
    return [text.count(KEY) for text in texts]


def test_a_clue_is_told_once_and_only_to_its_readers_until_it_is_shared(group, dice):
    scene(group, "The porch")
    asked = call(group, "Spot", group.mira, group.tam, target=9, win_text=KEY, audience="private")
    dice(7, 7)
    play(group.ana, "answer", asked, group.mira)
    clue, first = newest(kind=Kind.CLUE), end(group)
    assert [times_told(person, first) for person in (group.ana, group.ben)] == [[1, 0, 1], [0, 0, 0]]

    scene(group, "The hall")
    dice(7, 7)
    play(group.ben, "answer", asked, group.tam)
    play(group.ana, "share_clue", clue)
    # Tonight's clues are no part of "Last time".
    assert KEY not in words(soup(group.ben.get("last_time")))
    second = end(group)
    assert [times_told(person, second) for person in (group.gm, group.ben)] == [[1, 1, 1]] * 2
