"""What the GM is told of a call before sending it. A kind of call that tells more subclasses this."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from campaigns.models import Character
from rolls.models import Part
from rolls.play.odds import odds
from rolls.wording import whole_percent

from .forms import CallForm

# How many of a list of characters get a chance.
MOST_JUDGED = 40
# And how many in a line about a prepared call.
MOST_IN_BRIEF = 8


@dataclass(frozen=True)
class Mark:
    """A few words to show on one of a field's choices."""

    field: str
    value: object
    words: str


@dataclass(frozen=True)
class Prospect:
    words: str
    chance: Fraction | None = None


class Preview:
    # Whether it changes with who is picked, even if all can be judged.
    follows_picks: ClassVar[bool] = False

    def __init__(self, form: CallForm) -> None:
        self.form, self.visit = form, form.visit

    @property
    def needed_fields(self) -> str:
        """Name what must be filled in before there is anything to tell. Of "a|b", either will do."""
        has_chances = self.form.state.judged_by == "target"
        return "subject difficulty|target" if has_chances else "subject"

    @property
    def idle_fields(self) -> list[str]:
        """List the fields that change nothing in it, for which the form asks for no new one."""
        follows_picks = self.follows_picks or self.is_crowded
        return [
            *("key", "reason", "hidden_target", "helper_limit", "audience"),
            *([] if follows_picks else self.form.pickers.values()),
        ]

    @property
    def is_crowded(self) -> bool:
        return len(self.form.cast) > MOST_JUDGED

    @property
    def problem(self) -> str:
        """Say what stands in its way. The chances help to pick who rolls, and ignore who sees it."""
        beside_the_point = ("audience", *self.form.pickers.values())
        return self.first_error(*(name for name in self.form.fields if name not in beside_the_point))

    def first_error(self, *names: str) -> str:
        return next((str(self.form.errors[name][0]) for name in names if name in self.form.errors), "")

    def marks(self) -> Iterator[Mark]:
        for role, name in self.form.pickers.items():
            for character, prospect in self._prospects[role].items():
                yield Mark(name, character.pk, prospect.words)

    def summary(self) -> str:
        return "Each chance is for that character’s best choice." if self.form.alternatives() else ""

    def in_brief(self) -> list[tuple[str, str]]:
        """Give the chances of a form that is complete: whose each is, and the chance in words."""
        picked = [(each, role) for role, group in self.form.picked().items() for each in dict.fromkeys(group)]
        return [(each.name, self._prospect(each, role).words) for each, role in picked[:MOST_IN_BRIEF]]

    def picked(self, name: str) -> list[Character]:
        return [] if name in self.form.errors else self.form.characters(name)

    def judged(self, name: str) -> list[Character]:
        """Choose whom to judge for one of the form's lists: first those who are picked, then the party."""
        picked = set(self.picked(name))
        return sorted(self.form.cast, key=lambda each: (each not in picked, each.is_npc))[:MOST_JUDGED]

    def chances_of_picked(self) -> list[Fraction]:
        """List the chances of those who would be asked, or none if they are too many to judge."""
        picked, prospects = self.picked("who"), self._prospects[Part.Role.ACTOR]
        if len(picked) > MOST_JUDGED:
            return []
        return [
            chance for each in self.form.with_counts(picked) if (chance := prospects[each].chance) is not None
        ]

    @cached_property
    def _prospects(self) -> dict[str, dict[Character, Prospect]]:
        return {
            role: {each: self._prospect(each, role) for each in self.judged(name)}
            for role, name in self.form.pickers.items()
        }

    def _prospect(self, character: Character, role: str) -> Prospect:
        """Give the best chance that the character has or, with no target, what they add."""
        visit, state = self.visit, self.form.draft({role: [character]})
        tries = [
            odds(visit, character, state.terms_for(visit, character, subject))
            for subject in state.subjects(visit, role)
        ]
        best = max(tries, key=lambda each: (not each.refusal, each.chance or 0))
        if best.refusal:
            return Prospect("can’t roll")
        words = best.bonus if best.chance is None else whole_percent(best.chance)
        return Prospect(f"{words} untrained" if best.untrained else words, best.chance)
