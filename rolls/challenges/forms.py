"""The GM's form for a skill challenge."""

from functools import cached_property, partial

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Div
from django import forms
from django.http import QueryDict

from campaigns.models import Skill
from campaigns.support.layout import Fold, Included, helper_for
from rolls.models import Challenge
from rolls.play.forms.casting import CastingForm, picks_of
from rolls.play.forms.fields import TARGET_RANGE, Text, arranged, number, one_of, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.setups import AllowedSkill, ChallengeSetup, Target
from rolls.play.visit import Visit

from .chances import Prospects
from .draft import TEXTS, ChallengeDraft
from .state import MAX_SKILLS

_IN_TURNS, _DAILY, _ANY_TIME = "turns", "daily", "any"
_ORDERS = [(_IN_TURNS, "Everyone in turn"), (_DAILY, "A turn a day"), (_ANY_TIME, "Anyone, any time")]
# The fields that have the same name and value in a `ChallengeSetup`.
_SAME_NAME = ("name", *TEXTS, "mode", "goal", "max_failures", "no_repeat", "setbacks", "hidden_target")
_Text = partial(Text, Challenge)


class ChallengeForm(CastingForm):
    """The form for a challenge. Pass `start` to edit a challenge or a cue, or to run a challenge again."""

    def __init__(self, data: QueryDict | None, visit: Visit, start: ChallengeSetup | None = None) -> None:
        super().__init__(data, visit)
        # The targets that single skills have in `start`, by the id of the skill.
        self._own_targets = {each.skill: each.target for each in start.skills if each.target} if start else {}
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
            "order": one_of("Who acts", _ORDERS, _IN_TURNS),
            "no_repeat": tick("No skill twice in a row"),
            "setbacks": tick("Failures set you back", "When counting success levels."),
            "hidden_target": tick("Hide the targets from players"),
        }
        self.add_skills("skills", "Skills allowed", several=True)
        self.add_target(optional=False)
        self.fields["target"].label = "Usual target"
        self.add_characters("who", "Who takes part")
        self.add_options(Occasion("challenge", by_gm=True), start.options if start else None)
        self.initial["max_failures"] = 3
        if start:
            self._start_from(start)
        picked = data.getlist("skills") if data is not None else self.initial.get("skills", [])
        self._picked = [skill for skill in visit.catalog.active_skills if skill.pk in picked]
        self.skills = self._picked[:MAX_SKILLS]
        for skill in self.skills:
            self.fields[f"target_{skill.pk}"] = _own_target(skill.name)
        self._make_room_for_picked_skills()

    def _make_room_for_picked_skills(self) -> None:
        """Hide a likely skill for each picked skill that is not among them, so that the list stays short."""
        spare, picked = self.fields["skills"].widget.attrs["spare"], {skill.pk for skill in self._picked}
        unpicked = [pk for pk, _ in self.skill_choices() if pk not in spare and pk not in picked]
        spare.update(unpicked[::-1][: len(picked & spare)])

    def _start_from(self, start: ChallengeSetup) -> None:
        self.initial.update(
            {name: getattr(start, name) for name in _SAME_NAME},
            order=_DAILY if start.daily else _IN_TURNS if start.turns else _ANY_TIME,
            skills=[each.skill for each in start.skills],
            who=picks_of(start.who),
        )
        self.initial.update({f"target_{pk}": target.number for pk, target in self._own_targets.items()})
        if start.target:
            self.show_target(start.target.number, start.target.options)

    @cached_property
    def helper(self) -> FormHelper:
        rare = ["who", "order", "mode", "setbacks", "no_repeat", *self.option_names]
        targets = Fold(
            "Other targets",
            *arranged(self, ["target"]),
            Included("rolls/challenges/_form.html#targets"),
            "hidden_target",
            is_open=any(field.name in self.errors for field in self.target_fields),
        )
        return helper_for(
            Div(
                *arranged(self, ["name", "skills", "difficulty", "goal", "max_failures"]),
                targets,
                Fold("Tell its story", *arranged(self, TEXTS)),
                Fold("Who takes part, and how", *arranged(self, rare)),
                Fold("Each character’s chance", HTML('<div id="prospects"></div>')),
                css_id="challenge-fields",
            )
        )

    @property
    def target_fields(self) -> list[forms.BoundField]:
        return [self[f"target_{skill.pk}"] for skill in self.skills]

    @property
    def blank_target(self) -> forms.BoundField:
        return _own_target("").get_bound_field(self, "target_")

    def clean(self) -> None:
        super().clean()
        # A missing target has its error already, on the difficulty.
        reported = {*self.errors, "target"}
        self.add_problems(each for each in self._draft().problems() if each.field not in reported)

    def prospects(self) -> Prospects | None:
        """Work out the party's chance.

        Return None if there is no party, or a field that affects it has an error.
        """
        return None if self.errors.keys() - {"name", *TEXTS} else self._draft().prospects()

    def _draft(self) -> ChallengeDraft:
        return ChallengeDraft(self.setup(), self.roster)

    def setup(self) -> ChallengeSetup:
        named_options = self.difficulty.options if self.difficulty else {}
        return ChallengeSetup(
            **{name: self.value(name) for name in _SAME_NAME},
            skills=tuple(AllowedSkill(skill=each.pk, target=self._target_of(each)) for each in self._picked),
            target=None if self.target is None else Target(number=self.target, options=named_options),
            who=self.who("who"),
            turns=self.value("order") != _ANY_TIME,
            daily=self.value("order") == _DAILY,
            options={name: value for name, value in self.options().items() if name in self.option_names},
        )

    def _target_of(self, skill: Skill) -> Target | None:
        typed, earlier = self.value(f"target_{skill.pk}"), self._own_targets.get(skill.pk)
        if typed is None:
            return None
        # The field holds only a number, so a named difficulty's options last while the number is unchanged.
        return earlier if earlier and earlier.number == typed else Target(number=typed)


def _own_target(skill_name: str) -> forms.Field:
    field = number(skill_name, *TARGET_RANGE, initial=None)
    field.widget.attrs |= {"placeholder": "Same", "data-replaces": "target difficulty"}
    return field
