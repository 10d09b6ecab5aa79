"""Finds the stat blocks in a text, and makes a table with a row for each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.models.base import NAME_LENGTH
from campaigns.sheets.totals import modifier_of
from campaigns.spreadsheets.sheets import Sheet
from campaigns.support.limits import MAX_CHARACTERS, MAX_PROSE
from campaigns.support.problems import BadFile, listed, quoted

from .entries import ATTACK, RUNS_ON, SECTION, TITLE, is_title
from .text import ATTRIBUTES, MAX_BLOCK, bare_text, one_line, pattern, plain_text
from .totals import ASIDE, leading_totals

RULESET = "d20"
MAX_TEXT = 1_000_000
NONE_FOUND = (
    "No stat block was found. A stat block starts with the creature’s name, "
    "and has lines such as “Armor Class 13” and “Hit Points 11”."
)

_DEFENCE = pattern(r"(?:^(?:AC|Armou?r ?Class)|(?<= )Armou?r Class)[:\s]{0,4}(\d{1,3})\b([^\n]{0,200})")
_HEALTH = pattern(r"\b(?:Hit ?Points|HP)[:\s]{0,4}(\d{1,2},\d{3}|\d{1,5})\b(?! ?d\d)")
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    "|swarm|undead"
)
_TYPE_LINE = pattern(rf"^{_SIZE}\b.{{0,60}},|\b{_SIZE}(?: or {_SIZE})?,? (?:{_TYPES})\b")
# What may stand between a name and its numbers: a page number, a label or a subheading.
_NO_NAME = pattern(
    r"(?:page |p\. ?)?[\d -]{1,9}|(?:CR|Challenge|Size|Type|Alignment|Source|Initiative|Legacy)\b.{0,100}"
    r"|stat(?:s|istics| ?block| value)"
)
# Small capitals come out of a PDF with a space after the first letter.
_SCORE_LABEL = "|".join([*ATTRIBUTES.values(), *(f"{each[0]} ?{each[1:]}" for each in ATTRIBUTES)])
_SCORES_START = pattern(r"\b(?:s ?tr|strength)(?![a-z])(?=[\s,:]{0,20}(?:d ?ex|[+-]?\d))")
_SCORE_PART = pattern(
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
    return next(_anchors(bare_text(plain_text(text[:MAX_BLOCK]))), None)


def read_blocks(text: str) -> Sheet:
    """Make a table with a row for each stat block, and notes on what the rows lack. May raise `BadFile`."""
    if len(text) > MAX_TEXT:
        raise BadFile(f"Stat blocks are read up to {MAX_TEXT:,} characters at a time. Split the text.")
    text = plain_text(text)
    bare = bare_text(text)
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
        if start < end or "".join(above.split()[-1:]) in {*RUNS_ON, "("}:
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
        is_open = last_word in RUNS_ON and line[:1].isalnum()
        are_labels = {above.lower(), line.lower()} <= ATTRIBUTES.keys()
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
    if _mixes_columns(block[:end], health) and len(scores) == len(ATTRIBUTES):
        raise BadFile(f"{quoted(name)} mixes the lines of two columns. Copy one column at a time.")
    if missing := [each for each in ATTRIBUTES.values() if each not in scores]:
        notes.append(f"no score was found for {', '.join(missing)}")
    row = {"Name": name} | {attribute: str(score) for attribute, score in scores.items()}
    row |= {"Defence": defence[1], "Health": health[1].replace(",", "")}
    # The labelled lines end where the first trait or action starts.
    end = max(end, health.end())
    titles = (each for each in TITLE.finditer(block, end) if not _FIELD.match(each["name"]))
    starts = (next(filter(is_title, titles), None), SECTION.search(block, end))
    end = min((each.start() for each in starts if each), default=len(block))
    if len(_scores(block[end:])[0]) == len(ATTRIBUTES) == len(scores):
        raise BadFile(f"The stat block after {quoted(name)} lacks a number for Armor Class or Hit Points.")
    totals = {"Saving Throws": saves, "Skills": {}}
    _, *parts = _FIELD.split(block[:end])
    for label, value in zip(parts[::2], map(one_line, parts[1::2]), strict=True):
        if label.lower().startswith(("sav", "skill")):
            found, unread = leading_totals(ASIDE.sub("", value))
            totals["Skills" if label.lower() == "skills" else "Saving Throws"] |= found
            skipped = filter(None, [*map(str.strip, ASIDE.findall(value)), unread.strip("-")])
            notes += [f"{quoted(each)} under {label} is only in the description" for each in skipped]
        else:
            other_fields.add("Challenge" if label.upper() == "CR" else label.title())
    for heading, each in totals.items():
        row[heading] = ", ".join(f"{subject} {total:+}" for subject, total in each.items())
    return row | {"Actions": block[end:].strip()}


def _mixes_columns(top: str, health: re.Match[str]) -> bool:
    """Say whether the text down to a block's scores has an attack, or a line with two creatures' health."""
    return bool(ATTACK.search(top) or _HEALTH.search(top[health.end() :].partition("\n")[0][:100]))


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
            waiting.append(ATTRIBUTES.get(part["label"].replace(" ", "")[:3].lower(), "Strength"))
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
