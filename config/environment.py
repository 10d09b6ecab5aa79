"""Reads and validates environment variables, with messages that say how to correct them."""

import ipaddress
import os
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def whole_number(name: str, default: int, *, low: int, high: int) -> int:
    with suppress(ValueError):
        number = int(env.str(name, "") or default)
        if low <= number <= high:
            return number
    raise ImproperlyConfigured(f"{name} must be a whole number from {low} to {high}.")


def items(name: str, default: str = "") -> list[str]:
    return [item.strip() for item in (env.str(name, "") or default).split(",") if item.strip()]


def secret_key() -> str:
    """Return the key that was given, if any."""
    key = env.str("TABLESIDE_SECRET_KEY", "")
    # django-environ reads "$NAME" as the value of another variable, which may not be set.
    if os.environ.get("TABLESIDE_SECRET_KEY") and not key:
        raise ImproperlyConfigured(
            "TABLESIDE_SECRET_KEY can't start with $. "
            "Unset it to go on with the key in the data folder, which keeps everyone signed in."
        )
    return key


def trusted_proxies() -> list[str]:
    """List the trusted proxies' addresses.

    Uvicorn would silently accept an invalid one, and never match it.
    """
    proxies = items("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
    if proxies == ["*"]:
        return proxies
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise ImproperlyConfigured(
                f"FORWARDED_ALLOW_IPS must list addresses or networks, such as 10.0.0.0/8, not {proxy}."
            ) from None
    return proxies


def postgresql() -> dict[str, Any] | None:
    """Return the database settings from DATABASE_URL, if it is set.

    Error messages never show the password.
    """
    url = env.str("DATABASE_URL", "")
    if not url:
        return None
    scheme = url.partition("://")[0].lower()
    if env.DB_SCHEMES.get(scheme) != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset for SQLite.")
    try:
        database = env.db_url_config(url)
    except ValueError:
        database = {}
    if not (database.get("NAME") or "service" in database.get("OPTIONS", {})):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/database. "
            "In the password, write # as %23, / as %2F and ? as %3F."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            'PostgreSQL needs psycopg. Add --with "psycopg[binary]" to `uv tool install`, '
            "or --extra postgres to `uv run`."
        )
    return database
