"""Shares threads out, so that nobody can hold them all. All of this runs on the event loop."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary


@dataclass(frozen=True, slots=True)
class Share:
    """Whose requests count together, and how many threads they may hold at once."""

    owner: Hashable
    size: int


class Threads:
    """With a `head_start`, a job begins once the one before it has ended or has run for that many seconds.

    Short jobs then run one after another on one thread, while a long one holds up nobody.
    """

    def __init__(self, count: int, name: str, head_start: float = 0) -> None:
        # The one that was used last is used next.
        self._idle = [ThreadPoolExecutor(1, name) for _ in range(count)]
        self._free = asyncio.Semaphore(count)
        # A share's queue lasts while any of its jobs runs or waits.
        self._queues: WeakValueDictionary[Share, asyncio.Semaphore] = WeakValueDictionary()
        self._head_start = head_start
        self._leader = asyncio.Lock()

    def must_wait(self, share: Share) -> bool:
        queue = self._queues.get(share)
        return self._free.locked() or (queue is not None and queue.locked())

    @asynccontextmanager
    async def turn(self, share: Share) -> AsyncIterator[Executor]:
        """Wait for room in the share, then for a thread. Busy shares therefore take turns."""
        async with self._queues.setdefault(share, asyncio.Semaphore(share.size)), self._free:
            await self._leader.acquire()
            lead = _Lead(self._leader, self._head_start)
            thread = self._idle.pop()
            try:
                yield thread
            finally:
                self._idle.append(thread)
                lead.end()


class _Lead:
    """Releases a lock when it is ended, or else after so many seconds."""

    def __init__(self, lock: asyncio.Lock, seconds: float) -> None:
        self._lock = lock
        self._timer = asyncio.get_running_loop().call_later(seconds, self.end)
        self._is_over = False

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._timer.cancel()
            self._lock.release()
