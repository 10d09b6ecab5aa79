"""Reads the attacks, save effects and Multiattack among a stat block's actions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten

from campaigns.models import Weapon
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.models.weapons import SAVE_TARGET_RANGE
from campaigns.spreadsheets import cells
from campaigns.spreadsheets.weapons import WrittenWeapon
from campaigns.support.formulas import read_formula
from campaigns.support.limits import MAX_WEAPONS

from .entries import ATTACK, NUMBERS, Entry, entries_in
from .text import ATTRIBUTE, ATTRIBUTES, bare_cell, brief, pattern

# The numbers of a trait or an action are looked for in this many of its characters.
_MAX_ENTRY = 2000
# A scanned book has "ld6" for "1d6".
_SCANNED_ONE = re.compile(r"\b[lI](?=d\d)")

# "DC 12 Dexterity saving throw", or the newer "Dexterity Saving Throw: DC 12".
_SAVE = pattern(
    rf"\bDC ?(?P<target>1?[1-9]?\d) (?P<attribute>{ATTRIBUTE})(?P<choice> or \w{{3,12}})? sav(?:e|ing)\b"
    rf"|\b(?P<attribute_first>{ATTRIBUTE}) sav(?:e|ing throw)[:, (]{{1,3}}DC ?(?P<target_last>1?[1-9]?\d)\b"
)
_DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?(?:[+-]|plus(?= \d{1,3}d)) ?\d{1,3}(?:d\d{1,3})?){0,4}"
# "8 (1d10 + 3) piercing damage", "1d10+3 damage" or "1 piercing damage".
_DAMAGE = pattern(
    rf"(?<![\w(+-])(?:(?:\d{{1,4}} ?)?\( ?(?P<dice>{_DICE}|\d{{1,3}}) ?\)|(?P<amount>{_DICE}|\d{{1,3}})"
    r"(?: \(\d{1,4}\))?)(?: (?!feet|ft|or\b|hit|and\b|to\b)[a-z-]{2,14},?(?: or| and)?){0,3}? ?damage\b"
)
_HIT = pattern(r"(?<!to )\bhit ?:|(?<!to )(?-i:Hit)\b")
_CONDITION = r" \(?(?:if|unless|when|while|against|with|in|at|on|for|per|every|each)\b"
# Another amount in place of the first, as in ", or 6 (1d10 + 1) slashing damage if used with two hands".
_INSTEAD = pattern(rf"[,; (-]{{1,3}}(?:or )?\d[^,.]{{0,80}}?{_CONDITION}(?:(?!plus \d)[^,.]){{0,120}}")
_PLUS = pattern(r"[, -]{0,3}(?:plus|and|\+) (?:an extra |an additional )?")
_IS_CONDITIONAL = pattern(rf"(?! on a fail| if it fails| with an? fail){_CONDITION}")
_IS_ONGOING = pattern(r" (?:at the (?:start|end)|every|for (?:each|every))\b")
_HALF = pattern(r"\bhalf (?:as much|(?:the |that |this )?(?:\w{1,12} )?damage|on a succ)|success: half")
_FAILS = pattern(r"\bfail(?!s? (?:\w{1,6} ){0,3}by \d|ure by \d)|\botherwise\b|\bunless\b")
_OTHER_NUMBER = pattern(
    rf"{_DAMAGE.pattern}|\b\d{{1,4}} ?\({_DICE}\)|\b(?:(?:{ATTRIBUTE}) saving throw: |escape )?DC ?\d"
)
_COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2} | {word: at for at, word in enumerate(NUMBERS, 1)}
_COUNT = rf"{'|'.join(_COUNTS)}|\d{{1,2}}"
_SOME_ATTACKS = pattern(
    rf"\b({_COUNT}) (?:(?!(?:{_COUNT}) )[\w'-]{{1,20}},? ){{0,8}}?(?:attacks?|(?-i:strikes))\b"
    rf"|\b(twice|(?:{_COUNT})(?= times))"
)
_AND_ALSO = pattern(r", |(?:(?!\bor\b)[^.:(-]){0,80}\band (?:makes )?")
# The rest of a list of choices, such as "two bites, two claws, or one of each".
_ENDS_IN_OR = pattern(r"(?:(?! and )[^.]){0,120}, or ")


@dataclass(frozen=True)
class Actions:
    attacks_a_turn: int
    weapons: list[WrittenWeapon]
    # What was seen and not taken, in short phrases.
    left_out: list[str]


def read_actions(text: str) -> Actions:
    """Read a creature's attacks and save effects. Raise `ValueError` if the text is too long."""
    bare = bare_cell(text)
    attacks, left_out = 0, []
    weapons: dict[str, WrittenWeapon] = {}
    for entry in entries_in(bare):
        details = [entry.limit]
        name = f"{entry.name} ({entry.limit})" if cells.key(entry.name) in weapons else entry.name
        if cells.squashed(entry.name) == "multiattack" and not attacks:
            attacks = _attacks_a_turn(entry.text, bare, details)
        elif weapon := len(weapons) < MAX_WEAPONS and _weapon(entry, name.removesuffix(" ()"), details):
            if weapons.setdefault(cells.key(weapon.name), weapon) is not weapon:
                details = ["a second action of this name"]
        else:
            # A legendary action that only repeats an attack has that attack's name.
            if cells.key(entry.name) not in weapons or _OTHER_NUMBER.search(entry.text):
                left_out.append(f"{entry.name} ({entry.limit})".removesuffix(" ()") or brief(entry.text))
            continue
        if said := "; ".join(filter(None, details)):
            left_out.append(f"{entry.name or 'Attack'}: {said}")
    return Actions(attacks or 1, list(weapons.values()), list(dict.fromkeys(filter(None, left_out))))


