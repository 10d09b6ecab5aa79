"""Reads fifth-edition stat blocks as the rows of a table, and reads the cells of such a table.

Every repetition in the patterns has an upper bound, so that no text can take long to read.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from textwrap import shorten

from django.utils.html import strip_tags

from campaigns.models import Weapon
from campaigns.models.base import NAME_LENGTH
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.models.weapons import SAVE_TARGET_RANGE
from campaigns.sheets.totals import modifier_of
from campaigns.support.formulas import read_formula
from campaigns.support.limits import MAX_CHARACTERS, MAX_PROSE, MAX_WEAPONS
from campaigns.support.problems import BadFile, listed, quoted

from . import cells
from .sheets import Sheet
from .weapons import WrittenWeapon

RULESET = "d20"
MAX_TEXT = 1_000_000
MAX_BLOCK = 30_000
# The numbers of a trait or an action are looked for in this many of its characters.
_MAX_ENTRY = 2000
NONE_FOUND = (
    "No stat block was found. A stat block starts with the creature’s name, "
    "and has lines such as “Armor Class 13” and “Hit Points 11”."
)
_ATTRIBUTES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
_ATTRIBUTE = "|".join([*_ATTRIBUTES.values(), *_ATTRIBUTES])


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE | re.MULTILINE)


# Plain text

_IS_HTML = _pattern(r"</[a-z][a-z1-6]{0,10}>|<(?:p|br ?/?)>")
_LINE_TAG = _pattern(r"</?(?:p|br|div|li|tr|h[1-6])\b[^<>]{0,500}>")
# A "<" that opens no well-formed tag is text. Left as it is, it could stall or stop the HTML parser.
_NO_TAG = _pattern(
    r"""<(?!/?[a-z][a-z1-6]{0,10}(?:\s[\w-]{1,40}(?:="[^"<>]{0,500}"|=[^"<>\s]{1,500})?){0,20} ?/?>)"""
)
_ENTITY = _pattern(r"&#?\w{1,10};")
_PLAIN_CHARACTERS = str.maketrans("−–—‐‒⏤’|•·", "------'   ", "\u00ad\u200b\u2060\ufeff*_`\\")
_LINK = _pattern(r"\[([^\[\]]{0,80})\]\([^()]{0,300}\)|\[\[(?:[^\[\]|]{1,80}\|)?([^\[\]]{1,80})\]\]")
# Images, comments and code fences.
_UNSEEN = _pattern(r"!\[[^\[\]]{0,200}\]\([^()]{0,300}\)|<!--[^<>]{0,200}-->|^```\S{0,20}$")
_BROKEN_WORD = re.compile(r"(?<=[A-Za-z]{2})-\n(?=[a-z])")
# A dash before a number is no bullet: it is the wrapped end of "(1d6 - 1)".
_LINE_MARKS = _pattern(r"^(?:[>#] ?|- (?!\d{1,3}\))){0,10}(?:[-:= ]{3,200}$)?")


def plain_text(text: str) -> str:
    """Turn HTML into lines of text. In other text, only the line ends change."""
    if _IS_HTML.search(text):
        spaced = _LINE_TAG.sub("\n", text).replace("</t", " </t")
        lines = _unescaped(strip_tags(_NO_TAG.sub("&lt;", spaced))).splitlines()
        return "\n".join(filter(None, map(str.strip, lines)))
    return "\n".join(text.splitlines())


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _bare(text: str) -> str:
    """Drop Markdown's marks and a printer's special characters. Each line stays one line."""
    lines = (_LINK.sub(r"\1\2", _UNSEEN.sub("", _unescaped(line))) for line in text.split("\n"))
    plain = (unicodedata.normalize("NFKC", line).translate(_PLAIN_CHARACTERS) for line in lines)
    return "\n".join(_LINE_MARKS.sub("", _flat(line)) for line in plain)


def _flat(text: str) -> str:
    """Join lines into one, and mend the words that a line's end has split."""
    return " ".join(_BROKEN_WORD.sub("", text).split())


def _brief(text: str) -> str:
    return shorten(text[:200], 90, placeholder="…").strip(" ,;.-")


