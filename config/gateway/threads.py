"""Shares threads out, so that nobody can hold them all. All of this runs on the event loop."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary


@dataclass(frozen=True, slots=True)
class Share:
    """Whose requests count together, and how many threads they may hold at once."""

    owner: Hashable
    size: int


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self.executor = ThreadPoolExecutor(count, name)
        self._free = asyncio.Semaphore(count)
        # A share's queue lasts while any of its requests runs or waits.
        self._queues: WeakValueDictionary[Share, asyncio.Semaphore] = WeakValueDictionary()

    def must_wait(self, share: Share) -> bool:
        queue = self._queues.get(share)
        return self._free.locked() or (queue is not None and queue.locked())

    @asynccontextmanager
    async def turn(self, share: Share) -> AsyncIterator[None]:
        """Wait for room in the share, then for a thread. Busy shares therefore take turns."""
        async with self._queues.setdefault(share, asyncio.Semaphore(share.size)), self._free:
            yield
