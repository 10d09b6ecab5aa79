"""The forms for correcting and hiding a roll."""

from django import forms
from django.http import QueryDict

from rolls.calls.kinds import kind_of
from rolls.log.record import Record
from rolls.models import Audience, Entry
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import ModifierField, one_of, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.visit import Visit
from rolls.rules.checks import Check
from rolls.rules.inputs import CombinedStrength
from rolls.rules.ruleset import provided


class CorrectionForm(TableForm):
    everyday: tuple[str, ...] = ("difficulty", "target")
    edits = True

    def __init__(self, data: QueryDict | None, visit: Visit, entry: Entry) -> None:
        super().__init__(data, visit)
        self.entry = entry
        inputs = Record.load(entry.record).inputs
        occasion = Occasion(
            entry.kind,
            by_gm=True,
            aptitude=getattr(inputs, "aptitude", None),
            conditions=getattr(inputs, "conditions", ()),
            condition_modifiers=getattr(inputs, "condition_modifiers", ()),
            judged_by=kind_of(entry.call.mode).state.judged_by if entry.call else "target",
            house=getattr(inputs, "house", None),
        )
        self.add_options(occasion, getattr(inputs, "options", None), unfolded=True)
        if isinstance(inputs, CombinedStrength):
            self.difficulties = provided(visit.ruleset.strength).difficulties
        if isinstance(inputs, Check | CombinedStrength) and occasion.judged_by == "target":
            self.add_target(optional=entry.challenge_id is None)
            self.show_target(inputs.target, inputs.options)
        if isinstance(inputs, Check) and entry.round_id and not _is_attack(visit, entry, inputs):
            self.fields["not_an_action"] = tick("It was not one of that round’s actions")
        if isinstance(inputs, Check) and inputs.added_by:
            self.fields["added"] = ModifierField(inputs.added_label)
            self.initial["added"] = inputs.added
        # Put the likely mistakes first: a forgotten modifier, or a wrong option that the roll already has.
        numbers = [name for name in self.option_names if isinstance(self.fields[name], forms.IntegerField)]
        chosen = [name for name in self.option_names if name in self.initial]
        self.everyday += (*numbers, *chosen, "added", "not_an_action")

    @property
    def added(self) -> int | str | None:
        """The modifier that the roller added, as corrected, or None if the form says nothing of it."""
        return self.value("added") if "added" in self.data else None


def _is_attack(visit: Visit, entry: Entry, check: Check) -> bool:
    roller, skill = entry.character, visit.subject(entry.skill_id)
    return check.aptitude.attack or bool(roller and skill and visit.is_attack(roller, skill))


class HideForm(TableForm):
    def __init__(self, data: QueryDict | None, visit: Visit, entry: Entry) -> None:
        super().__init__(data, visit)
        self.entry = entry
        choices = [(Audience.GM, "The GM only")]
        # A form that was opened while the roll was public may still ask for what is now so.
        may_narrow = self.is_bound or entry.audience == Audience.EVERYONE
        if may_narrow and entry.seat and not entry.seat.is_gm:
            choices.append((Audience.PRIVATE, f"{entry.seat} and the GM"))
        self.fields["audience"] = one_of("Who sees it", choices, Audience.GM)