# Saves and skills

_TOTAL = r"([^\W\d][^\d,;:.()+]{1,60}?)(?::? ?([+-] ?\d{1,2})|:? (\d{1,2}))\b"
_ONE_TOTAL = _pattern(rf"[,;. ]{{0,3}}(?:and )?{_TOTAL}\.?")
_ASIDE = _pattern(r" ?\([^()]{0,100}\)")


def read_totals(text: str) -> dict[str, int]:
    """Read "Perception +3, Con +4", without what is in brackets. Raise `ValueError` for any other text."""
    if len(text) > MAX_BLOCK:
        raise ValueError(f"it is longer than {MAX_BLOCK:,} characters")
    line = _ASIDE.sub("", _flat(_bare(plain_text(text))))
    totals, rest = _leading_totals("" if cells.is_blank(line) else line)
    if rest:
        raise ValueError(f"{quoted(rest)} is not a name with its total, like “Stealth +4”")
    return totals


def _leading_totals(line: str) -> tuple[dict[str, int], str]:
    """Read the totals at the start of a line, and return them with the rest of the line."""
    totals, end = {}, 0
    while found := _ONE_TOTAL.match(line, end):
        totals[found[1].strip()] = int((found[2] or found[3]).replace(" ", ""))
        end = found.end()
    return totals, line[end:].strip(",;. ")


# Actions

