"""Escapes people's text for a chat such as Discord.

Markup and mentions are broken, and web addresses stay whole.
"""

import re
from collections.abc import Iterator

from campaigns.templatetags.links import ADDRESS

_MARKUP = re.compile(r"[\\*_~`|\[\]#>]|^-")
# The signs that start a mention in Discord or Slack. A zero-width space stops a mention; a backslash doesn't.
_MENTION = re.compile(r"[@<]")
# The first letter of "@everyone" or "@here" inside a web address.
_MENTION_IN_ADDRESS = re.compile(r"(?<=@)(?:e(?=veryone)|h(?=ere))")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# A word with the space before it. A longer run of letters may be cut anywhere.
_WORD = re.compile(r" ?\S{1,20}| ")


def plain(text: str, most: int) -> str:
    """Return one escaped line of at most `most` characters. A longer text is cut between words."""
    kept, room = [], most
    for piece in _escaped_pieces(" ".join(_DIRECTION_MARKS.sub("", text).split())):
        kept.append(piece)
        room -= length(piece)
        if room < 0:
            while kept and room < len("…"):
                room += length(kept.pop())
            return "".join(kept).rstrip() + "…"
    return "".join(kept)


def length(text: str) -> int:
    """Return the text's length as a browser counts it, where most emoji are two characters."""
    return len(text.encode("utf-16-le")) // 2


def _escaped_pieces(text: str) -> Iterator[str]:
    for place, part in enumerate(ADDRESS.split(text)):
        if place % 2:
            yield _link(part)
        else:
            for word in _WORD.findall(part):
                yield _MENTION.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", word))


def _link(address: str) -> str:
    """Angle brackets mark where the address ends, and keep a preview of it out of the chat."""
    scheme = "https://" if address.lower().startswith("www.") else ""
    # Percent-encoding one letter leaves the address the same, and breaks the mention.
    unmentioning = _MENTION_IN_ADDRESS.sub(lambda letter: f"%{ord(letter[0]):X}", address)
    return f"<{scheme}{unmentioning}>"
