"""The panels of steppers in a sheet's form. static/js/sheet-form.js adds skills and keeps the totals live."""

from dataclasses import dataclass
from typing import Any

from crispy_forms.layout import LayoutObject
from django import forms
from django.template.loader import render_to_string

from campaigns.models import Campaign, Character, Skill
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.skills.catalog import catalog_of
from campaigns.support.edits import as_text
from campaigns.support.forms import NumberField
from campaigns.support.limits import FIGHT_RANGES, LEVEL_RANGE, SCORE_RANGE
from campaigns.support.pasted import published

from .totals import OFFSET_RANGE
from .values import LEVEL, OFFSET, SCORE


@dataclass(frozen=True)
class Number:
    """One stepper, with the words beside it."""

    name: str
    label: str
    limits: tuple[int, int]
    description: str = ""


@dataclass(frozen=True, kw_only=True)
class SkillLevel(Number):
    skill_id: str = ""
    # The ids of the attributes that the skill adds, and the same in words.
    attribute_ids: str = ""
    basis: str = ""
    # Shown while the level is 0.
    at_zero: str = ""
    # The name of the field for the skill's offset, in a ruleset that has offsets.
    offset_name: str = ""


class Panel(LayoutObject):
    """A panel that one template draws: a template for each stepper would be slow."""

    # The partial of _numbers.html that draws the panel.
    partial: str

    def __init__(self, campaign: Campaign, numbers: list[Any]) -> None:
        self.starter, self.numbers = campaign.starter, numbers
        self.fields = list(self.form_fields())

    def form_fields(self) -> dict[str, forms.Field]:
        return {each.name: NumberField(each.label, each.limits) for each in self.numbers}

    def render(self, form: forms.Form, context: Any, **kwargs: Any) -> str:
        values = form.data if form.is_bound else form.initial
        rows = [self._row(each, values, form.errors) for each in self.numbers]
        is_used = any(row["value"] or row["errors"] for row in rows)
        return render_to_string(
            f"campaigns/sheets/_numbers.html#{self.partial}",
            {
                "form": form,
                "panel": self,
                "rows": rows,
                "is_used": is_used,
                "printed": self.starter.has.printed_totals,
            },
        )

    def _row(self, number: Any, values: Any, errors: Any) -> dict[str, Any]:
        value = as_text(values.get(number.name))
        return {"number": number, "value": value, "errors": list(errors.get(number.name, ()))}


class AttributePanel(Panel):
    partial = "attributes"

    def __init__(self, campaign: Campaign) -> None:
        attributes = catalog_of(campaign).attributes.values()
        super().__init__(campaign, [Number(SCORE + each.pk, each.name, SCORE_RANGE) for each in attributes])


class FightPanel(Panel):
    """Health, defence and armour. They are optional, and a party member's sheet folds them away until set."""

    partial = "fight"

    def __init__(self, campaign: Campaign, character: Character) -> None:
        numbers = [
            Number("health", "Health", FIGHT_RANGES["health"], "When unhurt. Damage counts it down."),
            Number("defence", "Defence", FIGHT_RANGES["defence"], "The target to hit them, or Armour Class."),
            Number(
                "armour", "Armour", FIGHT_RANGES["armour"], "Taken off each hit’s damage. Not Armour Class."
            ),
        ]
        if character.is_npc and campaign.starter.has.attacks_a_turn:
            limits = (1, MAX_ATTACKS_A_TURN)
            numbers.append(Number("attacks_a_turn", "Attacks a turn", limits, "Then its turn ends."))
        super().__init__(campaign, numbers)
        self.folds = not character.is_npc


class SkillPanel(Panel):
    """The trained skills, and a list of the others to add from."""

    partial = "skills"

    def __init__(self, campaign: Campaign, form: forms.Form) -> None:
        self.starter, self.catalog = campaign.starter, catalog_of(campaign)
        # How much of its second attribute a skill adds: "half", "full" or, in a ruleset without any, "".
        self.secondary = campaign.house_rules.get("secondary", "half") if self.starter.has.secondary else ""
        listed: list[SkillLevel] = []
        self.others: list[SkillLevel] = []
        for skill in self.catalog.skills.values():
            name = LEVEL + skill.pk
            # A sent form keeps the rows that it had, even for a skill that has been retired since.
            if name in form.data or (form.initial.get(name) and not skill.retired and not form.is_bound):
                listed.append(self._level(skill))
            elif not skill.retired:
                self.others.append(self._level(skill))
        super().__init__(campaign, listed)

    @property
    def empty_row(self) -> dict[str, Any]:
        """The row that the page copies for an added skill."""
        return {"number": SkillLevel("", "", LEVEL_RANGE)}

    def form_fields(self) -> dict[str, forms.Field]:
        offsets = {each.offset_name: NumberField(each.label, OFFSET_RANGE) for each in self.numbers}
        return super().form_fields() | (offsets if self.starter.has.printed_totals else {})

    def _row(self, number: SkillLevel, values: Any, errors: Any) -> dict[str, Any]:
        row = super()._row(number, values, errors)
        row["errors"] += [
            f"The change to match the printed total: {each}" for each in errors.get(number.offset_name, ())
        ]
        # The script alone reads a typed total. A refused form hands the total back.
        typed_total = values.get(f"typed-{number.skill_id}", "")
        return row | {"offset": as_text(values.get(number.offset_name)), "typed_total": typed_total}

    def _level(self, skill: Skill) -> SkillLevel:
        ids = [skill.primary_id, *([skill.secondary_id] if skill.secondary_id and self.secondary else [])]
        plus = " + ½ " if self.secondary == "half" else " + "
        return SkillLevel(
            LEVEL + skill.pk,
            skill.name,
            LEVEL_RANGE,
            published(skill.description),
            skill_id=skill.pk,
            attribute_ids=" ".join(ids),
            basis=plus.join(self.catalog.attributes[pk].name for pk in ids),
            at_zero="needs training" if skill.needs_training else self.starter.hints.untrained or "untrained",
            offset_name=OFFSET + skill.pk,
        )
