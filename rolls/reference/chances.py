"""Tables of exact chances, with a row for each of the ruleset's difficulties."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import Character
from rolls.play.odds import Odds, odds
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.checks import Aptitude, Check
from rolls.rules.ruleset import Difficulty
from rolls.rules.values import Modifier
from rolls.wording import signed

SAMPLE_TOTALS = (0, 2, 4, 6, 8, 10)


@dataclass(frozen=True)
class Column:
    heading: str
    chances: list[Fraction | None]
    # What is rolled, whatever the target.
    odds: Odds | None = None


@dataclass(frozen=True)
class Chart:
    difficulties: Sequence[Difficulty]
    columns: list[Column]

    def rows(self) -> list[tuple[Difficulty, list[Fraction | None]]]:
        return [
            (difficulty, [column.chances[place] for column in self.columns])
            for place, difficulty in enumerate(self.difficulties)
        ]


def sample_chart(visit: Visit) -> Chart:
    """Chart a plain check at a range of skill totals, under the campaign's house rules."""
    ruleset, house = visit.ruleset, visit.campaign.house_rules

    def column(total: int) -> Column:
        aptitude = Aptitude("", 0, Modifier("", total), bare=True)
        checks = (Check(aptitude, each.target, each.options, house) for each in ruleset.difficulties)
        return Column(signed(total), [ruleset.plan(check).chance() for check in checks])

    return Chart(ruleset.difficulties, [column(total) for total in SAMPLE_TOTALS])


def party_chart(visit: Visit, characters: Sequence[Character], subject: Subject) -> Chart:
    """Chart each character's chances as they are now, outside any round."""
    difficulties = visit.ruleset.difficulties
    asked = [Terms(subject, each.target, each.options, action="no") for each in difficulties]

    def column(character: Character) -> Column:
        answers = [odds(visit, character, terms) for terms in asked]
        return Column(character.name, [each.chance for each in answers], answers[0])

    return Chart(difficulties, [column(character) for character in characters])
