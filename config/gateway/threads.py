"""A thread pool in which no one owner can hold every thread. All of this code runs on the event loop."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary


@dataclass(frozen=True, slots=True)
class Share:
    """The owner whose requests count together, and how many threads those requests may hold at once."""

    owner: Hashable
    size: int


class Threads:
    """A pool of `count` threads, handed out by share.

    With a `head_start`, a job begins once the previous job has ended or has run for that many seconds. Short
    jobs then run one after another on one thread, while a long job delays nobody for long.
    """

    def __init__(self, count: int, name: str, head_start: float = 0) -> None:
        # A stack, so that the most recently used thread is used next.
        self._idle = [ThreadPoolExecutor(1, name) for _ in range(count)]
        self._free = asyncio.Semaphore(count)
        # A share's semaphore exists only while one of the share's jobs is running or waiting.
        self._queues: WeakValueDictionary[Share, asyncio.Semaphore] = WeakValueDictionary()
        self._head_start = head_start
        self._leader = asyncio.Lock()

    def must_wait(self, share: Share) -> bool:
        queue = self._queues.get(share)
        return self._free.locked() or (queue is not None and queue.locked())

    @asynccontextmanager
    async def turn(self, share: Share) -> AsyncIterator[Executor]:
        """Wait for room in the share, then for a free thread. In that order, busy shares take turns."""
        async with self._queues.setdefault(share, asyncio.Semaphore(share.size)), self._free:
            await self._leader.acquire()
            head_start = _HeadStart(self._leader, self._head_start)
            thread = self._idle.pop()
            try:
                yield thread
            finally:
                self._idle.append(thread)
                head_start.end()


class _HeadStart:
    """Releases a lock when `end` is called or after `seconds`, whichever comes first."""

    def __init__(self, lock: asyncio.Lock, seconds: float) -> None:
        self._lock = lock
        self._timer = asyncio.get_running_loop().call_later(seconds, self.end)
        self._is_over = False

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._timer.cancel()
            self._lock.release()
