"""A place in what someone typed, and the refusals that point at it."""

import re
import string
from typing import NoReturn

from ..values import IllegalMove

HOW = "Write dice like 3d6+2, 4d6kh3 or d%."
# These two tables swap one character for one, so positions in `text` match positions in what was typed.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_PLAIN = str.maketrans(string.ascii_uppercase + "КД−–—÷", string.ascii_lowercase + "кд---/")
_USUAL = str.maketrans({"w": "d", "к": "d", "д": "d", "×": "*", "≥": ">=", "≤": "<="})
_QUOTED = 24


class Cursor:
    def __init__(self, typed: str) -> None:
        self.typed = typed.translate(_NARROW).strip()
        # What the patterns are matched against.
        self.text = self.typed.translate(_PLAIN)
        self.at = 0

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, after any spaces."""
        return re.compile(rf"\s*(?:{pattern})").match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def since(self, start: int) -> str:
        """Return what has been read since `start`, in the formula's usual spelling."""
        text = "".join(self.text[start : self.at].split())
        return text.translate(_USUAL).replace("df", "dF")

    @property
    def rest(self) -> str:
        return self.typed[self.at :].strip()

    def refuse(self, advice: str = HOW) -> NoReturn:
        """Refuse what comes next."""
        done = self.typed[: self.at].strip()
        if not self.rest:
            raise IllegalMove(f"Something is missing{done and f' after “{done}”'}. {advice}")
        raise IllegalMove(f"Can’t read “{shortened(self.rest)}”{done and f' after “{done}”'}. {advice}")


def shortened(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
