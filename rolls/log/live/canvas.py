"""What an open page's board shows, so that it is sent only the parts that differ."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .events import event

# It is new at each drawing. Users' text can't match, since its quotes are escaped.
_ONE_TIME_KEY = re.compile(r'"key": "[0-9a-f]{16}"')


@dataclass(frozen=True)
class Drawing:
    """A section of a board as it is now."""

    # The ids of the section's parts, those that have gone included, start with this.
    prefix: str
    # By id.
    parts: dict[str, str]
    # If these lie inside another part, its id.
    within: str = ""


@dataclass(eq=False, slots=True)
class Canvas:
    member_id: str
    user_id: int
    # What the page said of itself, for the painter.
    wishes: Any
    # A hash of each part, by its id. None where the page has changed it since.
    shown: dict[str, int | None] = field(default_factory=dict)
    # The topics that it has been nudged about since it was last painted.
    stale: set[str] = field(default_factory=set)
    # Until it has been sent its whole board, nudges only gather.
    is_ready: bool = False

    def has(self, prefix: str) -> bool:
        return any(name.startswith(prefix) for name in self.shown)

    def replace(self, drawings: Iterable[Drawing]) -> bytes:
        """Return the event that gives a new page all of its board."""
        return event("board", self._changes(drawings))

    def update(self, drawings: Iterable[Drawing]) -> bytes:
        """Return the event that brings the page up to date, or nothing if it is."""
        changes = self._changes(drawings)
        return event("parts", changes) if changes else b""

    def _changes(self, drawings: Iterable[Drawing]) -> str:
        return "".join(html for drawing in drawings for html in self._changes_in(drawing))

    def _changes_in(self, drawing: Drawing) -> Iterator[str]:
        if drawing.within:
            self.shown[drawing.within] = None
            yield from drawing.parts.values()
            return
        for name in [each for each in self.shown if each.startswith(drawing.prefix)]:
            if name not in drawing.parts:
                del self.shown[name]
                yield f'<i id="{name}" data-gone></i>'
        for name, html in drawing.parts.items():
            digest = hash(_ONE_TIME_KEY.sub("", html))
            if self.shown.get(name) != digest:
                self.shown[name] = digest
                yield html


Orders = Sequence[tuple[Canvas, Collection[str]]]
# Draws the topics for each of a campaign's canvases. The table, which lies floors above, supplies it.
Painter = Callable[[str, Orders], Iterator[tuple[Canvas, list[Drawing]]]]
