"""A task that several characters share. One of them, picked at random, makes the check."""

from dataclasses import replace
from typing import Any

from django.forms import Field

from campaigns.models import Character
from rolls.models import Part
from rolls.play.forms import fields
from rolls.play.setups import CallSetup
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.dice import RandomDice, pick
from rolls.rules.ruleset import provided

from ..draft import CallDraft
from ..own_fields import OwnFields
from ..state import CallState, Cast, require_two
from . import CallKind, Family


class Split(CallState):
    roles = (Part.Role.ACTOR, Part.Role.SHARER)

    @classmethod
    def cast(cls, picked: Cast) -> Cast:
        sharers = list(picked[Part.Role.ACTOR])
        require_two(sharers)
        actor = pick([each for each in sharers if not each.is_unavailable] or sharers, RandomDice())
        sharers.remove(actor)
        return {Part.Role.ACTOR: [actor], Part.Role.SHARER: sharers}

    @property
    def picked(self) -> Cast:
        return {Part.Role.ACTOR: self.with_counts(*self.roles)}

    def after_attendance(self) -> None:
        """Pick another of the sharers if the one who was picked has gone away, fallen or left the cast."""
        here = [each for each in self.characters(Part.Role.SHARER) if not each.is_unavailable]
        if here and not self.answers and all(each.is_unavailable for each in self.actors):
            parts, actor = self.call.parts, pick(here, RandomDice())
            parts.filter(role=Part.Role.ACTOR).update(role=Part.Role.SHARER)
            parts.filter(character=actor).update(role=Part.Role.ACTOR, count=1)

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        bonus = provided(visit.ruleset.split_bonus)
        return replace(super().terms_for(visit, character, subject), extras=(bonus,))


class SplitDraft(CallDraft):
    def require_enough(self, able: Cast) -> None:
        """Check only the number of sharers, since `Split.cast` would roll a die."""
        require_two(able[Part.Role.ACTOR])


class SplitFields(OwnFields):
    def fields(self) -> dict[str, Field]:
        return {"things": fields.number("Things to find", 1, 10, 1, "Someone is picked anew for each")}

    def own_values(self) -> dict[str, Any]:
        return {"times": self.form.value("things")}

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        return {"things": setup.times}


KIND = CallKind(
    "Split task",
    "One of them, picked at random, makes the check with a bonus.",
    family=Family.CHECK,
    has_audience=True,
    extras=("times",),
    state=Split,
    draft=SplitDraft,
    fields=SplitFields,
    needs=lambda ruleset: ruleset.split_bonus,
)
