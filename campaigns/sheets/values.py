"""Converts a sheet or a weapon to and from a flat dict, keyed by the names of its form's fields."""

from typing import Any

from campaigns.models import Character, Weapon
from campaigns.support.limits import FIGHT_RANGES

SCORE, LEVEL, OFFSET = "score-", "level-", "offset-"
# The form's value for a weapon whose skill was deleted. An empty value would mean "any attack".
LOST_SKILL = "lost"
_NUMBERS = {SCORE: "scores", LEVEL: "levels", OFFSET: "offsets"}


def read_sheet(character: Character) -> dict[str, Any]:
    values = {
        field: getattr(character, field)
        for field in ("name", "hero_points", "player_id", "attacks_a_turn", *FIGHT_RANGES)
    }
    for prefix, field in _NUMBERS.items():
        values |= {prefix + key: number for key, number in getattr(character, field).items()}
    return values


def write_sheet(character: Character, values: dict[str, Any]) -> set[str]:
    """Set values on the character. Returns the `update_fields` to save it with."""
    fields = {_write(character, key, value) for key, value in values.items()}
    if untrained := character.offsets.keys() - {pk for pk, level in character.levels.items() if level}:
        fields |= {_write(character, OFFSET + pk, 0) for pk in untrained}
    return fields


def _write(character: Character, key: str, value: Any) -> str:
    for prefix, field in _NUMBERS.items():
        if key.startswith(prefix):
            numbers, row_id = getattr(character, field), key.removeprefix(prefix)
            numbers[row_id] = value
            if not value:
                del numbers[row_id]
            return field
    setattr(character, key, value)
    return key


def read_weapon(weapon: Weapon) -> dict[str, Any]:
    skill_id = LOST_SKILL if weapon.lost_skill else weapon.skill_id
    return vars(weapon) | {"skill_id": skill_id, "save_id": weapon.save_id}
