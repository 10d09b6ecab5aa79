"""A ruleset's house rules, read from the fields of its `house_type`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, slots=True)
class HouseRule:
    label: str
    # The wording of each value.
    choices: Mapping[Any, str]
    default: Any
    value: Any

    @property
    def wording(self) -> str:
        return self.choices[self.value]

    @property
    def is_default(self) -> bool:
        return self.value == self.default


def described(label: str, choices: Mapping[Any, str]) -> dict[str, Any]:
    """The metadata of a `house_type` field."""
    return {"label": label, "choices": choices}


def house_rules(house_type: type, chosen: Mapping[str, Any]) -> dict[str, HouseRule]:
    """Return every house rule with its present value, by its key."""
    return {
        each.name: HouseRule(**each.metadata, default=each.default, value=chosen.get(each.name, each.default))
        for each in fields(house_type)
    }
