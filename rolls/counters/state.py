"""What a rest would do for the party."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from campaigns.models import Character
from campaigns.models.counters import Rest, read_counters


class RestRecord(TypedDict):
    """What a rest's entry stores in `Entry.move`, so that the rest can be taken back."""

    # How much the rest added to each counter, by character id and then by the counter's name.
    refills: dict[str, dict[str, int]]


@dataclass(frozen=True)
class RestPlan:
    healed: list[Character]
    refilled: dict[Character, dict[str, int]]

    @property
    def changes_anything(self) -> bool:
        return bool(self.healed or self.refilled)


def plan_rest(party: Iterable[Character], rest: Rest) -> RestPlan:
    living = [each for each in party if not each.is_dead]
    refilled = {each: amounts for each in living if (amounts := _refills(each, rest))}
    healed = [each for each in living if rest == "long" and (each.is_hurt or each.temporary_health)]
    return RestPlan(healed, refilled)


def _refills(character: Character, rest: Rest) -> dict[str, int]:
    counters = read_counters(character.counters)
    return {each.name: amount for each in counters if (amount := each.refill_from(rest))}
