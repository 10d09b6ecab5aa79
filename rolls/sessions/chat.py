"""A recap as one message for a group's chat. Whoever asks, it holds only what every player may see."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from django.utils.html import strip_tags

from campaigns.templatetags.links import ADDRESS
from campaigns.templatetags.prose import prose
from rolls.log.visibility import Viewer
from rolls.models import PlaySession

from .chat_escaping import length, plain
from .evening import Evening
from .lines import Rank, story_lines
from .recap import Recap

# Discord's limit on the length of a message.
LIMIT = 2000
_ROOM_FOR_THE_COUNT = 50
# How many characters each sort of line gets at first, if the message can't hold everything.
_SUMMARY, _EPISODE, _LINE = 700, 600, 220
_HTML_LINK = re.compile(r'<a href="(https?://[^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
_BETWEEN_CELLS = re.compile(r"(?<=</t[hd]>)(?=<t[hd])")


class _ChatLine(NamedTuple):
    # The text as people wrote it. The markup around the text is in `pattern`.
    text: str
    rank: Rank
    pattern: str
    first_share: int
    rank_of_rest: Rank = Rank.REST_OF_A_LINE

    def written(self, most: int) -> str:
        return self.pattern.format(plain(self.text, most - length(self.pattern.format(""))))


def chat_text(session: PlaySession) -> str:
    recap = Recap(Evening(Viewer.public(session.campaign), session))
    head = f"**{plain(str(session), _LINE)}** · {plain(session.campaign.name, _LINE)}"
    lines = list(_lines(recap))
    whole = "\n".join([head, *(line.written(LIMIT) for line in lines)])
    if length(whole) < LIMIT and not recap.left_out:
        return whole
    kept = _fitting(lines, LIMIT - _ROOM_FOR_THE_COUNT - length(head))
    more = len(lines) - len(kept) + recap.left_out
    return "\n".join([head, *kept, *[f"…and {more:,} more in the recap."] * bool(more)])


def _without_markdown(text: str) -> str:
    """Return only the words and addresses.

    Headings, items and cells get a separator, as they have no stop.
    """
    html = _BETWEEN_CELLS.sub(", ", _HTML_LINK.sub(_with_address, prose(text)))
    words = unescape(strip_tags(html)).strip()
    return re.sub(r"(?<=\w)\n+", " · ", words)


def _with_address(link: re.Match[str]) -> str:
    address, label = link.groups()
    return label if ADDRESS.fullmatch(unescape(label)) else f"{label} ({address})"


def _lines(recap: Recap) -> Iterator[_ChatLine]:
    if summary := _without_markdown(recap.session.summary):
        yield _ChatLine(summary, Rank.SUMMARY, "{}", _SUMMARY, Rank.REST_OF_SUMMARY)
    for text, rank, *_ in story_lines(recap):
        pattern = "\n**{}**" if rank is Rank.SCENE else "• {}"
        yield _ChatLine(text, rank, pattern, _EPISODE if rank is Rank.EPISODE else _LINE)


def _fitting(lines: list[_ChatLine], room: int) -> list[str]:
    """Fit the lines into the room, in order of rank.

    Each line gets a first share, and later the rest of its length.
    """
    starts = [(line.rank, place, True) for place, line in enumerate(lines)]
    rests = [(line.rank_of_rest, place, False) for place, line in enumerate(lines)]
    kept: dict[int, str] = {}
    for _, place, is_start in sorted(starts + rests):
        line = lines[place]
        if is_start and length(start := line.written(line.first_share)) < room:
            kept[place] = start
            room -= length(start) + len("\n")
        elif not is_start and place in kept:
            room += length(kept[place])
            kept[place] = line.written(room)
            room -= length(kept[place])
    return [kept[place] for place in sorted(kept)]
