"""Splits the lower part of a stat block into its named traits and actions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .text import one_line, pattern

# A heading on its own line, or within text that has lost its line breaks.
SECTION = re.compile(
    r"^(?i:(traits|(?:(?:bonus|legendary|mythic|lair) )?actions|reactions|regional effects)):?$"
    r"|\b((?=[A-Z])(?i:(?:bonus |legendary |lair )?)(?:Actions|ACTIONS)|Reactions|REACTIONS) (?=[A-Z])",
    re.MULTILINE,
)
# "Melee Weapon Attack: +5", the newer "Melee Attack Roll: +5", or just "+5 to hit".
ATTACK = pattern(
    r"\b(?P<kind>(?:melee|ranged)(?:\sor\s(?:melee|ranged))?\s(?:weapon\s|spell\s)?|(?:weapon|spell)\s)"
    r"attack(?:\sroll)?\s?[:.,]?\s?(?P<total>[+-]\s?\d{1,2}|\d{1,2}(?=\sto\shit))\b"
    r"|(?<![\w)])(?P<bare_total>[+-]\d{1,2})\sto\shit\b(?!\swith)"
)
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NAME_WORD = r"[^\W\d][\w'/-]{0,24}"
# What may be the name of a trait or an action, at the start of a line or sentence.
TITLE = re.compile(
    rf"(?:^|(?<=[.!)] ))(?=(?P<name>(?:\+\d )?[^\W\da-z][\w'/-]{{0,24}}(?:,?\s(?:\+\d|{_NAME_WORD})){{0,6}}?)"
    r"(?:\s?\((?P<limit>[^()]{1,100})\))?"
    r"(?P<stop>\s?[.!:]\s|\.(?=[A-Z])|\s(?:-\s)?(?=(?:Melee|Ranged)[\w\s]{1,20}Attack)))",
    re.MULTILINE,
)
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_OWNERS = ("its", "his", "her", "their")
# A line that ends in one of these words goes on in the next line.
RUNS_ON = {*_SMALL_WORDS, *NUMBERS, *_OWNERS, "use", "uses", "using", "casts", "is", "has"}
# A line that ends within a name, as "uses its Frightful" does.
_WITHIN_NAME = re.compile(rf"\b(?:{'|'.join(_OWNERS)}|uses?|of) [A-Z]\w{{1,20}}\n")
# The labels and terms of the rules that are written like a name.
_NO_TITLE = pattern(
    r"\A(?:hit|miss|hit or miss|(?:\w{1,10} )?(?:failure|success)s?|failure or success|trigger|response"
    r"|at will|(?:melee|ranged|weapon|spell)(?: or| melee| ranged| weapon| spell| attack){0,4})\Z"
    r"|(?:\A|\b(?:saving|attack|hit) )(?:throw|roll|points?)\Z|(?-i: damage| condition)\Z|\A(?:it|if)\b"
)


@dataclass(frozen=True)
class Entry:
    """A named paragraph, such as a trait or an action."""

    section: str
    name: str
    # What is in brackets after the name, such as "Recharge 5-6".
    limit: str
    text: str


def entries_in(text: str) -> Iterator[Entry]:
    first, *parts = SECTION.split(text)
    headings = [(one or other).lower() for one, other in zip(parts[::3], parts[1::3], strict=True)]
    sections = [("traits" if "actions" in headings else "actions", first)]
    for section, body in [*sections, *zip(headings, parts[2::3], strict=True)]:
        titles: list[re.Match[str]] = []
        for title in TITLE.finditer(body):
            if (not titles or title.start() >= titles[-1].end("stop")) and is_title(title):
                titles.append(title)
        starts = [*(title.start() for title in titles), len(body)]
        if (opening := one_line(body[: starts[0]])) and (section == "actions" or ATTACK.search(opening)):
            yield Entry(section, "", "", opening)
        elif opening and section in ("lair actions", "regional effects"):
            yield Entry(section, section.capitalize(), "", opening)
        for title, end in zip(titles, starts[1:], strict=True):
            name, limit = one_line(title["name"]), one_line(title["limit"] or "")
            yield Entry(section, name, limit, one_line(body[title.end("stop") : end]))


def is_title(title: re.Match[str]) -> bool:
    """Tell a name from the short sentences and wrapped lines that look like one."""
    text, name = title.string, one_line(title["name"])
    before = text[max(0, title.start() - 30) : title.start()]
    last_word = "".join(before.split()[-1:])
    starts_line = before[-1:] in ("", "\n")
    starts_sentence = not last_word or last_word.endswith((".", "!", "XP)")) or before.endswith("\n\n")
    is_capitalised = all(word in _SMALL_WORDS or not word[0].islower() for word in name.split())
    if _NO_TITLE.search(name) or text.startswith("Attack:", title.start()):
        return False
    if "\n" in title["name"]:
        return starts_sentence and is_capitalised
    if (attack := ATTACK.match(text, title.end("stop"))) and (attack["kind"] or starts_sentence):
        return True
    if starts_sentence:
        return is_capitalised or (starts_line and len(name.split()) <= 3 and not name.startswith("The "))
    # The line above has no full stop. It may be a list of spells, or a sentence that goes on here.
    runs_on = last_word in RUNS_ON or last_word.endswith(",") or _WITHIN_NAME.search(before)
    return starts_line and is_capitalised and not runs_on and "\n" not in title["stop"]
