"""A character's weapons in one cell, with semicolons between them.

Sword 1d8+Dex melee +1 to hit with Fencing; Bite 1 damage; Net no damage ranged;
Fireball 8d6 spell save 15 for half with Dexterity; Cure 1d8+2 spell heals
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from campaigns.models import Weapon
from campaigns.models.weapons import SAVE_TARGET_RANGE, TO_HIT_RANGE
from campaigns.support.formulas import read_formula
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.problems import quoted

from . import cells

_DICE = r"(?<!\w)\d{0,4}d\d{1,4}(?:kh?\d{1,4})?"
_ATTRIBUTE = r"\[(?:[^\]]|\]\]){1,60}\]|[^-−–\s+*/()\[\]\d,;.:\"]{1,60}"
# These patterns only find where a formula ends. `read_formula` reads it.
_MORE_TERMS = rf"(?: ?[+−–-] ?(?:{_DICE}|\d{{1,4}}\b(?! to hit)|{_ATTRIBUTE})){{0,12}}"
# A formula without dice needs the word "damage" or "healing", since a name may end in a number.
_DAMAGE = (
    rf"(?:(?P<dice>{_DICE}{_MORE_TERMS})"
    rf"|(?<!\w)(?:(?P<flat>\d{{1,4}}{_MORE_TERMS})|no) (?:damage|healing)\b)"
)
_NUMBERS = r"(?: (?P<to_hit>[+−–-]\d{1,4}) to hit| save (?P<target>\d{1,4})(?: for (?P<share>half|none))?)?"
_QUOTED = r'"(?:[^"]|""){1,200}"'
_WEAPON = re.compile(
    rf"(?P<name>{_QUOTED}|[^;]{{0,100}}?)[ :(]{{0,3}}{_DAMAGE}"
    rf"(?P<words>(?: (?!with )[a-z]{{1,20}}){{0,3}}){_NUMBERS}\)?"
    rf"(?: with (?P<skill>{_QUOTED}|[^;]{{1,100}}?)(?= ?(?:;|$)))? ?(?:[;,] ?|$)",
    re.IGNORECASE,
)
_ANY_DAMAGE = re.compile(_DAMAGE, re.IGNORECASE)
# A total between a weapon's name and its dice: "Axe +5 (1d8+3)", "Axe +5, 1d8+3", "Axe: +5 to hit 1d8+3".
_LEADING_TOTAL = re.compile(
    r"(?P<name>.{1,100}?)[ :,]{1,3}(?P<total>[+−–-]\d{1,2})(?: to hit,? ?\(?|, ?| ?\()(?=\d|d\d)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[-*•] ")
# The name of a weapon that is written as dice alone.
_UNNAMED = "Attack"


@dataclass(frozen=True)
class WrittenWeapon:
    """A weapon as a cell describes it. `fields` holds only the values that the cell states."""

    name: str
    fields: dict[str, Any]
    # The skill of an attack, or the skill or attribute of a save.
    skill: str
    # An attack's whole bonus to hit, as a stat block prints it. `fields["to_hit"]` is only the weapon's own.
    total: int | None = None
    # True if it comes from columns that Tableside doesn't write. A save then goes to the campaign's save
    # skill, and what a sheet can't hold is named instead of being refused.
    is_printed: bool = False

    @property
    def is_attack(self) -> bool:
        return bool(self.fields.get("effect", Weapon.Effect.ATTACK) == Weapon.Effect.ATTACK)


def lines(text: str) -> list[str]:
    """Split a cell into lines, without the marks of a list."""
    return [_BULLET.sub("", cells.tidy(line)) for line in text.splitlines() if line.strip()]


def read(text: str, *, totals: bool = False) -> list[WrittenWeapon]:
    """Read a cell. A line break ends a weapon, unless the lines are parts of one.

    With `totals`, a bonus to hit is the attack's printed total, and not the weapon's own bonus.
    """
    parts = lines(text) if "\n" in text else []
    if not parts or not all(map(has_damage, parts)):
        parts = [cells.tidy(text)]
    weapons = list(islice((each for part in parts for each in _read_line(part, totals)), MAX_WEAPONS + 1))
    if len(weapons) > MAX_WEAPONS:
        raise ValueError(f"a character has at most {MAX_WEAPONS} weapons and spells")
    return weapons


def _read_line(text: str, totals: bool) -> Iterator[WrittenWeapon]:
    end = len(text) if cells.is_blank(text) else 0
    while end < len(text):
        found = _WEAPON.match(text, end)
        if not found or any(_hides_dice(found[part] or "") for part in ("name", "skill")):
            raise ValueError(f"{quoted(text[end:])} is not a weapon with its damage, like “Axe 1d8+2”")
        yield _with_total(_written(found), found) if totals else _written(found)
        end = found.end()


def _with_total(weapon: WrittenWeapon, found: re.Match[str]) -> WrittenWeapon:
    if found["to_hit"]:
        fields = dict(weapon.fields)
        return replace(weapon, total=fields.pop("to_hit"), fields=fields)
    leading = _LEADING_TOTAL.match(found[0])
    if leading and weapon.is_attack and leading.start("total") < len(found["name"]):
        return replace(weapon, name=cells.name(_unquote(leading["name"])), total=bonus(leading["total"]))
    return weapon


def bonus(text: str) -> int:
    """Read a cell that holds only a bonus to hit."""
    return cells.number(re.sub("(?i) to hit$", "", text), within=TO_HIT_RANGE)


def damage(text: str) -> str:
    """Read a cell that holds only a weapon's dice. The weapon's name is in another column."""
    text = re.sub(r"^\d+ ?\((.*)\)", r"\1", cells.tidy(text))  # As in "7 (2d6)".
    if [weapon.name for weapon in read(text)] not in ([], [_UNNAMED]):
        raise ValueError(f"{quoted(text)} is not dice, like 1d8+2")
    return "" if cells.is_blank(text) else text


def has_damage(text: str) -> bool:
    return bool(_ANY_DAMAGE.search(text))


def named(name: str, dice: str) -> str:
    """Join a weapon's name and its damage into one cell's text."""
    return f"{_quote(name)} {dice}".strip()


def write(weapons: Iterable[Weapon]) -> str:
    return "; ".join(map(_write, weapons))


def _write(weapon: Weapon) -> str:
    words = [_quote(weapon.name), weapon.formula or "no"]
    if not re.match(_DICE, weapon.formula):
        words.append("healing" if weapon.effect == Weapon.Effect.HEAL else "damage")
    words.append(weapon.kind)
    subject = ""
    if weapon.effect == Weapon.Effect.HEAL:
        words.append("heals")
    elif weapon.effect == Weapon.Effect.SAVE:
        words.append(f"save {weapon.save_target} for {weapon.save_share}")
        subject = str(weapon.save_subject or "")
    else:
        words += ["thrusts" * weapon.thrusts, f"{weapon.to_hit:+} to hit" * bool(weapon.to_hit)]
        subject = weapon.skill.name if weapon.skill else weapon.lost_skill
    return " ".join(filter(None, [*words, subject and f"with {_quote(subject)}"]))


def _written(found: re.Match[str]) -> WrittenWeapon:
    try:
        fields: dict[str, Any] = {"formula": read_formula(found["dice"] or found["flat"] or "").written()}
    except ValueError as error:
        raise ValueError(f"{quoted(found[0])} can’t be rolled. {error}".rstrip(".")) from error
    # Other words, such as "slashing", are ignored.
    words = found["words"].lower().split()
    if kind := next((word for word in words if word in Weapon.Kind.values), None):
        fields["kind"] = kind
    if kind or "thrusts" in words:
        fields["thrusts"] = "thrusts" in words
    if found["target"]:
        fields["effect"] = Weapon.Effect.SAVE
        fields["save_target"] = cells.number(found["target"], within=SAVE_TARGET_RANGE)
        fields["save_share"] = (found["share"] or Weapon.Share.HALF).lower()
    elif found["to_hit"]:
        fields["effect"] = Weapon.Effect.ATTACK
        fields["to_hit"] = cells.number(found["to_hit"], within=TO_HIT_RANGE)
    elif "heals" in words:
        if not fields["formula"]:
            raise ValueError(f"{quoted(found[0])} doesn’t say how much it heals")
        fields["effect"] = Weapon.Effect.HEAL
    name, skill = (found[part] and cells.name(_unquote(found[part])) for part in ("name", "skill"))
    return WrittenWeapon(name or _UNNAMED, fields, skill or "")


def _hides_dice(name: str) -> bool:
    return _unquote(name) == name and bool(re.search(_DICE, name, re.IGNORECASE))


def _quote(name: str) -> str:
    is_plain = not re.search(r'[;"]|[:(]$', name) and not has_damage(name)
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def _unquote(name: str) -> str:
    return name[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, name) else name
