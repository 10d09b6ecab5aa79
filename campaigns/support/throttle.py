"""Rate limits, counted in the memory of each server process."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from throttled import Throttled, per_min, store

# All the browsers behind a gateway together get this many allowances, since anyone can clear their cookies.
GATEWAY_ALLOWANCES = 4


def allow(bucket: str, key: str, per_minute: int) -> bool:
    """Count one use by `key`. A whole minute's allowance may be spent at once; it refills evenly."""
    return not _limiter(bucket, per_minute).limit(key).limited


def allow_visitor(bucket: str, request: HttpRequest, per_minute: int) -> bool:
    """Count one use by someone who may not be signed in."""
    address = request.META.get("REMOTE_ADDR") or "local"
    if not settings.BEHIND_GATEWAY:
        return allow(bucket, address, per_minute)
    # This sets the cookie that tells the browser apart from now on.
    get_token(request)
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    browser = sha256(cookie.encode()).hexdigest() if cookie else address
    return allow(bucket, browser, per_minute) and allow(
        f"{bucket} in all", address, GATEWAY_ALLOWANCES * per_minute
    )


def forget() -> None:
    """Reset every rate limit."""
    _limiter.cache_clear()


@cache
def _limiter(bucket: str, per_minute: int) -> Throttled:
    counts = store.MemoryStore(options={"MAX_SIZE": 10_000})
    return Throttled(using="gcra", quota=per_min(per_minute), store=counts)
