"""A recap as lines of plain text, for a chat message and for "Last time"."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from campaigns.models import Character
from rolls.log.cards import Card
from rolls.models import CLUE_KINDS, Kind

from .episodes import Episode
from .recap import Beat, Recap, deed


class Rank(IntEnum):
    """The order in which lines get room."""

    SUMMARY = auto()
    FAREWELL = auto()
    EPISODE = auto()
    REST_OF_SUMMARY = auto()
    SCENE = auto()
    CHECK = auto()
    NOTE = auto()
    OTHER = auto()
    REST_OF_A_LINE = auto()


class Line(NamedTuple):
    text: str
    rank: Rank
    # Whether the line tells of an entry that some players can't see.
    is_private: bool = False
    # The id of the challenge that the line tells of, or empty.
    challenge_id: str = ""


def story_lines(recap: Recap) -> Iterator[Line]:
    for chapter in recap.chapters:
        if chapter.title:
            yield Line(chapter.title, Rank.SCENE, bool(chapter.scene and recap.is_private(chapter.scene)))
        for beat in chapter.beats:
            challenge_id = beat.challenge_id if isinstance(beat, Episode) else ""
            yield Line(_in_words(beat), _rank(beat), recap.is_private(beat), challenge_id)


def _rank(beat: Beat) -> Rank:
    if isinstance(beat, Episode):
        return Rank.CHECK if beat.is_minor else Rank.EPISODE
    if beat.tone in Character.FAREWELLS:
        return Rank.FAREWELL
    if beat.kind in CLUE_KINDS:
        return Rank.EPISODE
    if beat.kind == Kind.CONTEST:
        return Rank.CHECK
    return Rank.NOTE if beat.kind == Kind.NOTE else Rank.OTHER


def _in_words(beat: Beat) -> str:
    if isinstance(beat, Card):
        head = f"{beat.who} {deed(beat)}".strip()
        text = " · ".join(beat.full_text.splitlines())
        return f"{head}{':' if beat.kind in (Kind.NOTE, *CLUE_KINDS) else ' —'} {text}" if text else head
    title = f"{beat.kind}: {beat.title}" + (f" ({beat.status.lower()})" if beat.status else "")
    stop = "" if title.endswith((".", "?", "!", "…")) else "."
    ending = beat.ending.text if beat.ending else ""
    return " ".join(filter(None, [title + stop, beat.gist, *beat.facts, ending]))
