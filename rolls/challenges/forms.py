"""The GM's form for a skill challenge."""

from collections import Counter
from functools import cached_property

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Div
from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaigns.layout import helper_for
from rolls.models import Approach, Challenge
from rolls.play.forms.casting import PARTY, CastingForm
from rolls.play.forms.fields import TARGET_RANGE, any_of, arranged, number, one_of, tick
from rolls.play.visit import Visit

from .services import SETTINGS

MAX_SKILLS = 30


class _Column(Div):
    """Side by side on a laptop, so that the chances stay in sight of all that changes them."""

    css_class = "form-column"


class ChallengeForm(CastingForm):
    def __init__(self, data: QueryDict | None, visit: Visit, challenge: Challenge | None) -> None:
        super().__init__(data, visit)
        self.fields |= {
            "name": forms.CharField(label="Name", max_length=60),
            "mode": one_of("Won by counting", Challenge.Mode.choices, Challenge.Mode.SUCCESSES),
            "goal": number("Needed to win", 1, 100, 4),
            "max_failures": number("Failures to lose", 1, 20, None, "Empty for no limit"),
            "skills": any_of(
                "Skills allowed",
                self.skill_choices(),
                required=True,
                error_messages={"required": "Pick a skill."},
            ),
            "no_repeat": tick("No skill twice in a row"),
            "setbacks": tick("Failures set you back", "When counting success levels."),
            "hidden_target": tick("Hide the targets from players"),
        }
        self.add_target(optional=False)
        self.add_characters("who", "Who takes part")
        self.initial["max_failures"] = 3
        if challenge:
            self._start_from(challenge)
        picked = data.getlist("skills") if data is not None else self.initial.get("skills", [])
        self.skills = [skill for skill in visit.catalog.active_skills if skill.pk in picked][:MAX_SKILLS]
        for skill in self.skills:
            self.fields[f"target_{skill.pk}"] = number(skill.name, *TARGET_RANGE, initial=None)

    def _start_from(self, challenge: Challenge) -> None:
        self.edits = True
        approaches = list(challenge.approaches.all())
        self.initial.update(model_to_dict(challenge, SETTINGS))
        # No field shows this, but a draft that has started meanwhile counts as changed.
        self.initial["is_draft"] = challenge.state == Challenge.State.DRAFT
        self.initial["skills"] = [each.skill_id for each in approaches]
        self.initial["who"] = [each.pk for each in challenge.characters.all()] + [
            PARTY
        ] * challenge.whole_party
        if approaches:
            counts = Counter(each.target for each in approaches)
            usual = max(approaches, key=lambda each: (bool(each.options), counts[each.target]))
            self.show_target(usual.target, usual.options)
            self.initial.update(
                {f"target_{a.skill_id}": a.target for a in approaches if a.target != usual.target}
            )

    @cached_property
    def helper(self) -> FormHelper:
        return helper_for(
            _Column(*arranged(self, ["name", "skills", "no_repeat"])),
            _Column(
                *arranged(self, ["difficulty", "target"]),
                HTML('{% include "rolls/challenges/_previews.html#targets" %}'),
                *arranged(self, ["hidden_target", "who"]),
            ),
            _Column(
                *arranged(self, ["mode", "goal", "max_failures", "setbacks"]),
                HTML('{% include "rolls/challenges/_previews.html#chances" %}'),
            ),
        )

    @property
    def target_fields(self) -> list[forms.BoundField]:
        return [self[f"target_{skill.pk}"] for skill in self.skills]

    def clean(self) -> None:
        super().clean()
        count = len(self.cleaned_data.get("skills", []))
        if count > MAX_SKILLS:
            self.add_error("skills", f"A challenge allows at most {MAX_SKILLS} skills.")
        if count == 1 and self.value("no_repeat"):
            self.add_error("skills", "With no skill twice in a row, allow at least two.")

    def challenge(self) -> Challenge:
        settings = {name: self.value(name) for name in SETTINGS}
        settings["setbacks"] &= settings["mode"] == Challenge.Mode.LEVELS
        return Challenge(**settings, whole_party=PARTY in (self.value("who") or [PARTY]))

    def approaches(self) -> list[Approach]:
        own = {skill: self.value(f"target_{skill.pk}") for skill in self.skills}
        return [
            Approach(skill=skill, target=self.target or 0, options=self.options())
            if target is None
            else Approach(skill=skill, target=target)
            for skill, target in own.items()
        ]
