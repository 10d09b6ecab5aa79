"""Reads a line of saves or skills."""

from campaigns.support.problems import quoted

from .text import bare_cell, one_line, pattern

_TOTAL = r"([^\W\d][^\d,;:.()+]{1,60}?)(?::? ?([+-] ?\d{1,2})|:? (\d{1,2}))\b"
_ONE_TOTAL = pattern(rf"[,;. ]{{0,3}}(?:and )?{_TOTAL}\.?")
ASIDE = pattern(r" ?\([^()]{0,100}\)")


def read_totals(text: str) -> dict[str, int]:
    """Read "Perception +3, Con +4", without what is in brackets. Raise `ValueError` for any other text."""
    line = ASIDE.sub("", one_line(bare_cell(text)))
    totals, rest = leading_totals(line)
    if rest:
        raise ValueError(f"{quoted(rest)} is not a name with its total, like “Stealth +4”")
    return totals


def leading_totals(line: str) -> tuple[dict[str, int], str]:
    """Read the totals at the start of a line, and return them with the rest of the line."""
    totals, end = {}, 0
    while found := _ONE_TOTAL.match(line, end):
        totals[found[1].strip()] = int((found[2] or found[3]).replace(" ", ""))
        end = found.end()
    return totals, line[end:].strip(",;. ")
