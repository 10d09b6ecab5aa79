"""Where the charts' marks go. Lengths along a row are percentages, so text keeps its size at any width."""

from dataclasses import dataclass

from .fairness import Tally
from .figures import LuckRow, NaturalsRow, SkillRow
from .luck import Luck

# A chart draws at most this many rows. The table under the chart has them all.
MAX_ROWS = 12
# The measurements of a die's chart, in pixels.
BASELINE = 120
TALLEST = 104


def _percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.2f}%"


@dataclass(frozen=True)
class Span:
    x: str
    width: str


def skill_bars(rows: list[SkillRow]) -> list[tuple[SkillRow, str]]:
    return [(row, _percent(row.successes, row.checks)) for row in rows[:MAX_ROWS]]


def natural_bars(rows: list[NaturalsRow]) -> list[tuple[NaturalsRow, Span, Span]]:
    """Chart the naturals. Bodges run left from the middle, and flukes right."""
    shown = rows[:MAX_ROWS]
    half = max((max(row.flukes, row.bodges) for row in shown), default=1)
    return [
        (
            row,
            Span(_percent(half - row.bodges, 2 * half), _percent(row.bodges, 2 * half)),
            Span("50%", _percent(row.flukes, 2 * half)),
        )
        for row in shown
    ]


@dataclass(frozen=True)
class LuckMark:
    row: LuckRow
    usual: Span
    expected: str
    actual: str


@dataclass(frozen=True)
class LuckChart:
    """A chart of luck, in which each row runs from 0% to 100% successes."""

    by_hand: bool
    rows: list[LuckRow]

    @property
    def total(self) -> Luck:
        return sum((row.luck for row in self.rows), Luck())

    @property
    def marks(self) -> list[LuckMark]:
        together = [LuckRow("", "All together", self.total)] if len(self.rows) > 1 else []
        return [_luck_mark(row) for row in [*together, *self.rows[:MAX_ROWS]]]


def _luck_mark(row: LuckRow) -> LuckMark:
    luck = row.luck
    usual = Span(_percent(luck.usual[0], luck.checks), _percent(len(luck.usual) - 1, luck.checks))
    return LuckMark(row, usual, _percent(luck.expected, luck.checks), _percent(luck.successes, luck.checks))


@dataclass(frozen=True)
class Column:
    span: Span
    middle: str
    top: int
    height: int
    # The edges of the bar's share of the width, and the height that a fair die's bar would have.
    left: str
    right: str
    fair: int
    label: str
    title: str


def columns(tally: Tally) -> list[Column]:
    count = len(tally.bars)
    scale = TALLEST / max(max(bar.seen, bar.expected) for bar in tally.bars)
    return [
        Column(
            Span(_percent(place + 0.12, count), _percent(0.76, count)),
            _percent(place + 0.5, count),
            BASELINE - round(bar.seen * scale),
            round(bar.seen * scale),
            _percent(place, count),
            _percent(place + 1, count),
            BASELINE - round(bar.expected * scale),
            # There is room for about ten labels on a phone.
            str(bar.high) if count <= 12 or (count - place) % 2 else "",
            f"{bar.label}: {bar.seen}",
        )
        for place, bar in enumerate(tally.bars)
    ]
