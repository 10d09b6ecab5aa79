"""The GM's form for a call. Each kind of call adds its own fields."""

from typing import Any

from django.forms import MultipleChoiceField
from django.http import QueryDict
from django.utils.html import format_html

from rolls.models import Alternative, Audience, Call, Part
from rolls.play.forms import fields
from rolls.play.forms.casting import CastingForm
from rolls.play.forms.rulesets import Occasion
from rolls.play.odds import cannot_roll
from rolls.play.visit import Visit

from .state import MAX_HELPERS, CallState, Cast, parts_for

SECRET = "secret"
AUDIENCES = [
    (Audience.EVERYONE, "Everyone"),
    (Audience.PRIVATE, "The roller and me"),
    (Audience.GM, "Only me; they tap to roll"),
    (SECRET, "Only me; they aren’t told"),
]
_RESTRICTED = {value: label for value, label in AUDIENCES if value != Audience.EVERYONE}
_ALWAYS_PUBLIC = "This kind of call can’t be kept from the players."


class CallForm(CastingForm):
    everyday: tuple[str, ...] = (
        "subject",
        "difficulty",
        "target",
        "who",
        "audience",
        "hidden_target",
    )
    apart = ("reason",)
    takes_counts = True
    # What it keeps of the form for another kind of call, when the GM switches over.
    carried: tuple[str, ...] = (
        "subject",
        "difficulty",
        "target",
        "who",
        "reason",
        "audience",
        "hidden_target",
    )
    # Whether it asks for a skill or attribute, whether it asks for a target, and whether it insists on one.
    is_check = True
    has_target = True
    needs_target = False
    # Whether it can be for fewer than everyone.
    has_audience = False
    who_label = "Who"
    reason_label = "What for"
    # The field that picks the characters for each role.
    pickers: dict[str, str] = {Part.Role.ACTOR: "who"}

    def __init__(
        self, data: QueryDict | None, visit: Visit, mode: str, state: type[CallState], before: QueryDict
    ) -> None:
        super().__init__(data, visit)
        self.mode, self.state = mode, state
        self.difficulties = state.difficulties(visit.ruleset)
        if self.is_check:
            attributes = visit.catalog.attributes.values()
            bare = [(each.pk, format_html("<i>{}</i>", each.name)) for each in attributes]
            self.add_skill("subject", "Skill or attribute", self.skill_choices() + bare)
            self.subjects = [*visit.catalog.active_skills, *attributes]
            self.add_other_attribute()
        if self.has_target:
            self.add_target(optional=not self.needs_target)
            self.fields["hidden_target"] = fields.tick("Hide the target from players")
        self.add_characters("who", self.who_label)
        self.fields["reason"] = fields.reason(self.reason_label)
        self.add_options(self.occasion())
        self.everyday += tuple(each.option for each in visit.ruleset.switches if each.option in self.fields)
        if Part.Role.HELPER in state.roles:
            self.fields["helper_limit"] = fields.number(
                "Most helpers", 0, MAX_HELPERS, None, "Empty for no limit"
            )
        said = before if data is None else data
        self._add_audience(said.get("audience", ""))
        # A form with no target passes this on to the next tab.
        self.passes_on_hidden_target = not self.has_target and bool(said.get("hidden_target"))
        self.add_own_fields()
        if self.is_check and (visit.round or (self.is_preparing and visit.ruleset.initiative)):
            self.fields["uses_action"] = fields.tick(
                "It uses one of their actions", "In a fight. An attack always does."
            )
        if data is None:
            self._carry_over(before)

    def _carry_over(self, before: QueryDict) -> None:
        for name in self.carried:
            if (field := self.fields.get(name)) and before.get(name):
                is_list = isinstance(field, MultipleChoiceField)
                self.initial[name] = before.getlist(name) if is_list else before[name]
                if field.has_changed(field.initial, self.initial[name]):
                    self.on_show += (name,)

    def occasion(self) -> Occasion:
        return Occasion(by_gm=True, conditions=self.visit.ruleset.conditions, judged_by=self.state.judged_by)

    def add_own_fields(self) -> None:
        """Add the fields that only this kind of call has."""

    def own_values(self) -> dict[str, Any]:
        """Give the call's fields that those set."""
        return {}

    def alternatives(self) -> list[Alternative]:
        return []

    @property
    def times(self) -> int:
        """How many calls one form makes."""
        return 1

    def add_skill(self, name: str, label: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = fields.one_of(
            label, choices, required=True, error_messages={"required": "Pick one."}
        )

    def _add_audience(self, chosen: str) -> None:
        """Ask who sees it. A kind that is always public asks only if another tab had `chosen` fewer."""
        label = "Who sees the rolls"
        if self.has_audience:
            self.fields["audience"] = fields.one_of(label, AUDIENCES, Audience.EVERYONE)
        elif chosen in _RESTRICTED:
            choices = [AUDIENCES[0], (chosen, _RESTRICTED[chosen])]
            self.fields["audience"] = fields.one_of(label, choices, help_text=_ALWAYS_PUBLIC)
            self.everyday = ("audience", *self.everyday)

    def clean(self) -> None:
        super().clean()
        if self.value("audience") in _RESTRICTED and not self.has_audience:
            self.add_error("audience", "Pick Everyone to send this, or switch to Check.")
        if self.errors:
            return
        draft = self.draft({})
        for role, name in self.pickers.items():
            if refusals := draft.unable(self.visit, self.picked_by_name(name), role):
                self.add_error(name, cannot_roll(refusals))

    def draft(self, cast: Cast) -> CallState:
        """Give the state that its call would start in with this cast. Nothing is saved."""
        call = self.call()
        return self.state(call, parts_for(call, cast), [], self.alternatives())

    def picked(self) -> Cast:
        return {role: self.with_counts(self.characters(name)) for role, name in self.pickers.items()}

    def call(self) -> Call:
        subject, audience = self.value("subject"), self.value("audience") or Audience.EVERYONE
        is_skill = subject in self.visit.catalog.skills
        values = {
            "skill_id": subject if is_skill else None,
            "attribute_id": None if is_skill else subject,
            "with_attribute_id": self.value("with_attribute") or None,
            "reason": self.value("reason") or "",
            "target": self.target,
            "hidden_target": bool(self.value("hidden_target")),
            "audience": Audience.GM if audience == SECRET else audience,
            "secret": audience == SECRET,
            "options": self.options(),
            "uses_action": bool(self.value("uses_action")),
            "helper_limit": self.value("helper_limit"),
        }
        return Call(mode=self.mode, **values | self.own_values())