def _weapon(entry: Entry, name: str, details: list[str]) -> WrittenWeapon | None:
    """Read an entry as an attack or a save effect, and add what is not taken from it to `details`."""
    text = re.sub(r"\bft\.(?! [A-Z])", "ft", _SCANNED_ONE.sub("1", entry.text[:_MAX_ENTRY]))
    attack, save = ATTACK.search(text), _SAVE.search(text)
    # A name that is too long, or dice that no weapon can roll, leave the entry in the description.
    with suppress(ValueError):
        if attack and not (save and save.start() < attack.start()):
            return _attack(cells.name(name or "Attack"), attack, details)
        # The save against regurgitating a swallowed creature is the monster's own.
        if save and entry.section != "lair actions" and "or regurgitate" not in text:
            effect = _save_effect(cells.name(name), save, details)
            return effect if effect.fields["formula"] or entry.section != "traits" else None
    return None


def _attack(name: str, attack: re.Match[str], details: list[str]) -> WrittenWeapon:
    text = attack.string
    words = (attack["kind"] or ("ranged" if re.search(r"\brange \d", text) else "")).lower().split()
    kind = next((each for each in ("spell", "melee", "ranged") if each in words), "melee")
    if kind == "melee" and "ranged" in words:
        details.append("also ranged")
    damage = _with_riders(_damage_of_hit(text, attack.end()))
    details += _other_numbers(text, damage)
    fields = {"formula": _formula(damage), "kind": kind, "effect": Weapon.Effect.ATTACK.value}
    return WrittenWeapon(name, fields, "", int((attack["total"] or attack["bare_total"]).replace(" ", "")))


def _save_effect(name: str, save: re.Match[str], details: list[str]) -> WrittenWeapon:
    text = save.string
    if save["choice"]:
        details.append(f"{save['choice'].strip()} save")
    damage = _with_riders(_damage_of_failure(text, save))
    details += _other_numbers(text, [*damage, save])
    fields = {
        "formula": _formula(damage),
        "kind": Weapon.Kind.SPELL.value,
        "effect": Weapon.Effect.SAVE.value,
        "save_target": cells.number(save["target"] or save["target_last"], within=SAVE_TARGET_RANGE),
        "save_share": (Weapon.Share.HALF if damage and _HALF.search(text) else Weapon.Share.NONE).value,
    }
    attribute = save["attribute"] or save["attribute_first"]
    return WrittenWeapon(name, fields, ATTRIBUTES.get(attribute[:3].lower(), attribute))


