"""The party grid: a row for each skill, a column for each character."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from django.template.loader import get_template

from campaigns.models import Character, Skill
from campaigns.support.limits import LEVEL_RANGE
from rolls.play.visit import Subject, Visit


@dataclass(frozen=True, slots=True)
class GridRow:
    subject: Subject
    # The HTML of each cell.
    cells: list[str]


class Grid:
    """The party grid. Its thousands of cells hold few different numbers, so each number is drawn once."""

    def __init__(self, visit: Visit, characters: Sequence[Character]) -> None:
        self.visit, self.characters = visit, characters
        lowest, highest = LEVEL_RANGE
        ranks = dict.fromkeys(map(visit.ruleset.rank, range(lowest, highest + 1)))
        # The lowest rank has no pip.
        self.pips = {rank: "●" * place for place, rank in enumerate(ranks)}
        self._template = get_template("rolls/reference/_parts.html#cell")
        self._cells: dict[Hashable, str] = {}

    def attribute_rows(self) -> list[GridRow]:
        return [self._row(each, each.pk, None) for each in self.visit.catalog.attributes.values()]

    def skill_rows(self) -> list[GridRow]:
        return [
            self._row(each, each.primary_id, each.secondary_id) for each in self.visit.catalog.active_skills
        ]

    def _row(self, subject: Subject, primary: str, secondary: str | None) -> GridRow:
        cells, is_skill = [], isinstance(subject, Skill)
        for character in self.characters:
            scores = character.scores
            level = character.levels.get(subject.pk, 0) if is_skill else None
            offset = character.offsets.get(subject.pk)
            numbers = (level, offset, scores.get(primary, 0), secondary and scores.get(secondary, 0))
            if numbers not in self._cells:
                self._cells[numbers] = self._draw(self.visit.total(character, subject), level)
            cells.append(self._cells[numbers])
        return GridRow(subject, cells)

    def _draw(self, total: int, level: int | None) -> str:
        rank = "" if level is None else self.visit.ruleset.rank(level)
        return self._template.render({"total": total, "rank": rank, "pips": self.pips.get(rank)})
