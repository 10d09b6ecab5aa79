"""Merges two edits of one text, line by line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

# Comparing repetitive lines takes cubic time, so whatever follows this many lines counts as one line.
MOST_LINES = 1000


@dataclass(frozen=True)
class Merged:
    text: str
    # Both edits changed the same lines, in different ways.
    has_clash: bool = False


@dataclass(frozen=True)
class _Change:
    """Puts `lines` in place of the base's lines from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]
    is_mine: bool


def merge(base: str, *, mine: str, theirs: str, on_clash: Callable[[list[str]], list[str]] = list) -> Merged:
    """Apply both edits of `base`.

    Where they clash, their lines come first, followed by what `on_clash` makes of my lines.
    """
    if theirs in (base, mine):
        return Merged(mine)
    lines = _lines(base)
    changes = [*_changes(lines, _lines(theirs), is_mine=False), *_changes(lines, _lines(mine), is_mine=True)]
    merged: list[str] = []
    done, has_clash = 0, False
    for group in _overlapping(changes):
        their_lines = [line for each in group if not each.is_mine for line in each.lines]
        my_lines = [line for each in group if each.is_mine for line in each.lines]
        start, end = group[0].start, max(each.end for each in group)
        if their_lines and _is_within(their_lines, my_lines):
            # A save whose reply was lost is sent again, perhaps with more lines.
            their_lines = []
        elif len(group) > 1:
            # Lines that both added in one place, such as at the end of a list, are no clash.
            is_clash = start < end and my_lines != their_lines
            has_clash |= is_clash
            if _is_within(my_lines, their_lines):
                my_lines = []
            if is_clash and my_lines:
                my_lines = on_clash(my_lines)
        merged += [*lines[done:start], *their_lines, *my_lines]
        done = end
    return Merged("\n".join([*merged, *lines[done:]]), has_clash)


def _lines(text: str) -> list[str]:
    return text.split("\n", MOST_LINES) if text else []


def _changes(base: list[str], edited: list[str], *, is_mine: bool) -> Iterator[_Change]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, base, edited).get_opcodes():
        lines = edited[new_start:new_end]
        if tag == "equal":
            continue
        if len(lines) != end - start:
            yield _Change(start, end, lines, is_mine)
            continue
        # Lines that were rewritten one for one clash one by one.
        for number, line in enumerate(lines, start):
            if line != base[number]:
                yield _Change(number, number + 1, [line], is_mine)


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    """Group the changes that touch the same lines, or that add lines in the same place."""
    groups: list[list[_Change]] = []
    reached = 0
    for change in sorted(changes, key=lambda each: (each.start, each.end)):
        if groups and (change.start < reached or groups[-1][0].start == change.end):
            groups[-1].append(change)
        else:
            groups.append([change])
        reached = max(reached, change.end)
    return groups


def _is_within(part: list[str], whole: list[str]) -> bool:
    """Tell whether `whole` has all the lines of `part`, in their order."""
    remaining = iter(whole)
    return all(line in remaining for line in part)
