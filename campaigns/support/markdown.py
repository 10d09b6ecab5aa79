"""The subset of Markdown that users may write, for pages and downloads alike.

The subset has no HTML, images or reference-style links, and its links lead only to web and mail addresses.
Any character that would start an excluded construct is escaped before a parser sees the text.
"""

import re
from collections.abc import Callable

_UNWANTED = [
    r"\\?<",
    r"!(?=\[)",
    # A reference could repeat one long address for megabytes, and would swallow a line like "[Mira]: Run!".
    r"(?<=\]):",
    r"(?<=\])\((?!https?://|mailto:|[/#])",
]
_NO_EMPHASIS = [
    # Multiplication, as in "2d6*10" or "2*level".
    r"(?<=[\d)])\*(?=\(|(?u:[^\W_]))|(?<=%|(?u:[^\W_]))\*(?=\d)",
    r"(?<!~)~(?!~)",
    r"(?<=/)_(?=_)|(?<=/_)_",
]
# Addresses with brackets or backticks are excluded, since a parser might not read them as one link.
_AUTOLINK = r"<(?:https?://|mailto:)[^\s<>\[\]`\\]*>"
_BARE_ADDRESS = r"(?:https?://|www\.)[^\s<>\[\]`\\|!]*"
_PATTERNS = [rf"(?P<kept>\\[^<]|{_AUTOLINK})", f"(?P<address>{_BARE_ADDRESS})", *_UNWANTED, *_NO_EMPHASIS]
# No pattern starts at a space, or at a letter other than "h" or "w". Saying so first skips most of a text.
_MARKS = re.compile(f"(?=[^ a-gi-vx-z])(?:{'|'.join(_PATTERNS)})", re.IGNORECASE | re.ASCII)
# Emphasis marks inside an address, which need escaping. Marks at the end of the address may close emphasis
# around it, and an underscore within a word is harmless, so neither is matched.
_MARKS_IN_ADDRESS = re.compile(r"(?!(?<=[^\W_])_[^\W_])(?<![_*~])[_*~]++(?=\.?[\w/])")


def restricted(markdown: str, escape: Callable[[str], str]) -> str:
    """Pass each character that must stay text through `escape`, and make every line break a hard one."""

    def replace(found: re.Match[str]) -> str:
        if address := found["address"]:
            return _MARKS_IN_ADDRESS.sub(lambda marks: "".join(map(escape, marks[0])), address)
        return found["kept"] or escape(found[0][-1])

    lines = _MARKS.sub(replace, markdown).splitlines()
    return "\n".join(line if line.endswith("\\") else f"{line}  " for line in lines)