# A heading on its own line, or within text that has lost its line breaks.
_SECTION = re.compile(
    r"^(?i:(traits|(?:(?:bonus|legendary|mythic|lair) )?actions|reactions|regional effects)):?$"
    r"|\b((?=[A-Z])(?i:(?:bonus |legendary |lair )?)(?:Actions|ACTIONS)|Reactions|REACTIONS) (?=[A-Z])",
    re.MULTILINE,
)
# "Melee Weapon Attack: +5", the newer "Melee Attack Roll: +5", or just "+5 to hit".
_ATTACK = _pattern(
    r"\b(?P<kind>(?:melee|ranged)(?:\sor\s(?:melee|ranged))?\s(?:weapon\s|spell\s)?|(?:weapon|spell)\s)"
    r"attack(?:\sroll)?\s?[:.,]?\s?(?P<total>[+-]\s?\d{1,2}|\d{1,2}(?=\sto\shit))\b"
    r"|(?<![\w)])(?P<bare_total>[+-]\d{1,2})\sto\shit\b(?!\swith)"
)
# "DC 12 Dexterity saving throw", or the newer "Dexterity Saving Throw: DC 12".
_SAVE = _pattern(
    rf"\bDC ?(?P<target>1?[1-9]?\d) (?P<attribute>{_ATTRIBUTE})(?P<choice> or \w{{3,12}})? sav(?:e|ing)\b"
    rf"|\b(?P<attribute_first>{_ATTRIBUTE}) sav(?:e|ing throw)[:, (]{{1,3}}DC ?(?P<target_last>1?[1-9]?\d)\b"
)
_DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?(?:[+-]|plus(?= \d{1,3}d)) ?\d{1,3}(?:d\d{1,3})?){0,4}"
# "8 (1d10 + 3) piercing damage", "1d10+3 damage" or "1 piercing damage".
_DAMAGE = _pattern(
    rf"(?<![\w(+-])(?:(?:\d{{1,4}} ?)?\( ?(?P<dice>{_DICE}|\d{{1,3}}) ?\)|(?P<amount>{_DICE}|\d{{1,3}})"
    r"(?: \(\d{1,4}\))?)(?: (?!feet|ft|or\b|hit|and\b|to\b)[a-z-]{2,14},?(?: or| and)?){0,3}? ?damage\b"
)
_CONDITION = r" \(?(?:if|unless|when|while|against|with|in|at|on|for|per|every|each)\b"
# Another amount in place of the first, as in ", or 6 (1d10 + 1) slashing damage if used with two hands".
_INSTEAD = _pattern(rf"[,; (-]{{1,3}}(?:or )?\d[^,.]{{0,80}}?{_CONDITION}(?:(?!plus \d)[^,.]){{0,120}}")
_PLUS = _pattern(r"[, -]{0,3}(?:plus|and|\+) (?:an extra |an additional )?")
_IS_CONDITIONAL = _pattern(rf"(?! on a fail| if it fails| with an? fail){_CONDITION}")
_IS_ONGOING = _pattern(r" (?:at the (?:start|end)|every|for (?:each|every))\b")
_HALF = _pattern(r"\bhalf (?:as much|(?:the |that |this )?(?:\w{1,12} )?damage|on a succ)|success: half")
_FAILS = _pattern(r"\bfail(?!s? (?:\w{1,6} ){0,3}by \d|ure by \d)|\botherwise\b|\bunless\b")
_OTHER_NUMBER = _pattern(rf"{_DAMAGE.pattern}|\b(?:(?:{_ATTRIBUTE}) saving throw: |escape )?DC ?\d")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2} | {word: at for at, word in enumerate(_NUMBERS, 1)}
_COUNT = rf"{'|'.join(_COUNTS)}|\d{{1,2}}"
_SOME_ATTACKS = _pattern(
    rf"\b({_COUNT}) (?:(?!(?:{_COUNT}) )[\w'-]{{1,20}},? ){{0,8}}?(?:attacks?|(?-i:strikes))\b"
    rf"|\b(twice|(?:{_COUNT})(?= times))"
)
_AND_ALSO = _pattern(r", |(?:(?!\bor\b)[^.:(-]){0,80}\band (?:makes )?")
# The rest of a list of choices, such as "two bites, two claws, or one of each".
_ENDS_IN_OR = _pattern(r"(?:(?! and )[^.]){0,120}, or ")
_NAME_WORD = r"[^\W\d][\w'/-]{0,24}"
# What may be the name of a trait or an action, at the start of a line or sentence.
_TITLE = re.compile(
    rf"(?:^|(?<=[.!)] ))(?=(?P<name>(?:\+\d )?[^\W\da-z][\w'/-]{{0,24}}(?:,?\s(?:\+\d|{_NAME_WORD})){{0,6}}?)"
    r"(?:\s?\((?P<limit>[^()]{1,100})\))?"
    r"(?P<stop>\s?[.!:]\s|\.(?=[A-Z])|\s(?:-\s)?(?=(?:Melee|Ranged)[\w\s]{1,20}Attack)))",
    re.MULTILINE,
)
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_OWNERS = ("its", "his", "her", "their")
# A line that ends in one of these words goes on in the next line.
_RUNS_ON = {*_SMALL_WORDS, *_NUMBERS, *_OWNERS, "use", "uses", "using", "casts", "is", "has"}
# A line that ends within a name, as "uses its Frightful" does.
_WITHIN_NAME = re.compile(rf"\b(?:{'|'.join(_OWNERS)}|uses?|of) [A-Z]\w{{1,20}}\n")
# The labels and terms of the rules that are written like a name.
_NO_TITLE = _pattern(
    r"\A(?:hit|miss|hit or miss|(?:\w{1,10} )?(?:failure|success)s?|failure or success|trigger|response"
    r"|at will|(?:melee|ranged|weapon|spell)(?: or| melee| ranged| weapon| spell| attack){0,4})\Z"
    r"|(?:\A|\b(?:saving|attack|hit) )(?:throw|roll|points?)\Z|(?-i: damage| condition)\Z|\A(?:it|if)\b"
)


@dataclass(frozen=True)
class Actions:
    attacks_a_turn: int
    weapons: list[WrittenWeapon]
    # What was seen and not taken, in short phrases.
    left_out: list[str]


@dataclass(frozen=True)
class _Entry:
    """A named paragraph, such as a trait or an action."""

    section: str
    name: str
    # What is in brackets after the name, such as "Recharge 5-6".
    limit: str
    text: str


