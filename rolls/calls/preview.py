"""The preview that the GM sees before sending a call. A kind of call that shows more subclasses it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from campaigns.models import Character
from rolls.models import Part

from .draft import CallDraft, Prospect
from .forms import CallForm

# The most characters in one list whose chances are worked out.
MOST_JUDGED = 40


@dataclass(frozen=True)
class Mark:
    """A few words to show on one of a field's choices."""

    field: str
    value: object
    words: str
    # The character's name, if the choice is a character who has no chance.
    without_chance: str = ""


class Preview:
    # Whether the preview changes with who is picked, even when everyone's chance is already shown.
    follows_picks: ClassVar[bool] = False

    def __init__(self, form: CallForm, mode: str) -> None:
        """`needed_fields` and `idle_fields` hold for any kind. The rest needs `mode` to be the form's."""
        self.form, self.visit, self.mode = form, form.visit, mode
        self.pickers = form.own[mode].pickers

    @cached_property
    def draft(self) -> CallDraft:
        return self.form.draft()

    @property
    def needed_fields(self) -> str:
        """The fields that must be filled in before there is a preview. "a|b" means that either will do."""
        has_chances = self.form.kinds[self.mode].state.judged_by == "target"
        return "subject difficulty|target" if has_chances else "subject"

    @property
    def idle_fields(self) -> list[str]:
        """The fields that don't affect the preview, so that changing them requests no new one."""
        follows_picks = self.follows_picks or self.is_crowded
        return [
            *("key", "family", "reason", "hidden_target", "helper_limit", "audience"),
            *([] if follows_picks else self.pickers.values()),
        ]

    @property
    def is_crowded(self) -> bool:
        return len(self.form.cast) > MOST_JUDGED

    @property
    def problem(self) -> str:
        """The error that prevents a preview. Errors in who rolls and who sees the rolls don't prevent one."""
        beside_the_point = ("audience", *self.pickers.values())
        return self.first_error(*(name for name in self.form.fields if name not in beside_the_point))

    def first_error(self, *names: str) -> str:
        return next((str(self.form.errors[name][0]) for name in names if name in self.form.errors), "")

    def marks(self) -> Iterator[Mark]:
        for role, name in self.pickers.items():
            for character, prospect in self._prospects[role].items():
                yield Mark(name, character.pk, prospect.words, character.name if prospect.chance == 0 else "")

    def summary(self) -> str:
        return "Each chance is for that character’s best choice." if self.draft.setup.alternatives else ""

    def picked(self, name: str) -> list[Character]:
        return [] if name in self.form.errors else self.form.roster.picked(self.form.who(name))

    def judged(self, name: str) -> list[Character]:
        """Choose whom to judge for one of the form's lists: first the picked characters, then the party."""
        picked = set(self.picked(name))
        return sorted(self.form.cast, key=lambda each: (each not in picked, not each.is_in_party))[
            :MOST_JUDGED
        ]

    def chances_of_picked(self) -> list[Fraction]:
        """List the chances of the picked characters, or nothing if there are too many to judge."""
        picked, prospects = self.picked("who"), self._prospects[Part.Role.ACTOR]
        if len(picked) > MOST_JUDGED:
            return []
        return [
            chance
            for each in self.draft.with_counts(picked)
            if (chance := prospects[each].chance) is not None
        ]

    @cached_property
    def _prospects(self) -> dict[str, dict[Character, Prospect]]:
        return {
            role: {each: self.draft.prospect(each, role) for each in self.judged(name)}
            for role, name in self.pickers.items()
        }
