"""The errors that refuse an imported file, and helpers for their messages."""

import unicodedata
from collections.abc import Iterable

_SHOWN = 12
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class BadFile(Exception):
    """The file is refused, and nothing is saved.

    Each problem is a sentence that says where and what to do.
    """

    def __init__(self, *problems: str) -> None:
        more = [f"…and {len(problems) - _SHOWN} more."] if len(problems) > _SHOWN else []
        self.problems = [*problems[:_SHOWN], *more]
        super().__init__("\n".join(self.problems))


class TooLarge(BadFile):
    """The whole file is over a limit, so leaving out a sheet would not help."""


def quoted(text: str) -> str:
    """Quote text from a file for a message, shortened and without terminal control characters."""
    shown = "".join(char if _can_show(char) else "\N{REPLACEMENT CHARACTER}" for char in text[:40])
    return f"“{shown}{'…' * (len(text) > 40)}”"


def _can_show(char: str) -> bool:
    """`isprintable` alone rejects every space but ASCII's, and the joiners in emoji and Persian."""
    return char.isprintable() or unicodedata.category(char) == "Zs" or char in _JOINERS


def listed(texts: Iterable[str]) -> str:
    names = list(map(quoted, texts))
    more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return ", ".join(names[:_SHOWN]) + more
