"""What a rest would do for the party."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from campaigns.models import Character
from campaigns.models.counters import Rest, read_counters


class RestRecord(TypedDict):
    """What a rest's entry stores in `Entry.move`, so that the rest can be taken back."""

    # How much the rest added to each counter, by character id and then by the counter's name.
    # A counter that was full already has 0.
    refills: dict[str, dict[str, int]]


@dataclass(frozen=True)
class RestPlan:
    # How much each counter that the rest refills would gain, for everyone who takes the rest.
    refills: dict[Character, dict[str, int]]
    healed: list[Character]

    @property
    def refilled(self) -> list[Character]:
        return [each for each, amounts in self.refills.items() if any(amounts.values())]

    @property
    def changes_anything(self) -> bool:
        return bool(self.healed or self.refilled)


def plan_rest(party: Iterable[Character], rest: Rest) -> RestPlan:
    living = [each for each in party if not each.is_dead]
    healed = [each for each in living if rest == "long" and (each.is_hurt or each.temporary_health)]
    return RestPlan({each: _refills(each, rest) for each in living}, healed)


def _refills(character: Character, rest: Rest) -> dict[str, int]:
    counters = read_counters(character.counters)
    return {each.name: each.most - each.number for each in counters if each.is_refilled_by(rest)}
