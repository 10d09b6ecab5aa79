"""A contest: everyone rolls, and the highest result wins."""

from campaigns.models import Character
from rolls.log.entries import append
from rolls.log.listing import Item, items_of, set_items
from rolls.log.readdressing import word_of_change
from rolls.models import Entry, Kind, Part
from rolls.play.visit import Visit
from rolls.rules.contests import contest_winner
from rolls.rules.values import FAILURES, Result
from rolls.wording import figure

from ..opposed import Opposed
from ..state import Cast, require_two, unattended
from . import CallKind, Family

_HIDDEN = "hidden"


class Contest(Opposed):
    judged_by = "rivals"

    @classmethod
    def cast(cls, picked: Cast) -> Cast:
        require_two(picked[Part.Role.ACTOR])
        return picked

    def does_without(self, character: Character) -> bool:
        """Tell whether two others are left to compete."""
        to_come = sum(len(self.yet_to_roll(each)) for each in self.actors if not each.is_unavailable)
        return len(self.answers) + to_come > 1

    def outcome(self, visit: Visit) -> tuple[str, list[Item]]:
        call, entrants = self.call, sorted(self.results(), key=lambda each: -each[1].total)
        winner = contest_winner([result for _, result in entrants], call.target)
        lines = [_line(entry, _score(visit, entry, result)) for entry, result in entrants]
        standing = [result.total for _, result in entrants if result.outcome not in FAILURES]
        if call.target is not None and standing and max(standing) < call.target:
            target = "the target" if call.hidden_target else f"the target of {figure(call.target)}"
            lines.append(Item(f"Nobody reached {target}."))
        return "a draw" if winner is None else f"{entrants[winner][0].who} wins", lines

    def after_hiding(self, roll: Entry) -> None:
        for outcome in Entry.objects.filter(call=self.call, kind=Kind.CONTEST, number__gt=roll.number):
            _rewrite(outcome, {roll.pk: _line(roll, _HIDDEN)})

    def after_revealing(self) -> None:
        """Put the scores that were hidden back into the outcome, which then needn't be posted anew."""
        if outcome := self._posted():
            visit = unattended(self.call.campaign)
            _rewrite(
                outcome,
                {roll.pk: _line(roll, _score(visit, roll, result)) for roll, result in self.results()},
            )


def _rewrite(outcome: Entry, lines_by_roll: dict[str, Item]) -> None:
    """Replace these rolls' lines in an outcome, on open pages too."""
    before = items_of(outcome)
    lines = [
        next((lines_by_roll[pk] for pk in line.roll_ids if pk in lines_by_roll), line) for line in before
    ]
    if lines != before:
        set_items(outcome, lines, "\n")
        outcome.save(update_fields=["text", "listing"])
        append(word_of_change(outcome))


def _line(roll: Entry, score: str) -> Item:
    return Item(f"{roll.who}: {score}", (roll.pk,))


def _score(visit: Visit, entry: Entry, result: Result) -> str:
    if entry.hidden_from:
        return _HIDDEN
    if result.outcome and result.outcome in FAILURES:
        return f"out, {visit.ruleset.name_of(result.outcome).lower()}"
    return figure(result.total)


KIND = CallKind(
    "Contest",
    "Everyone rolls, and the highest result wins. NPCs roll unseen.",
    family=Family.OPPOSED,
    state=Contest,
)