def read_actions(text: str) -> Actions:
    """Read a creature's attacks and save effects. Raise `ValueError` if the text is too long."""
    if len(text) > MAX_BLOCK:
        raise ValueError(f"it is longer than {MAX_BLOCK:,} characters")
    bare = "" if cells.is_blank(text.strip()) else _bare(plain_text(text))
    attacks, left_out = 0, []
    weapons: dict[str, WrittenWeapon] = {}
    for entry in _entries(bare):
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
                left_out.append(f"{entry.name} ({entry.limit})".removesuffix(" ()") or _brief(entry.text))
            continue
        if said := "; ".join(filter(None, details)):
            left_out.append(f"{entry.name or 'Attack'}: {said}")
    return Actions(attacks or 1, list(weapons.values()), list(dict.fromkeys(filter(None, left_out))))


def _entries(text: str) -> Iterator[_Entry]:
    first, *parts = _SECTION.split(text)
    headings = [(one or other).lower() for one, other in zip(parts[::3], parts[1::3], strict=True)]
    sections = [("traits" if "actions" in headings else "actions", first)]
    for section, body in [*sections, *zip(headings, parts[2::3], strict=True)]:
        titles: list[re.Match[str]] = []
        for title in _TITLE.finditer(body):
            if (not titles or title.start() >= titles[-1].end("stop")) and _is_title(title):
                titles.append(title)
        starts = [*(title.start() for title in titles), len(body)]
        if (opening := _flat(body[: starts[0]])) and (section == "actions" or _ATTACK.search(opening)):
            yield _Entry(section, "", "", opening)
        elif opening and section in ("lair actions", "regional effects"):
            yield _Entry(section, section.capitalize(), "", opening)
        for title, end in zip(titles, starts[1:], strict=True):
            name, limit = _flat(title["name"]), _flat(title["limit"] or "")
            yield _Entry(section, name, limit, _flat(body[title.end("stop") : end]))


def _is_title(title: re.Match[str]) -> bool:
    """Tell a name from the short sentences and wrapped lines that look like one."""
    text, name = title.string, _flat(title["name"])
    before = text[max(0, title.start() - 30) : title.start()]
    last_word = "".join(before.split()[-1:])
    starts_line = before[-1:] in ("", "\n")
    starts_sentence = not last_word or last_word.endswith((".", "!", "XP)")) or before.endswith("\n\n")
    is_capitalised = all(word in _SMALL_WORDS or not word[0].islower() for word in name.split())
    if _NO_TITLE.search(name) or text.startswith("Attack:", title.start()):
        return False
    if "\n" in title["name"]:
        return starts_sentence and is_capitalised
    if (attack := _ATTACK.match(text, title.end("stop"))) and (attack["kind"] or starts_sentence):
        return True
    if starts_sentence:
        return is_capitalised or (starts_line and len(name.split()) <= 3 and not name.startswith("The "))
    # The line above has no full stop. It may be a list of spells, or a sentence that goes on here.
    runs_on = last_word in _RUNS_ON or last_word.endswith(",") or _WITHIN_NAME.search(before)
    return starts_line and is_capitalised and not runs_on and "\n" not in title["stop"]


def _weapon(entry: _Entry, name: str, details: list[str]) -> WrittenWeapon | None:
    """Read an entry as an attack or a save effect, and add what is not taken from it to `details`."""
    text = re.sub(r"\bft\.(?! [A-Z])", "ft", entry.text[:_MAX_ENTRY])
    attack, save = _ATTACK.search(text), _SAVE.search(text)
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
    return WrittenWeapon(name, fields, _ATTRIBUTES.get(attribute[:3].lower(), attribute))


def _formula(damage: list[re.Match[str]]) -> str:
    typed = "+".join(each["dice"] or each["amount"] for each in damage)
    return read_formula(typed.replace(" ", "").replace("plus", "+")).written()


