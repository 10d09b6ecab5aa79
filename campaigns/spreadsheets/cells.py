"""Reads a cell's text as a name, a number, or a yes or no. Bad text raises ValueError."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

import msgspec

from campaigns.models import Skill
from campaigns.models.base import DESCRIPTION_LENGTH, NAME_LENGTH
from campaigns.support.names import folded
from campaigns.support.problems import quoted
from campaigns.support.typed_text import key as key
from campaigns.support.typed_text import tidy as tidy
from campaigns.support.typed_text import word as word

_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d{1,20})?(e[+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?", re.ASCII)
_THOUSAND_OR_ONE = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)
# After these words, the number before them is not the cell's value: "7 of 12", "2 dozen".
_ARITHMETIC = r"(?:df|of|out|to|or|and|per|plus|minus|times|dozen|hundred|thousand|million)\b"
# A note starts with two letters. A single letter is a die, a factor or a typo: "2d6", "2W6", "1k", "1O".
_NOTED_NUMBER = re.compile(
    rf"([^a-z()]{{0,20}}?\d)(?: ?\([^()]*\))?(?:[,;]? ?(?!{_ARITHMETIC})[^\W\d_]{{2}}.*)?", re.IGNORECASE
)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NUM|NULL|DIV/0|SPILL)!)")
_YES = {"yes", "y", "x", "true", "1", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai", "sí", "verdadero"}
_NO = {"no", "n", "false", "0", "", "-", "☐", "nein", "falsch", "non", "faux", "falso"}
_NPC = {"npc", "monster", "creature", "enemy", "foe"}
SIDES = {*_NPC, "pc", "player", "player character", "party", "hero"}
# A list that was saved from Python has cells that are JSON but for these.
_LITERAL = re.compile(r"""\"(?:[^"\\]|\\.)*+"?|'(?P<single>(?:[^'\\]|\\.)*+)'?|None|True|False""")
_CONSTANTS = {"None": "null", "True": "true", "False": "false"}
_BLANK = {"", "-", "--", "n/a", "none"}


class _Paragraph(msgspec.Struct):
    name: str
    desc: str = ""
    description: str = ""


def squashed(heading: str) -> str:
    """Reduce a heading to letters and digits: "Hit points" and "HitPoints (max)" both give "hitpoints"."""
    return "".join(filter(str.isalnum, key(heading.partition("(")[0])))


def number_in(heading: str) -> int:
    """Return the number in a heading such as "Weapon 2". A heading without one is the first of its kind."""
    found = re.search("[0-9]{1,3}", squashed(heading))
    return int(found[0]) if found else 1


def is_blank(text: str) -> bool:
    return not text or (len(text) < 10 and not text.isdigit() and key(text) in _BLANK)


def name(text: str) -> str:
    if len(text) > NAME_LENGTH:
        raise ValueError(f"{quoted(text)} is longer than {NAME_LENGTH} characters")
    if not folded(text):
        raise ValueError("it is empty, and needs a name")
    if any(map(_is_unreadable, text)):
        raise ValueError(f"{quoted(text)} has an unreadable character. Retype it, and save as CSV UTF-8")
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError(f"{quoted(text)} is a spreadsheet's error, not a name")
    return text


def optional_name(text: str) -> str:
    return "" if key(text) in ("", "-") else name(text)


class Shortened(str):
    """Marks a description that was cut to fit, so that the preview can say so."""


def description(text: str) -> str:
    """Read any text as a one-line description. Long text is cut, since skill lists often have paragraphs."""
    line = readable(text[: 10 * DESCRIPTION_LENGTH])
    if key(line) in ("", "-") or _SPREADSHEET_ERROR.fullmatch(line):
        return ""
    if len(line) > DESCRIPTION_LENGTH:
        return Shortened(line[: DESCRIPTION_LENGTH - 1].rstrip() + "…")
    return line


def readable(text: str) -> str:
    """Return text as one line, without characters that a page or a terminal can't show."""
    return tidy("".join(char for char in text if char.isspace() or not _is_unreadable(char)))


def _is_unreadable(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char == "\ufffd"


def decimal(text: str) -> Decimal | None:
    return _decimal(text) if len(text) < 50 else None


@lru_cache(maxsize=512)
def _decimal(text: str) -> Decimal | None:
    plain = re.sub(r"^([+-]) ", r"\1", key(text))
    plain = re.sub("[, ']", "", plain) if _THOUSANDS.fullmatch(plain) else plain.replace(",", ".")
    if plain == "-":
        return Decimal()
    return Decimal(plain) if _NUMBER.fullmatch(plain) else None


def is_number(text: str) -> bool:
    return decimal(text) is not None


def number(text: str, *, within: tuple[int, int]) -> int:
    """Read a whole number. An empty cell, or a dash, is 0."""
    value = 0 if is_blank(text) else decimal(text)
    low, high = within
    if high >= 1000 and _THOUSAND_OR_ONE.fullmatch(text):
        raise ValueError(
            f"{quoted(text)} could be {float(text):g} or {text.replace('.', '')}. Write one of those"
        )
    if value is None or value != int(value) or not low <= value <= high:
        raise ValueError(f"{quoted(text)} is not a whole number from {low} to {high}")
    return int(value)


def noted_number(text: str, *, within: tuple[int, int]) -> int:
    """Read a number that may have a note after it, as in a bestiary's "7 (2d6)" or "13 natural armor"."""
    return number(without_note(text), within=within)


def without_note(text: str) -> str:
    noted = _NOTED_NUMBER.fullmatch(text)
    return noted[1] if noted else text


def without_json(text: str) -> str:
    """Put into words a cell that a program filled with totals by name, or with a list of named paragraphs."""
    if not text.startswith(("{", "[")):
        return text
    with suppress(msgspec.DecodeError, RecursionError):
        as_json = _LITERAL.sub(_in_json, text)
        value = msgspec.json.decode(as_json, type=dict[str, int | str] | list[_Paragraph])
        if isinstance(value, dict):
            return ", ".join(f"{name.replace('_', ' ')} {total}" for name, total in value.items())
        return "\n\n".join(f"{each.name}. {each.desc or each.description}" for each in value)
    return text


def _in_json(literal: re.Match[str]) -> str:
    """Respell one of Python's strings or constants."""
    if literal["single"] is None:
        return _CONSTANTS.get(literal[0], literal[0])
    return '"{}"'.format(literal["single"].replace("\\'", "'").replace('"', '\\"'))


def is_flag(text: str) -> bool:
    return word(text) in _YES or word(text) in _NO


def flag(text: str) -> bool:
    if word(text) in _YES or decimal(text) == 1:
        return True
    if (word(text) in _NO and "?" not in text) or decimal(text) == 0:
        return False
    raise ValueError(f"{quoted(text)} is neither yes nor no")


def is_npc(text: str) -> bool:
    """Read "PC" or "NPC". An empty cell is refused, because a wrong guess would show players an NPC."""
    if word(text) not in SIDES:
        raise ValueError(f"{quoted(text)} is neither PC nor NPC")
    return word(text) in _NPC


def use(text: str) -> str:
    value = word(optional_name(text))
    if value and value not in Skill.Use.values:
        raise ValueError(f"{quoted(text)} is not a use. Write {', '.join(Skill.Use.values)} or nothing")
    return value
