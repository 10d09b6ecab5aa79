"""A recap as one message for a group's chat. It holds only what every player may see, whoever asks."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from django.utils.html import strip_tags

from campaigns.templatetags.prose import prose
from rolls.log.cards import Card
from rolls.log.visibility import Viewer
from rolls.models import Kind, PlaySession

from .episodes import Episode
from .recap import Beat, Recap, deed

# Discord's, which a message stays under.
LIMIT = 2000
_SUMMARY, _LINE = 700, 220
_ROOM_FOR_THE_COUNT = 50
_LINK = re.compile(r"(https?://[\w./?=&%#+:~-]*[\w/=])")
_MARKUP = re.compile(r"[\\*_~`|\[\]#>]|^-")
# What starts a mention, in Discord or Slack. A backslash does not stop one; a space of no width does.
_MENTION = re.compile(r"[@<]")
# What is left of a word, or of a link, which would lead elsewhere.
_CUT_OFF = re.compile(r"https?://\S*$| \S{0,20}$")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class _Line(NamedTuple):
    # Where there is no room for all, the lowest go in first.
    rank: int
    text: str


def chat_text(session: PlaySession) -> str:
    recap = Recap(Viewer.public(session.campaign), session)
    head = [f"**{_plain(str(session), _LINE)}** · {_plain(session.campaign.name, _LINE)}"]
    if session.summary:
        head.append(_plain(_without_markdown(session.summary), _SUMMARY))
    lines = list(_lines(recap))
    kept = _fitting(lines, LIMIT - _ROOM_FOR_THE_COUNT - _length("\n".join(head)))
    more = len(lines) - len(kept) + recap.left_out
    return "\n".join([*head, *kept, *[f"…and {more:,} more in the recap."] * bool(more)])


def _without_markdown(text: str) -> str:
    """Keep the words. Headings and the items of a list stay apart, although they end in no stop."""
    return re.sub(r"(?<=\w)\n+", " · ", unescape(strip_tags(prose(text))).strip())


def _lines(recap: Recap) -> Iterator[_Line]:
    for chapter in recap.chapters:
        if chapter.scene:
            yield _Line(1, f"\n**{_plain(chapter.scene.what, _LINE)}**")
        for beat in chapter.beats:
            yield _Line(_rank(beat), f"• {_plain(_in_words(beat), _LINE)}")


def _rank(beat: Beat) -> int:
    if isinstance(beat, Episode):
        return 0
    return 2 if beat.kind == Kind.CONTEST else 3 if beat.kind == Kind.NOTE else 4


def _in_words(beat: Beat) -> str:
    if isinstance(beat, Card):
        head = f"{beat.who} {deed(beat)}".strip()
        text = " · ".join(beat.full_text.splitlines())
        return f"{head}{':' if beat.kind == Kind.NOTE else ' —'} {text}" if text else head
    status = f" ({beat.status.lower()})" if beat.status else ""
    ending = [beat.ending.text] if beat.ending else []
    return " ".join([f"{beat.kind}: {beat.title}{status}.", *beat.facts, *ending])


def _fitting(lines: list[_Line], room: int) -> list[str]:
    """Pick the weightiest lines that there is room for, and keep their order."""
    kept = []
    for place, line in sorted(enumerate(lines), key=lambda each: each[1].rank):
        if (needed := _length(line.text) + 1) <= room:
            room -= needed
            kept.append(place)
    return [lines[place].text for place in sorted(kept)]


def _plain(text: str, most: int) -> str:
    """Make one line, of at most this length, that a chat shows as this text."""
    text = " ".join(_DIRECTION_MARKS.sub("", text).split())
    kept = text[:most]
    while _length(_escaped(kept)) >= most:
        kept = kept[:-10]
    return _escaped(text) if kept == text else f"{_escaped(_CUT_OFF.sub('', kept))}…"


def _escaped(text: str) -> str:
    """A link stays one. Its angle brackets keep a preview of it out of the chat."""
    pieces = _LINK.split(text)
    pieces[::2] = [_MENTION.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", each)) for each in pieces[::2]]
    pieces[1::2] = [f"<{link}>" for link in pieces[1::2]]
    return "".join(pieces)


def _length(text: str) -> int:
    """Count as a browser does, to which most emoji are two characters."""
    return len(text.encode("utf-16-le")) // 2
