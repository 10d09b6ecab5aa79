"""The table of conditions, and what they do to a check."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..checks import Aptitude, Check
from ..inputs import Attack
from ..modifiers import SWITCHED_OFF
from ..ruleset import Condition
from ..values import Modifier, Outcome

ADVANTAGE, DISADVANTAGE = 1, -1
WHEN_DOWN = "unconscious"
_SAVES_OF_THE_BODY = ("strength", "dexterity")


@dataclass(frozen=True)
class _Row:
    label: str
    effect: str
    # Each of these four is `ADVANTAGE`, `DISADVANTAGE` or 0. "Checks" are neither attacks nor saves.
    own_attacks: int = 0
    own_checks: int = 0
    melee_on_them: int = 0
    others_on_them: int = 0
    # The character's turn is skipped, and they fail Strength and Dexterity saves.
    helpless: bool = False


def _hampered(label: str) -> _Row:
    effect = "Disadvantage on attacks, and attackers have advantage"
    return _Row(label, effect, own_attacks=DISADVANTAGE, melee_on_them=ADVANTAGE, others_on_them=ADVANTAGE)


def _shaken(label: str) -> _Row:
    effect = "Disadvantage on attacks and other checks, but not on saves"
    return _Row(label, effect, own_attacks=DISADVANTAGE, own_checks=DISADVANTAGE)


def _helpless(label: str) -> _Row:
    effect = "Loses each turn and fails Strength and Dexterity saves, and attackers have advantage"
    return _Row(label, effect, melee_on_them=ADVANTAGE, others_on_them=ADVANTAGE, helpless=True)


def _reminder(label: str) -> _Row:
    return _Row(label, "A reminder, which changes no roll")


_TABLE = {
    "blinded": _hampered("Blinded"),
    "charmed": _reminder("Charmed"),
    "concentrating": _reminder("Concentrating"),
    "deafened": _reminder("Deafened"),
    "dodging": _Row(
        "Dodging", "Attackers have disadvantage", melee_on_them=DISADVANTAGE, others_on_them=DISADVANTAGE
    ),
    "frightened": _shaken("Frightened"),
    "grappled": _reminder("Grappled"),
    "invisible": _Row(
        "Invisible",
        "Advantage on attacks, and attackers have disadvantage",
        own_attacks=ADVANTAGE,
        melee_on_them=DISADVANTAGE,
        others_on_them=DISADVANTAGE,
    ),
    "paralysed": _helpless("Paralysed"),
    "poisoned": _shaken("Poisoned"),
    "prone": _Row(
        "Prone",
        "Disadvantage on attacks. Melee attackers have advantage, and other attackers disadvantage",
        own_attacks=DISADVANTAGE,
        melee_on_them=ADVANTAGE,
        others_on_them=DISADVANTAGE,
    ),
    "restrained": _hampered("Restrained"),
    "stunned": _helpless("Stunned"),
    WHEN_DOWN: _helpless("Unconscious"),
}

CONDITIONS = {
    key: Condition(row.label, row.effect, affects_attackers=bool(row.melee_on_them), skips_turn=row.helpless)
    for key, row in _TABLE.items()
}


def is_save(aptitude: Aptitude) -> bool:
    return aptitude.save or aptitude.bare


def against(options: dict[str, Any], attack: Attack) -> dict[str, Any]:
    """Add to an attack's options those of its target's conditions that help or hinder it."""
    edges = {
        key: _TABLE[key].melee_on_them if attack.melee else _TABLE[key].others_on_them
        for key in attack.target_conditions
        if key not in options.get("ignored", ())
    }
    added = {
        option: [key for key, edge in edges.items() if edge == wanted]
        for option, wanted in (("target_helps", ADVANTAGE), ("target_hinders", DISADVANTAGE))
    }
    return options | {option: keys for option, keys in added.items() if keys}


def edges(check: Check) -> Iterator[tuple[str, bool]]:
    """Yield the label of each condition that gives the check advantage or disadvantage, and if it helps."""
    if not is_save(check.aptitude):
        for row in _in_force(check):
            if edge := row.own_attacks if check.aptitude.attack else row.own_checks:
                yield row.label, edge == ADVANTAGE
    for option, helps in (("target_helps", True), ("target_hinders", False)):
        for key, row in _TABLE.items():
            if key in check.options.get(option, ()) and key not in check.options.get("ignored", ()):
                yield f"Target is {row.label.lower()}", helps


def failed_by(check: Check) -> list[Modifier]:
    """List the conditions that make the check fail whatever is rolled."""
    if not (is_save(check.aptitude) and check.aptitude.role in _SAVES_OF_THE_BODY):
        return []
    note = "fails Strength and Dexterity saves"
    return [Modifier(row.label, note=note) for row in _in_force(check) if row.helpless]


def always_fails(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome:
    return Outcome.AUTO_FAILURE


def switched_off(check: Check) -> list[Modifier]:
    ignored = (key for key in check.conditions if key in check.options.get("ignored", ()))
    return [Modifier(_TABLE[key].label, note=SWITCHED_OFF) for key in ignored]


def _in_force(check: Check) -> list[_Row]:
    return [_TABLE[key] for key in check.conditions if key not in check.options.get("ignored", ())]
