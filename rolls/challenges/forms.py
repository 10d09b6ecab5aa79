"""The GM's form for a skill challenge."""

from functools import cached_property, partial

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Div
from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaigns.models import Skill
from campaigns.support.layout import Fold, Included, helper_for
from rolls.models import Approach, Challenge
from rolls.play.forms.casting import PARTY, CastingForm
from rolls.play.forms.fields import TARGET_RANGE, Text, any_of, arranged, number, one_of, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.visit import Visit

from .chances import Prospects, prospects
from .services import SETTINGS, TEXTS
from .state import MAX_SKILLS, ChallengeState

_IN_TURNS, _ANY_TIME = "turns", "any"
_Text = partial(Text, Challenge)


class _Column(Div):
    """Side by side on a laptop, so that the chance stays in sight of all that changes it."""

    css_class = "form-column"


class ChallengeForm(CastingForm):
    """It starts from an `earlier` challenge, to edit it or to make a copy."""

    def __init__(
        self, data: QueryDict | None, visit: Visit, earlier: ChallengeState | None, *, as_copy: bool = False
    ) -> None:
        super().__init__(data, visit)
        # The earlier challenge's skills that had a difficulty of their own, by the id of the skill.
        self._exceptions: dict[str, Approach] = {}
        self.fields |= {
            "name": forms.CharField(label="Name", max_length=60),
            "description": _Text("description", "What is going on"),
            "stakes": _Text("stakes", "What is at stake"),
            "win_text": _Text("win_text", "If they win (shown only then)"),
            "lose_text": _Text("lose_text", "If they lose (shown only then)"),
            "notes": _Text("notes", "Your notes (never shown)"),
            "mode": one_of("Won by counting", Challenge.Mode.choices, Challenge.Mode.SUCCESSES),
            "goal": number("Needed to win", 1, 100, 4),
            "max_failures": number("Failures to lose", 1, 20, None, "Empty for no limit"),
            "skills": any_of(
                "Skills allowed",
                self.skill_choices(),
                required=True,
                error_messages={"required": "Pick a skill."},
            ),
            "order": one_of(
                "Who acts", [(_IN_TURNS, "Everyone in turn"), (_ANY_TIME, "Anyone, any time")], _IN_TURNS
            ),
            "no_repeat": tick("No skill twice in a row"),
            "setbacks": tick("Failures set you back", "When counting success levels."),
            "hidden_target": tick("Hide the targets from players"),
        }
        self.add_target(optional=False)
        self.add_characters("who", "Who takes part")
        self.add_options(Occasion("challenge", by_gm=True), earlier.challenge.options if earlier else None)
        self.initial["max_failures"] = 3
        if earlier:
            self._start_from(earlier, as_copy=as_copy)
        picked = data.getlist("skills") if data is not None else self.initial.get("skills", [])
        self.skills = [skill for skill in visit.catalog.active_skills if skill.pk in picked][:MAX_SKILLS]
        for skill in self.skills:
            self.fields[f"target_{skill.pk}"] = _own_target(skill.name)

    def _start_from(self, earlier: ChallengeState, *, as_copy: bool) -> None:
        challenge, usual = earlier.challenge, earlier.usual_approach
        approaches = {each.skill_id: each for each in challenge.approaches.all()}
        if as_copy:
            # A skill that the GM allowed in play lasts through an edit as a move, which a copy lacks.
            approaches = {skill.pk: each for skill, each in earlier.approaches(self.visit).items()}
        self.initial.update(model_to_dict(challenge, SETTINGS))
        self.initial["order"] = _IN_TURNS if challenge.turns else _ANY_TIME
        self.initial["skills"] = list(approaches)
        listed = [each.pk for each in challenge.characters.all()]
        self.initial["who"] = [*listed, PARTY] if challenge.whole_party else listed
        if approaches:
            self.show_target(usual.target, usual.options)
        for pk, approach in approaches.items():
            if (approach.target, approach.options) != (usual.target, usual.options):
                self._exceptions[pk] = approach
                self.initial[f"target_{pk}"] = approach.target

    @cached_property
    def helper(self) -> FormHelper:
        rare = ["order", "mode", "setbacks", "no_repeat", "hidden_target", *self.option_names]
        return helper_for(
            _Column(*arranged(self, ["name", "skills"])),
            _Column(
                *arranged(self, ["difficulty", "target"]),
                Included("rolls/challenges/_form.html#targets"),
                *arranged(self, ["goal", "max_failures", "who"]),
            ),
            _Column(
                Fold("Tell its story", *arranged(self, TEXTS)),
                Fold("Turns, success levels and more", *arranged(self, rare)),
                HTML('<div id="prospects"></div>'),
            ),
        )

    @property
    def target_fields(self) -> list[forms.BoundField]:
        return [self[f"target_{skill.pk}"] for skill in self.skills]

    @property
    def has_own_targets(self) -> bool:
        return any(field.value() not in (None, "") for field in self.target_fields)

    @property
    def blank_target(self) -> forms.BoundField:
        return _own_target("").get_bound_field(self, "target_")

    def clean(self) -> None:
        super().clean()
        count = len(self.cleaned_data.get("skills", []))
        if count > MAX_SKILLS:
            self.add_error("skills", f"A challenge allows at most {MAX_SKILLS} skills.")
        if count == 1 and self.value("no_repeat"):
            self.add_error("skills", "With no skill twice in a row, allow at least two.")

    def prospects(self) -> Prospects | None:
        """Work out the party's chance, once there is a party and the form has all that decides it."""
        if self.errors.keys() - {"name", *TEXTS} or not (party := self.characters("who")):
            return None
        return prospects(self.visit, self.challenge(), self.approaches(), party)

    def challenge(self) -> Challenge:
        settings = {name: self.value(name) for name in SETTINGS}
        settings["setbacks"] &= settings["mode"] == Challenge.Mode.LEVELS
        return Challenge(
            **settings,
            turns=self.value("order") == _IN_TURNS,
            options={name: value for name, value in self.options().items() if name in self.option_names},
            whole_party=PARTY in (self.value("who") or [PARTY]),
        )

    def approaches(self) -> list[Approach]:
        return [self._approach(skill) for skill in self.skills]

    def _approach(self, skill: Skill) -> Approach:
        target, earlier = self.value(f"target_{skill.pk}"), self._exceptions.get(skill.pk)
        if target is None:
            options = self.difficulty.options if self.difficulty else {}
            return Approach(skill=skill, target=self.target or 0, options=options)
        # Its field holds only a number, so a named difficulty's options last while that is unchanged.
        options = earlier.options if earlier and earlier.target == target else {}
        return Approach(skill=skill, target=target, options=options)


def _own_target(skill_name: str) -> forms.Field:
    field = number(skill_name, *TARGET_RANGE, initial=None)
    field.widget.attrs |= {"placeholder": "Same", "data-replaces": "target difficulty"}
    return field
