"""Reads the label after a formula. Text that may have been meant as more dice is never taken for a label."""

import re

from ..values import IllegalMove
from .cursor import HOW, Cursor, shortened
from .formula import MAX_LABEL

# Patterns that can't begin a label, each with its advice. The first match counts.
_NOT_WORDS = {
    r"x\s*[0-9]": "Write 3d6*2 to multiply, or 2x3d6 to roll twice.",
    r"d\s*[0-9]+\b": "Put + before another die, or write 4d6dl1 to drop the lowest.",
    r"(?![0-9]+(?:st|nd|rd|th)\b)[0-9]|\(\s*[-+0-9]": "Put +, −, * or / between the parts.",
    r"[<>≤≥=]": "To count dice, put >= or <= and a number straight after them, as in 6d6>=5.",
    r"[.,][0-9]": "Use whole numbers, as in 3d6*3/2.",
    r"[)!%^&|\\]|(?:k[hl]?|d[hl]|r[or]?|c[sf]|min|max|[eft])[<>=]*[0-9]": HOW,
}
_MORE_FORMULA = re.compile(r"(?:\+|\s[-*/×])\s*[0-9]+\b|\b[0-9]*[dwкд](?:[0-9]|%)|\b[0-9]+df\b")
_END_OF_WORD = r"(?![\w’']|-\w)"
_ADVANTAGE = rf"(?P<word>adv(?:antage)?|dis(?:advantage)?){_END_OF_WORD}"
_WHICH_DICE = r"(?:highest|lowest)"
# What may be joined to an instruction, as in "drop1" or "keep-highest".
_JOINED = rf"(?:-?[0-9]+|-{_WHICH_DICE})?"
# Words that change the dice in other dice rollers, each with the way to write that here.
_INSTRUCTIONS = {
    rf"{_ADVANTAGE}|disadv": (
        "Write d20+5 adv or d20+5 dis for a lone d20, and 2d8kh1 or 2d8kl1 for other dice."
    ),
    r"drop(?:s|ped|ping)?": "Write 4d6dl1 to drop the lowest die, or 4d6dh1 to drop the highest.",
    rf"keep(?:s|ing)?|take (?:the )?(?:{_WHICH_DICE}|best|worst)|{_WHICH_DICE} [0-9]+": (
        "Write 4d6kh3 to keep the highest three dice, or 4d6kl3 to keep the lowest three."
    ),
    r"re-?roll(?:s|ing)?": "Write 3d6ro1 to roll each 1 again once, or 3d6r1 until it is something else.",
    r"explod(?:es?|ing)": "Write 3d6! to add a die for each top face.",
}


def read_advantage(cursor: Cursor) -> str:
    """Take a first word such as "adv" or "dis". Return "kh1" or "kl1" for it, or else an empty string."""
    if not (found := cursor.take(rf"{_ADVANTAGE}[.,:;]?")):
        return ""
    return "kh1" if found["word"].startswith("adv") else "kl1"


def read_label(cursor: Cursor) -> str:
    if not cursor.take("#") and cursor.rest:
        _require_words(cursor)
    label = " ".join(cursor.rest.split())
    if len(label) > MAX_LABEL:
        raise IllegalMove(f"What a roll is for has at most {MAX_LABEL} characters.")
    return label


def _require_words(cursor: Cursor) -> None:
    for pattern, advice in _NOT_WORDS.items():
        if cursor.peek(pattern):
            cursor.refuse(advice)
    if not cursor.text[cursor.at].isspace():
        cursor.refuse(f"{HOW} Put a space before what it is for.")
    words = cursor.text[cursor.at :].partition("#")[0]
    for pattern, advice in _INSTRUCTIONS.items():
        if found := re.search(rf"\b(?:{pattern}){_JOINED}{_END_OF_WORD}", words):
            raise IllegalMove(
                f"Is “{found[0]}” meant to change the dice? {advice} If not, put # before the words."
            )
    if more := _MORE_FORMULA.search(words):
        part = cursor.typed[cursor.at + more.start() :].strip()
        raise IllegalMove(
            f"Is “{shortened(part)}” part of the roll? If so, put it before the words. "
            "If not, put # before them."
        )