def _damage_of_hit(text: str, start: int) -> re.Match[str] | None:
    """Find the damage that a hit deals at once, whatever else happens."""
    if hit := _pattern(r"(?<!to )\bhit ?:|(?<!to )(?-i:Hit)\b").search(text, start):
        start = hit.end()
    damage = _DAMAGE.search(text, start)
    barriers = r"\b(?:if|DC|saving|until|while|start of)\b|damage,? or\b" + (r"|\w\. " if hit else "")
    return damage if damage and not _pattern(barriers).search(text, start, damage.start()) else None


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
            yield _brief(clause)
    if not taken and not end and (dice := re.search(rf"{_DICE}[^.]{{0,80}}", text)):
        yield _brief(dice[0])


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
    if "as many" in text and (heads := _pattern(rf"\bhas\s({'|'.join(_NUMBERS)})\sheads").search(whole)):
        count, end = _COUNTS.get(heads[1].lower(), 1), 0
    taken = min(max(count, 1), MAX_ATTACKS_A_TURN)
    if not 1 < count <= MAX_ATTACKS_A_TURN or not end or re.search(r"\. |\b(?:or|uses?|if)\b", text):
        details.append(f"counted as {taken}, from “{shorten(text[:400], 200, placeholder='…')}”")
    return taken


# Whole stat blocks

_DEFENCE = _pattern(r"(?:^(?:AC|Armou?r ?Class)|(?<= )Armou?r Class)[:\s]{0,4}(\d{1,3})\b([^\n]{0,200})")
_HEALTH = _pattern(r"\b(?:Hit ?Points|HP)[:\s]{0,4}(\d{1,2},\d{3}|\d{1,5})\b(?! ?d\d)")
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    "|swarm|undead"
)
_TYPE_LINE = _pattern(rf"^{_SIZE}\b.{{0,60}},|\b{_SIZE}(?: or {_SIZE})?,? (?:{_TYPES})\b")
# What may stand between a name and its numbers: a page number, a label or a subheading.
_NO_NAME = _pattern(
    r"(?:page |p\. ?)?[\d -]{1,9}|(?:CR|Challenge|Size|Type|Alignment|Source|Initiative|Legacy)\b.{0,100}"
    r"|stat(?:s|istics| ?block| value)"
)
# Small capitals come out of a PDF with a space after the first letter.
_SCORE_LABEL = "|".join([*_ATTRIBUTES.values(), *(f"{each[0]} ?{each[1:]}" for each in _ATTRIBUTES)])
_SCORES_START = _pattern(r"\b(?:s ?tr|strength)(?![a-z])(?=[\s,:]{0,20}(?:d ?ex|[+-]?\d))")
_SCORE_PART = _pattern(
    rf"[\s,;:/]{{0,20}}(?:(?P<label>{_SCORE_LABEL})(?![a-z])|(?P<signed>[+-] ?\d{{1,2}})"
    r"|(?P<score>\d{1,2})(?!\d)|\([^()]{1,10}\)|(?:mod(?:ifier)?|save|score|ability)s?\b)"
)
_FIELD = re.compile(
    r"(?:^|(?<= )(?=[A-Z]))(?i:(Speed|Initiative|Saving Throws|Saves|Skills|Senses|Languages|Challenge|CR"
    r"|Gear|Proficiency Bonus|(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities)))\b(?!\.):?",
    re.MULTILINE,
)
# The start of a line that goes on with a sentence. An item of a list, such as "1st level", does not.
_GOES_ON = re.compile(r"[a-z(]|[-+−–] ?\d{1,3}(?:\)|,| to hit)|\d{1,4}(?:[ )d-]|,\d)")


def first_line(text: str) -> int | None:
    """Return the index of the line with the first stat block's Armor Class, if the text has a stat block."""
    return next(_anchors(_bare(plain_text(text[:MAX_BLOCK]))), None)