def _formula(damage: list[re.Match[str]]) -> str:
    typed = "+".join(each["dice"] or each["amount"] for each in damage)
    return read_formula(typed.replace(" ", "").replace("plus", "+")).written()


def _damage_of_hit(text: str, start: int) -> re.Match[str] | None:
    """Find the damage that a hit deals at once, whatever else happens."""
    if hit := _HIT.search(text, start):
        start = hit.end()
    damage = _DAMAGE.search(text, start)
    barriers = r"\b(?:if|DC|saving|until|while|start of)\b|damage,? or\b" + (r"|\w\. " if hit else "")
    return damage if damage and not pattern(barriers).search(text, start, damage.start()) else None


def _damage_of_failure(text: str, save: re.Match[str]) -> re.Match[str] | None:
    """Find the damage that a failed save deals at once."""
    for damage in _DAMAGE.finditer(text):
        start, end = text.rfind(". ", 0, damage.start()) + 1, f"{text}. ".find(". ", damage.end())
        follows_save = start <= save.start() < damage.start()
        is_on_failure = save.start() < end and _FAILS.search(text, start, end)
        if (follows_save or is_on_failure) and not _IS_ONGOING.match(text, damage.end()):
            return damage
    return None


def _with_riders(first: re.Match[str] | None) -> list[re.Match[str]]:
    """List an amount of damage, and the amounts that are always added to it."""
    taken = [first] if first else []
    while taken:
        text, end = taken[-1].string, taken[-1].end()
        while instead := _INSTEAD.match(text, end):
            end = instead.end()
        plus = _PLUS.match(text, end)
        rider = plus and _DAMAGE.match(text, plus.end())
        if not rider or _IS_CONDITIONAL.match(text, rider.end()):
            break
        taken.append(rider)
    return taken


def _other_numbers(text: str, taken: list[re.Match[str]]) -> Iterator[str]:
    """Quote each amount of damage and each DC that was not taken, up to the end of its clause."""
    end = 0
    for found in _OTHER_NUMBER.finditer(text):
        if found.start() >= end and not any(each.start() < found.end() <= each.end() for each in taken):
            clause = re.split(r"[,.;](?: |$)|(?<=DC \d\d)\)", text[found.start() : found.start() + 200])[0]
            end = found.start() + len(clause)
            yield brief(clause)
    if not taken and not end and (dice := re.search(rf"{_DICE}[^.]{{0,80}}", text)):
        yield brief(dice[0])


def _attacks_a_turn(text: str, whole: str, details: list[str]) -> int:
    """Count the attacks of a Multiattack's first choice. If it says more, add its words to `details`."""
    count = end = 0
    for found in _SOME_ATTACKS.finditer(text):
        if count and not _AND_ALSO.fullmatch(text, end, found.start()):
            break
        if count and text[end : found.start()] == ", " and _ENDS_IN_OR.match(text, found.end()):
            break
        number = (found[1] or found[2]).lower()
        count, end = count + (int(number) if number.isdecimal() else _COUNTS.get(number, 1)), found.end()
    if "as many" in text and (heads := pattern(rf"\bhas\s({'|'.join(NUMBERS)})\sheads").search(whole)):
        count, end = _COUNTS.get(heads[1].lower(), 1), 0
    taken = min(max(count, 1), MAX_ATTACKS_A_TURN)
    if not 1 < count <= MAX_ATTACKS_A_TURN or not end or re.search(r"\. |\b(?:or|uses?|if)\b", text):
        details.append(f"counted as {taken}, from “{shorten(text[:400], 200, placeholder='…')}”")
    return taken
