"""What an open page's board shows, so that it is sent only the parts that differ."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .events import event

# A form's key is new at each rendering. Users' text can't match, since its quotes are escaped.
_ONE_TIME_KEY = re.compile(r'"key": "[0-9a-f]{16}"')


@dataclass(frozen=True)
class RenderedSection:
    """A section of a board as it is now."""

    # The ids of the section's parts, those that have gone included, start with this.
    prefix: str
    # Each part's HTML, by its id.
    parts: dict[str, str]
    # The id of the part that holds these pieces, if they are not whole parts.
    within: str = ""


@dataclass(eq=False, slots=True)
class OpenBoard:
    """The server's record of the board on one open page."""

    member_id: str
    user_id: int
    # The page's `rolls.table.board.BoardOptions`, which are passed on to the renderer.
    options: Any
    # A hash of each part's HTML, by its id. It is None once a piece inside the part has been replaced.
    shown: dict[str, int | None] = field(default_factory=dict)
    # The topics that may have changed since the board was last rendered.
    stale: set[str] = field(default_factory=set)
    # Whether the page has been sent its whole board. Until then, stale topics wait.
    is_ready: bool = False

    def take_stale(self) -> set[str]:
        stale, self.stale = self.stale, set()
        return stale

    def has(self, prefix: str) -> bool:
        return any(name.startswith(prefix) for name in self.shown)

    def replace(self, sections: Iterable[RenderedSection]) -> bytes:
        """Return the event that gives a new page all of its board."""
        return event("board", self._changes(sections))

    def update(self, sections: Iterable[RenderedSection]) -> bytes:
        """Return the event that brings the page up to date, or nothing if no part has changed."""
        changes = self._changes(sections)
        return event("parts", changes) if changes else b""

    def _changes(self, sections: Iterable[RenderedSection]) -> str:
        return "".join(html for section in sections for html in self._changes_in(section))

    def _changes_in(self, section: RenderedSection) -> Iterator[str]:
        if section.within:
            self.shown[section.within] = None
            yield from section.parts.values()
            return
        for name in [each for each in self.shown if each.startswith(section.prefix)]:
            if name not in section.parts:
                del self.shown[name]
                yield f'<i id="{name}" data-gone></i>'
        for name, html in section.parts.items():
            digest = hash(_ONE_TIME_KEY.sub("", html))
            if self.shown.get(name) != digest:
                self.shown[name] = digest
                yield html


# Boards, each with its stale topics.
StaleBoards = Sequence[tuple[OpenBoard, Collection[str]]]
# Renders the stale topics of a campaign's open boards. `rolls.table` supplies this, from a higher floor.
BoardRenderer = Callable[[str, StaleBoards], Iterator[tuple[OpenBoard, list[RenderedSection]]]]