def read_blocks(text: str) -> Sheet:
    """Make a table with a row for each stat block, and notes on what the rows lack. May raise `BadFile`."""
    if len(text) > MAX_TEXT:
        raise BadFile(f"Stat blocks are read up to {MAX_TEXT:,} characters at a time. Split the text.")
    text = plain_text(text)
    bare = _bare(text)
    written, lines, anchors = text.split("\n"), bare.split("\n"), list(_anchors(bare))
    if not anchors:
        raise BadFile(NONE_FOUND)
    if len(anchors) > MAX_CHARACTERS:
        raise BadFile(f"A campaign has at most {MAX_CHARACTERS} characters. Choose fewer stat blocks.")
    names = [_name(lines, after + 1, anchor) for after, anchor in pairwise([-1, *anchors])]
    ends = [*(start for start, _ in names[1:]), len(lines)]
    sheet = Sheet("", is_whole=True, is_stat_blocks=True)
    rows: list[dict[str, str]] = []
    fields: set[str] = set()
    for (start, name), anchor, end in zip(names, anchors, ends, strict=True):
        if not rows and len("\n".join(written[:end])) <= MAX_PROSE:
            start = 0
        elif not rows and any(lines[:start]):
            sheet.notes.append(f"The text above {quoted(name)} is left out.")
        block = "\n".join(lines[anchor:end])
        if len(block) > MAX_BLOCK:
            raise BadFile(f"{quoted(name)} is over {MAX_BLOCK:,} characters long. Remove the text after it.")
        notes: list[str] = []
        rows.append(_row(name, block, notes, fields) | {"Description": _unwrapped(written[start:end])})
        sheet.notes += [f"{quoted(name)}: {note}." for note in notes]
    if fields:
        sheet.notes.append(f"These lines are only in the description: {listed(sorted(fields))}.")
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    table = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    sheet.rows, sheet.width = dict(enumerate(table, 1)), len(headings)
    return sheet


def _anchors(text: str) -> Iterator[int]:
    """Yield the index of each stat block's first line of numbers: its Armor Class, or its Hit Points."""
    line = counted = end = 0
    for defence in _DEFENCE.finditer(text):
        start = defence.start()
        above = text[max(0, start - 200) : start]
        # A web or a wall has these numbers too, but in the middle of a sentence.
        if start < end or "".join(above.split()[-1:]) in {*_RUNS_ON, "("}:
            continue
        health = _HEALTH.match(text, start - len(above) + above.rfind("\n", 0, -1) + 1)
        if health := health or _HEALTH.search(text, start, start + 250):
            start, end = min(start, health.start()), health.end()
            line, counted = line + text.count("\n", counted, start), start
            yield line


def _name(lines: list[str], first: int, anchor: int) -> tuple[int, str]:
    """Find the name above a stat block's size and type, or else above its numbers, and that line's index."""
    above = [(at, lines[at]) for at in range(first, anchor) if lines[at]][-8:]
    if (defence := _DEFENCE.search(lines[anchor])) and defence.start():
        above.append((anchor, lines[anchor][: defence.start()].strip()))
    for index in reversed(range(len(above))[-4:]):
        at, line = above[index]
        if (found := _TYPE_LINE.search(line)) and (index or found.start() or "," in line):
            above[index:] = [(at, line[: found.start()].strip(" ,(-"))]
            break
    at, line = next(
        ((at, line) for at, line in reversed(above) if line and not _NO_NAME.fullmatch(line)), (0, "")
    )
    if 0 < len(line) <= NAME_LENGTH and not line.endswith("."):
        return at, re.sub("(?i)^(?:name|title):", "", line).strip(" :")
    raise BadFile(f"Line {anchor + 1}: this stat block has no name. Put the name on a line above it.")


def _unwrapped(lines: list[str]) -> str:
    """Join the lines that a narrow column has split, which would be ragged on a phone. Only spaces change."""
    pieces = ["\n"]
    for above, line in pairwise(["", *map(str.rstrip, lines)]):
        last_word = "".join(above.split()[-1:])
        is_long = len(above) > 25 or (above and not pieces[-1].startswith("\n"))
        is_prose = is_long and not above.isupper() and not above.endswith(("|", "\\"))
        is_open = last_word in _RUNS_ON and line[:1].isalnum()
        are_labels = {above.lower(), line.lower()} <= _ATTRIBUTES.keys()
        if are_labels or (is_prose and (is_open or _GOES_ON.match(line))):
            pieces.append(line if re.search(r"\w-$", last_word[-2:]) else f" {line}")
        else:
            # Markdown would draw an indented paragraph as code.
            pieces.append(f"\n{line if above else line.lstrip()}")
    return "".join(pieces).strip()


