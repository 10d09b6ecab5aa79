"""Who was sent which roll. Each roll carries a mark as its reason, which its card then shows."""

import asyncio
import re
import secrets
import time
from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

_MARK = re.compile(rb"mark-[0-9a-f]{12}")


@dataclass
class Delivery:
    mark: str
    # By viewer: the cards that have not come yet. Below zero, too many came.
    owed: Counter[Hashable]
    # Gives the time at which the last viewer had it.
    complete: asyncio.Future[float] = field(default_factory=asyncio.Future)


class Ledger:
    def __init__(self) -> None:
        self.deliveries: dict[bytes, Delivery] = {}

    def expect(self, viewers: Collection[Hashable], cards: int = 1) -> Delivery:
        delivery = Delivery(f"mark-{secrets.token_hex(6)}", Counter(dict.fromkeys(viewers, cards)))
        self.deliveries[delivery.mark.encode()] = delivery
        return delivery

    def heard(self, viewer: Hashable, card: bytes) -> None:
        for mark in _MARK.findall(card):
            if delivery := self.deliveries.get(mark):
                delivery.owed[viewer] -= 1
                if max(delivery.owed.values()) <= 0 and not delivery.complete.done():
                    delivery.complete.set_result(time.perf_counter())

    def faults(self) -> int:
        """Count the cards that never came, came twice, or came to someone at another table."""
        return sum(abs(owed) for delivery in self.deliveries.values() for owed in delivery.owed.values())
