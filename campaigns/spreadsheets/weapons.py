"""A character's weapons in one cell: `Sword 1d8+2 melee with Fencing; Sling 1d4 ranged`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.models import Weapon
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.problems import quoted

from . import cells

_DICE = (
    r"(?<!\w)(?P<count>\d{0,4})d(?P<sides>\d{1,4})(?:kh?(?P<keep>\d{1,4}))?(?: ?(?P<bonus>[+−–-] ?\d{1,4}))?"
)
_QUOTED = r'"(?:[^"]|""){1,200}"'
_WEAPON = re.compile(
    rf"(?P<name>{_QUOTED}|[^;]{{0,100}}?)[ :(]{{0,3}}{_DICE}(?P<words>(?: (?!with )[a-z]{{1,20}}){{0,3}})\)?"
    rf"(?: with (?P<skill>{_QUOTED}|[^;]{{1,100}}?)(?= ?(?:;|$)))? ?(?:[;,] ?|$)",
    re.IGNORECASE,
)
_ANY_DICE = re.compile(_DICE, re.IGNORECASE)
# The name of a weapon that is written as dice alone.
_UNNAMED = "Attack"


@dataclass(frozen=True)
class WrittenWeapon:
    """A weapon as a cell describes it. `fields` holds only the values that the cell states."""

    name: str
    fields: dict[str, Any]
    skill: str


def read(text: str) -> list[WrittenWeapon]:
    weapons: list[WrittenWeapon] = []
    end = len(text) if cells.is_blank(text) else 0
    while end < len(text):
        found = _WEAPON.match(text, end)
        if not found or any(_hides_dice(found[part] or "") for part in ("name", "skill")):
            raise ValueError(f"{quoted(text[end:])} is not a weapon with one kind of dice, like “Axe 1d8+2”")
        if len(weapons) == MAX_WEAPONS:
            raise ValueError(f"a character has at most {MAX_WEAPONS} weapons and spells")
        weapons.append(_written(found))
        end = found.end()
    return weapons


def damage(text: str) -> str:
    """Read a cell that holds only a weapon's dice. The weapon's name is in another column."""
    text = re.sub(r"^\d+ ?\((.*)\)", r"\1", text)  # As in "7 (2d6)".
    if [weapon.name for weapon in read(text)] not in ([], [_UNNAMED]):
        raise ValueError(f"{quoted(text)} is not dice, like 1d8+2")
    return "" if cells.is_blank(text) else text


def joined(name: str, dice: str) -> str:
    """Join a weapon's name and its damage into one cell's text. A name without dice gives no weapon."""
    if _ANY_DICE.search(name):
        return name
    return f"{_quote(cells.optional_name(name))} {dice}".strip() if dice else ""


def write(weapons: Iterable[Weapon]) -> str:
    return "; ".join(map(_write, weapons))


def _write(weapon: Weapon) -> str:
    skill = weapon.skill.name if weapon.skill else weapon.lost_skill
    words = [_quote(weapon.name), weapon.notation, weapon.kind, "thrusts" * weapon.thrusts]
    return " ".join(filter(None, [*words, skill and f"with {_quote(skill)}"]))


def _written(found: re.Match[str]) -> WrittenWeapon:
    fields: dict[str, Any] = {
        "count": int(found["count"] or 1),
        "sides": int(found["sides"]),
        "keep": int(found["keep"]) if found["keep"] else None,
        "bonus": int(cells.key(found["bonus"] or "0").replace(" ", "")),
    }
    for name, value in fields.items():
        try:
            Weapon._meta.get_field(name).run_validators(value)  # type: ignore[union-attr]
        except ValidationError as error:
            raise ValueError(f"{quoted(found[0])} has more or fewer than a weapon's {name} can be") from error
    if (fields["keep"] or 0) > fields["count"]:
        raise ValueError(f"{quoted(found[0])} keeps more dice than it rolls")
    # Other words, such as "slashing", are ignored.
    words = found["words"].lower().split()
    if kind := next((word for word in words if word in Weapon.Kind.values), None):
        fields["kind"] = kind
    if kind or "thrusts" in words:
        fields["thrusts"] = "thrusts" in words
    name, skill = (found[part] and cells.name(_unquote(found[part])) for part in ("name", "skill"))
    return WrittenWeapon(name or _UNNAMED, fields, skill or "")


def _hides_dice(name: str) -> bool:
    return _unquote(name) == name and bool(_ANY_DICE.search(name))


def _quote(name: str) -> str:
    is_plain = not re.search(r'[;"]|[:(]$', name) and not _ANY_DICE.search(name)
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def _unquote(name: str) -> str:
    return name[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, name) else name
