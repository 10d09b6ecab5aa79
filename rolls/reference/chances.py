"""Tables of exact chances, with a row for each of the ruleset's difficulties."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.models import Character
from rolls.play.odds import Odds, degrees, odds
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.checks import Aptitude, Check
from rolls.rules.forecast import forecast
from rolls.rules.ruleset import Difficulty
from rolls.rules.values import Modifier
from rolls.wording import signed

SAMPLE_TOTALS = (0, 2, 4, 6, 8, 10)


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Odds]


@dataclass(frozen=True)
class Chart:
    difficulties: Sequence[Difficulty]
    columns: list[Column]

    def rows(self) -> list[tuple[Difficulty, list[Odds]]]:
        return [
            (difficulty, [column.cells[place] for column in self.columns])
            for place, difficulty in enumerate(self.difficulties)
        ]

    @property
    def has_degrees(self) -> bool:
        return any(column.cells[0].degrees for column in self.columns)


def sample_chart(visit: Visit, switch: str = "") -> Chart:
    """Chart a check at a range of skill totals, under the campaign's house rules."""
    ruleset, house = visit.ruleset, visit.campaign.house_rules

    def cell(total: int, difficulty: Difficulty) -> Odds:
        aptitude = Aptitude("", 0, Modifier("", total), bare=True)
        ahead = forecast(ruleset, Check(aptitude, difficulty.target, _options(difficulty, switch), house))
        return Odds(chance=ahead.chance(), degrees=degrees(visit, ahead))

    def column(total: int) -> Column:
        return Column(signed(total), [cell(total, each) for each in ruleset.difficulties])

    return Chart(ruleset.difficulties, [column(total) for total in SAMPLE_TOTALS])


def party_chart(visit: Visit, characters: Sequence[Character], subject: Subject, switch: str = "") -> Chart:
    """Chart each character's chances as they are now, outside any round."""
    difficulties = visit.ruleset.difficulties
    asked = [Terms(subject, each.target, _options(each, switch), action="no") for each in difficulties]

    def column(character: Character) -> Column:
        return Column(character.name, [odds(visit, character, terms, Choices()) for terms in asked])

    return Chart(difficulties, [column(character) for character in characters])


def _options(difficulty: Difficulty, switch: str) -> dict[str, Any]:
    """Return a check's options at this difficulty. `switch` names an option to switch on, or is empty."""
    return difficulty.options | ({switch: 1} if switch else {})
