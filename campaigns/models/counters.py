"""The counters of a sheet, such as spell slots, arrows or coins. `Character.counters` stores them."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Any, Literal

import msgspec

from .base import NAME_LENGTH

# For each character.
MAX_COUNTERS = 30
MAX_COUNT = 9_999_999

Rest = Literal["short", "long"]


class Counter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A named number. No two counters of a character share a name."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=NAME_LENGTH)]
    number: Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)] = 0
    # The most that the counter holds. None means that it has no such limit.
    full: Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)] | None = None
    # The shortest rest that refills the counter.
    rest: Literal[Rest, ""] = ""

    def __post_init__(self) -> None:
        if self.rest and not self.full:
            raise ValueError("A counter that a rest refills needs a full number.")
        if self.number > self.most:
            raise ValueError(f"A counter can't hold more than its full number, {self.most}.")

    def __str__(self) -> str:
        refill = f", {self.rest} rest" if self.rest else ""
        return f"{self.name} {self.amount}{refill}"

    @property
    def key(self) -> str:
        """A hash of the name, which stands for the counter in addresses."""
        return sha256(self.name.encode()).hexdigest()[:16]

    @property
    def most(self) -> int:
        return self.full or MAX_COUNT

    @property
    def amount(self) -> str:
        return f"{self.number}/{self.full}" if self.full else str(self.number)

    def plus(self, change: int) -> "Counter":
        """Return the counter with its number changed, as far as its range allows."""
        return msgspec.structs.replace(self, number=min(max(self.number + change, 0), self.most))

    def is_refilled_by(self, rest: Rest) -> bool:
        """A long rest also refills the counters of a short one."""
        return self.rest in ("short", rest)


def read_counters(stored: Any) -> list[Counter]:
    return msgspec.convert(stored, list[Counter])


def find_counter(stored: Any, key: str) -> Counter | None:
    return next((each for each in read_counters(stored) if each.key == key), None)


def store_counters(counters: Iterable[Counter]) -> list[dict[str, Any]]:
    """Return the value for `Character.counters`. Raises `ValueError` if no sheet may hold these counters."""
    stored: list[dict[str, Any]] = msgspec.to_builtins(list(counters))
    if len(stored) > MAX_COUNTERS:
        raise ValueError(f"A sheet holds at most {MAX_COUNTERS} counters.")
    if len({each["name"].casefold() for each in stored}) < len(stored):
        raise ValueError("Two counters of one sheet can't have the same name.")
    return stored
