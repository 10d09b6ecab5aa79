"""Who was sent which roll. Each roll carries a mark as its reason, which its card then shows."""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable

_MARK = re.compile(rb"mark-[0-9a-f]{12}")


class Ledger:
    def __init__(self) -> None:
        # By mark and viewer: the cards that have not come yet. Below zero, too many came.
        self._owed: defaultdict[str, Counter[Hashable]] = defaultdict(Counter)
        # Pages whose board never showed a move.
        self.stale_boards = 0

    @staticmethod
    def new_mark() -> str:
        return f"mark-{secrets.token_hex(6)}"

    def expect(self, mark: str, viewers: Collection[Hashable]) -> None:
        """Owe each viewer one more card with this mark."""
        self._owed[mark].update(viewers)

    def heard(self, viewer: Hashable, card: bytes) -> None:
        for mark in {each.decode() for each in _MARK.findall(card)} & self._owed.keys():
            self._owed[mark][viewer] -= 1

    def owes(self, viewer: Hashable, mark: str) -> bool:
        return self._owed[mark][viewer] > 0

    def faults(self) -> int:
        """Count the cards that never came, came twice or came to another table, and the stale boards."""
        return self.stale_boards + sum(abs(count) for owed in self._owed.values() for count in owed.values())
