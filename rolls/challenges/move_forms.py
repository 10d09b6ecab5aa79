"""The forms for the moves that take more than a tap."""

from functools import cached_property

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Fieldset
from django.http import QueryDict

from campaigns.models import Character, Skill
from campaigns.support.layout import helper_for
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import arranged, number, one_of, reason
from rolls.play.forms.rulesets import Occasion
from rolls.play.odds import refusal_of
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from rolls.wording import signed

from .state import ChallengeState


class ProposalForm(TableForm):
    everyday = ("words", "subject")

    def __init__(
        self, data: QueryDict | None, visit: Visit, state: ChallengeState, character: Character
    ) -> None:
        super().__init__(data, visit)
        allowed, options = state.approaches(visit), state.challenge.options
        skills = [
            skill
            for skill in visit.catalog.active_skills
            if skill not in allowed
            and not refusal_of(visit, character, Terms(skill, options=options, action="no"))
        ]
        skills.sort(key=lambda skill: not character.levels.get(skill.pk))
        choices = [(skill.pk, f"{skill.name} {signed(visit.total(character, skill))}") for skill in skills]
        errors = {
            "required": "Pick a skill.",
            "invalid_choice": "That skill is allowed already, or has gone.",
        }
        self.fields["words"] = reason("How would it help?")
        self.fields["subject"] = one_of("Skill", choices, required=True, error_messages=errors)

    @property
    def skill(self) -> Skill:
        return self.visit.catalog.skills[self.value("subject")]


class AllowForm(TableForm):
    everyday = ("difficulty", "target")

    def __init__(self, data: QueryDict | None, visit: Visit, state: ChallengeState) -> None:
        super().__init__(data, visit)
        self.add_target(optional=False)
        self.show_target(state.usual_approach.target, state.usual_approach.options)


class AwardForm(TableForm):
    def __init__(self, data: QueryDict | None, visit: Visit, state: ChallengeState) -> None:
        super().__init__(data, visit)
        self.fields["progress"] = number(state.challenge.get_mode_display(), -100, 100)
        self.fields["failures"] = number("Failures", -20, 20)
        self.add_options(Occasion("aid"))
        self.fields["words"] = reason("Why")

    @cached_property
    def helper(self) -> FormHelper:
        return helper_for(
            Fieldset("Add or take away", *arranged(self, ["progress", "failures"]), css_class="step-in"),
            Fieldset("Give the next attempt", *arranged(self, self.option_names), css_class="step-in"),
            *arranged(self, ["words"]),
        )

    def clean(self) -> None:
        if not (self.errors or self.value("progress") or self.value("failures") or self.options()):
            self.add_error(None, "Change at least one of the numbers.")
