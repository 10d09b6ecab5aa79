"""The fields of a call that may offer other skills beside its first, each with a target of its own."""

from typing import Any

from django.forms import Field

from rolls.play.forms import fields
from rolls.play.setups import CallSetup, OtherSkill

from .own_fields import OwnFields

MAX_ALTERNATIVES = 3
_ROWS = [(f"or_skill_{row}", f"or_target_{row}") for row in range(1, MAX_ALTERNATIVES + 1)]


class ChoiceFields(OwnFields):
    fold = "Offer a choice of skills"

    def fields(self) -> dict[str, Field]:
        rows = {}
        for skill, target in _ROWS:
            rows[skill] = fields.drop_down("Or this skill", [("", "None"), *self.form.skill_choices()])
            rows[target] = fields.number("Its target", *fields.TARGET_RANGE, initial=None)
            rows[target].widget.attrs |= {"placeholder": "Same", "data-replaces": "target difficulty"}
        return rows

    def clean(self) -> None:
        form = self.form
        offered = {form.value("subject")}
        for skill, target in _ROWS:
            picked, has_target = form.value(skill), form.value(target) is not None
            if picked and picked in offered:
                form.add_error(skill, "That skill is on offer already.")
            elif has_target and not picked and skill not in form.errors:
                form.add_error(skill, "Pick the skill that this target is for.")
            elif has_target and form.target is None:
                form.add_error("difficulty", "Give the first skill a target too.")
            offered.add(picked)

    def own_values(self) -> dict[str, Any]:
        rows = ((self.form.value(skill), self.form.value(target)) for skill, target in _ROWS)
        return {
            "alternatives": tuple(OtherSkill(skill=skill, target=target) for skill, target in rows if skill)
        }

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        initial: dict[str, Any] = {}
        for (skill, target), each in zip(_ROWS, setup.alternatives, strict=False):
            initial |= {skill: each.skill, target: each.target}
        return initial
