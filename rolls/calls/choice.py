"""The form of a call that may offer other skills beside its first, each with a target of its own."""

from typing import Any

from rolls.play.forms import fields
from rolls.play.setups import CallSetup, OtherSkill

from .forms import CallForm

MAX_ALTERNATIVES = 3
_ROWS = [(f"or_skill_{row}", f"or_target_{row}") for row in range(1, MAX_ALTERNATIVES + 1)]


class ChoiceForm(CallForm):
    def add_own_fields(self) -> None:
        for skill, target in _ROWS:
            self.fields[skill] = fields.drop_down("Or this skill", [("", "None"), *self.skill_choices()])
            self.fields[target] = fields.number("Its target", *fields.TARGET_RANGE, initial=None)
            self.fields[target].widget.attrs |= {"placeholder": "Same", "data-replaces": "difficulty"}
        self.own_folds = {"Offer a choice of skills": [name for row in _ROWS for name in row]}
        # Every kind that offers a choice has the same fields, so all are carried to the next tab.
        self.carried = (*self.fields, "uses_action")

    def clean(self) -> None:
        offered = {self.value("subject")}
        for skill, target in _ROWS:
            picked, has_target = self.value(skill), self.value(target) is not None
            if picked and picked in offered:
                self.add_error(skill, "That skill is on offer already.")
            elif has_target and not picked and skill not in self.errors:
                self.add_error(skill, "Pick the skill that this target is for.")
            elif has_target and self.target is None:
                self.add_error("difficulty", "Give the first skill a target too.")
            offered.add(picked)
        super().clean()

    def own_values(self) -> dict[str, Any]:
        rows = ((self.value(skill), self.value(target)) for skill, target in _ROWS)
        return {
            "alternatives": tuple(OtherSkill(skill=skill, target=target) for skill, target in rows if skill)
        }

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        initial: dict[str, Any] = {}
        for (skill, target), each in zip(_ROWS, setup.alternatives, strict=False):
            initial |= {skill: each.skill, target: each.target}
        return initial
