"""The short forms: free rolls, initiative, damage, corrections and what the GM hands out."""

from django import forms
from django.http import QueryDict

from campaigns.models import Character

from ..models import Audience, Entry
from ..record import Record
from ..rules.checks import Check
from ..rules.notation import MAX_LENGTH, tidy
from ..rules.two_d8.damage import carried_over
from ..rules.two_d8.teamwork import CombinedStrength
from ..rules.values import Refused
from ..scene import Scene
from ..state.rounds import unseen_before
from . import fields
from .base import TableForm
from .rulesets import Occasion

MAX_ACTIONS = 9


class FreeRollForm(TableForm):
    everyday = ("formula", "audience")

    def __init__(self, data: QueryDict | None, scene: Scene, character: Character | None) -> None:
        super().__init__(data, scene)
        typed = forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "placeholder": "3d6+2"})
        self.fields |= {
            "formula": forms.CharField(
                label="Dice", max_length=MAX_LENGTH, widget=typed, help_text="Such as 3d6+2, 4d6kh3 or d%."
            ),
            "audience": fields.audience(scene.member, character),
            "reason": fields.reason(),
        }

    def clean_formula(self) -> str:
        try:
            return tidy(self.cleaned_data["formula"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class InitiativeForm(TableForm):
    everyday = ("actions", "declared", "secret")

    def __init__(self, data: QueryDict | None, scene: Scene, character: Character) -> None:
        super().__init__(data, scene)
        self.fields["actions"] = fields.number("Actions", 1, MAX_ACTIONS, 1)
        self.fields["declared"] = fields.reason("What they are")
        self.fields["declared"].help_text = "Optional, with commas between: stab, run."
        if character.is_npc:
            self.fields["secret"] = fields.tick("Keep it from the players")
            self.initial["secret"] = scene.round and unseen_before(scene.round.round, character)
        self.add_options(Occasion("initiative", scene.member.is_gm, conditions=character.conditions))

    def secret(self) -> bool | None:
        """None for one tap, which has no tick box to leave empty."""
        return bool(self.value("secret")) or (False if "whole" in self.data else None)

    def declared(self) -> list[str]:
        return [label.strip() for label in (self.value("declared") or "").split(",") if label.strip()]


class DamageForm(TableForm):
    everyday = ("critical", "audience")

    def __init__(self, data: QueryDict | None, scene: Scene, character: Character, hit: Entry | None) -> None:
        super().__init__(data, scene)
        attack = Record.load(hit.record).check if hit and hit.is_roll else None
        occasion = Occasion("damage", scene.member.is_gm, conditions=(attack or character).conditions)
        self.add_options(occasion, carried_over(attack.options) if attack else None, unfolded=True)
        if hit is None:
            self.fields["audience"] = fields.audience(scene.member, character)
        if hit is None and scene.member.is_gm:
            self.fields["critical"] = fields.tick("A fluke: maximum damage")


class CorrectionForm(TableForm):
    everyday: tuple[str, ...] = ("difficulty", "target")
    edits = True

    def __init__(self, data: QueryDict | None, scene: Scene, entry: Entry) -> None:
        super().__init__(data, scene)
        self.entry = entry
        inputs = Record.load(entry.record).inputs
        occasion = Occasion(
            entry.kind,
            by_gm=True,
            aptitude=getattr(inputs, "aptitude", None),
            conditions=getattr(inputs, "conditions", ()),
            call_mode=entry.call.mode if entry.call else "",
        )
        self.add_options(occasion, getattr(inputs, "options", None), unfolded=True)
        if isinstance(inputs, Check | CombinedStrength) and not occasion.is_opposed:
            self.add_target(optional=entry.challenge_id is None)
            self.show_target(inputs.target, inputs.options)
        if isinstance(inputs, Check) and entry.round_id:
            self.fields["not_an_action"] = fields.tick("It was not one of that round’s actions")
        # A forgotten modifier is the usual mistake, and an option that the roll has may be the wrong one.
        numbers = [name for name in self.option_names if isinstance(self.fields[name], forms.IntegerField)]
        chosen = [name for name in self.option_names if name in self.initial]
        self.everyday += (*numbers, *chosen, "not_an_action")


class HideForm(TableForm):
    def __init__(self, data: QueryDict | None, scene: Scene, entry: Entry) -> None:
        super().__init__(data, scene)
        self.entry = entry
        choices = [(Audience.GM, "The GM only")]
        if entry.seat and not entry.seat.is_gm:
            choices.append((Audience.PRIVATE, f"{entry.seat} and the GM"))
        self.fields["audience"] = fields.one_of("Who sees it", choices, Audience.GM)


class NumberForm(TableForm):
    def __init__(self, data: QueryDict | None, scene: Scene, field: forms.Field) -> None:
        super().__init__(data, scene)
        field.required = True
        self.fields["number"] = field
