"""Rate limits, counted in the memory of each server process."""

from functools import cache

from throttled import Throttled, per_min, store


def allow(bucket: str, key: str, per_minute: int) -> bool:
    """Count one use by `key`. A whole minute's allowance may be spent at once; it refills evenly."""
    return not _limiter(bucket, per_minute).limit(key).limited


def forget() -> None:
    """Reset every rate limit."""
    _limiter.cache_clear()


@cache
def _limiter(bucket: str, per_minute: int) -> Throttled:
    counts = store.MemoryStore(options={"MAX_SIZE": 10_000})
    return Throttled(using="gcra", quota=per_min(per_minute), store=counts)
