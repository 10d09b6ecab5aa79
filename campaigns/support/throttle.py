"""Rate limits, counted in the memory of each server process."""

from functools import cache
from hashlib import sha256
from ipaddress import IPv6Address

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
    is_allowed = allow(bucket, visitor_address(request) or "local", per_minute)
    if not settings.BEHIND_GATEWAY:
        return is_allowed
    # This sets the cookie that tells the browser apart from now on.
    get_token(request)
    gateway = request.META.get("REMOTE_ADDR") or "local"
    return is_allowed and allow(f"{bucket} in all", gateway, GATEWAY_ALLOWANCES * per_minute)


def visitor_address(request: HttpRequest) -> str | None:
    """Return the address that a visitor's tries and wrong passwords count against.

    Behind a gateway, each browser gets one made from its cookie, as django-axes stores only IP addresses.
    """
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if settings.BEHIND_GATEWAY and cookie:
        return str(IPv6Address(b"\xfd" + sha256(cookie.encode()).digest()[:15]))
    return request.META.get("REMOTE_ADDR")


def forget() -> None:
    """Reset every rate limit."""
    _limiter.cache_clear()


@cache
def _limiter(bucket: str, per_minute: int) -> Throttled:
    counts = store.MemoryStore(options={"MAX_SIZE": 10_000})
    return Throttled(using="gcra", quota=per_min(per_minute), store=counts)
