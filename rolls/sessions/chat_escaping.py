"""People's text, escaped for a chat such as Discord: with no markup or mention, and its addresses whole."""

import re
from collections.abc import Iterator

from campaigns.templatetags.links import ADDRESS

_MARKUP = re.compile(r"[\\*_~`|\[\]#>]|^-")
# What starts a mention, in Discord or Slack. A backslash does not stop one; a space of no width does.
_MENTION = re.compile(r"[@<]")
# The first letter of a mention that an address can hold.
_MENTION_IN_ADDRESS = re.compile(r"(?<=@)(?:e(?=veryone)|h(?=ere))")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# A word with the space before it. A longer run of letters may be cut anywhere.
_WORD = re.compile(r" ?\S{1,20}| ")


def plain(text: str, most: int) -> str:
    """Make one line, of at most this length, that a chat shows as this text. It is cut between words."""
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
    """Count as a browser does, to which most emoji are two characters."""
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
    # A percent-encoded letter is the same address, and no longer a mention.
    unmentioning = _MENTION_IN_ADDRESS.sub(lambda letter: f"%{ord(letter[0]):X}", address)
    return f"<{scheme}{unmentioning}>"
