"""What the load driver knows of a seeded campaign."""

from dataclasses import dataclass, field
from functools import cache

from django.urls import reverse


@dataclass(frozen=True)
class Seat:
    """A signed-in member, and the character and skills that they roll."""

    cookies: dict[str, str]
    csrf_token: str
    character: str
    skills: list[str]


@dataclass(frozen=True)
class Table:
    id: str
    # The GM first.
    seats: list[Seat]
    # Ids of things in the campaign, mostly by the name of the URL parameter that takes them.
    ids: dict[str, str] = field(default_factory=dict)

    def url(self, name: str, *args: str) -> str:
        return _url(name, self.id, *args)


@cache
def _url(name: str, *args: str) -> str:
    return reverse(name, args=args)
