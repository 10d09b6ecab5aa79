"""Advantage, disadvantage and situational pips, which checks, damage and initiative share."""

from dataclasses import dataclass, field

from ..values import Modifier


@dataclass
class Edge:
    """Levels of advantage (above 0) and disadvantage, and where each came from."""

    net: int = 0
    sources: list[Modifier] = field(default_factory=list)

    @classmethod
    def typed(cls, advantage: int, disadvantage: int) -> "Edge":
        edge = cls()
        edge.add("Advantage", advantage)
        edge.add("Disadvantage", -disadvantage)
        return edge

    def add(self, label: str, levels: int) -> None:
        if levels:
            self.net += levels
            word = "advantage" if levels > 0 else "disadvantage"
            self.sources.append(Modifier(label, note=f"{abs(levels)} {word}{'s' * (abs(levels) > 1)}"))

    def skip(self, label: str, why: str) -> None:
        self.sources.append(Modifier(label, note=why))

    def modifiers(self) -> list[Modifier]:
        """List the edge's sources, and then the flat +1 or -1 for each level after the first."""
        if abs(self.net) < 2:
            return self.sources
        if self.net > 0:
            return [*self.sources, Modifier("Further advantage", self.net - 1)]
        return [*self.sources, Modifier("Further disadvantage", self.net + 1)]


def pips(label: str, points: int, kept: int) -> list[Modifier]:
    """Turn situational points into a modifier.

    It counts once for each pair of dice kept.
    """
    if not points:
        return []
    pairs = kept // 2
    notes = {0: f"{points:+} has no effect on one die", 1: ""}
    return [
        Modifier(label, points * pairs, notes.get(pairs, f"{points:+} for each of {pairs} pairs of dice"))
    ]