def _row(name: str, block: str, notes: list[str], other_fields: set[str]) -> dict[str, str]:
    """Read a block's cells. Add what is missing or unsure to `notes`, and unread labels to `other_fields`."""
    defence, health = _DEFENCE.search(block), _HEALTH.search(block)
    if not defence or not health or re.search(r"\bFort [+-]\d", block):
        raise BadFile(f"{quoted(name)} is not in the style of the fifth edition, the only one that is read.")
    rest = _FIELD.split(_HEALTH.split(defence[2])[0])[0]
    if re.search(r"(?<![+\d])\d", rest):
        notes.append(f"its defence is the first number of {quoted(defence[1] + rest.rstrip())}")
    if re.match(r" (?:\+|\([^()\d]{1,40}\), \d)", block[health.end() :]):
        notes.append(f"its health is the first number of {quoted(block[health.start(1) :].splitlines()[0])}")
    scores, saves, end = _scores(block)
    if missing := [each for each in _ATTRIBUTES.values() if each not in scores]:
        notes.append(f"no score was found for {', '.join(missing)}")
    row = {"Name": name} | {attribute: str(score) for attribute, score in scores.items()}
    row |= {"Defence": defence[1], "Health": health[1].replace(",", "")}
    # The labelled lines end where the first trait or action starts.
    end = max(end, health.end())
    titles = (each for each in _TITLE.finditer(block, end) if not _FIELD.match(each["name"]))
    starts = (next(filter(_is_title, titles), None), _SECTION.search(block, end))
    end = min((each.start() for each in starts if each), default=len(block))
    if len(_scores(block[end:])[0]) == len(_ATTRIBUTES) == len(scores):
        raise BadFile(f"The stat block after {quoted(name)} lacks a number for Armor Class or Hit Points.")
    totals = {"Saving Throws": saves, "Skills": {}}
    _, *parts = _FIELD.split(block[:end])
    for label, value in zip(parts[::2], map(_flat, parts[1::2]), strict=True):
        if label.lower().startswith(("sav", "skill")):
            found, unread = _leading_totals(_ASIDE.sub("", value))
            totals["Skills" if label.lower() == "skills" else "Saving Throws"] |= found
            skipped = filter(None, [*map(str.strip, _ASIDE.findall(value)), unread.strip("-")])
            notes += [f"{quoted(each)} under {label} is only in the description" for each in skipped]
        else:
            other_fields.add("Challenge" if label.upper() == "CR" else label.title())
    for heading, each in totals.items():
        row[heading] = ", ".join(f"{subject} {total:+}" for subject, total in each.items())
    return row | {"Actions": block[end:].strip()}


def _scores(block: str) -> tuple[dict[str, int], dict[str, int], int]:
    """Read the table of scores, along or down. Return them, the saves that it shows, and where it ends."""
    first = _SCORES_START.search(block)
    # The labels whose scores have yet to come.
    waiting: list[str] = []
    scores: dict[str, int] = {}
    signed: list[int] = []
    end = first.start() if first else 0
    while first and len(scores) + len(waiting) <= 6 and (part := _SCORE_PART.match(block, end)):
        end = part.end()
        if part["label"]:
            waiting.append(_ATTRIBUTES.get(part["label"].replace(" ", "")[:3].lower(), "Strength"))
        elif part["score"] and waiting:
            scores[waiting.pop(0)] = int(part["score"])
        elif number := (part["signed"] or part["score"] or "").replace(" ", ""):
            if waiting and not signed:
                # Some books print only modifiers.
                scores[waiting.pop(0)] = max(0, 10 + 2 * int(number))
            else:
                signed.append(int(number))
    modifiers = [modifier_of(score) for score in scores.values()]
    # The saves come in a row under the modifiers, or each after its modifier.
    printed = signed[6:] if signed[:6] == modifiers != signed[::2] else signed[1::2]
    if not scores or len(signed) != 2 * len(scores) or len(printed) != len(scores):
        return scores, {}, end
    columns = zip(scores, modifiers, printed, strict=True)
    return scores, {name[:3]: save for name, modifier, save in columns if save != modifier}, end
