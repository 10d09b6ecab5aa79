"""The GM's form for a call. Each kind of call adds its own fields."""

from typing import TYPE_CHECKING, Any

from django.forms import MultipleChoiceField
from django.http import QueryDict

from rolls.models import Audience, Part
from rolls.play.forms import fields
from rolls.play.forms.casting import CastingForm, picks_of
from rolls.play.forms.rulesets import Occasion
from rolls.play.setups import SECRET, CallSetup
from rolls.play.visit import Visit

from .draft import CallDraft
from .state import MAX_HELPERS

if TYPE_CHECKING:
    from .kinds import CallKind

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
    # The fields that keep their values when the GM switches to another kind of call.
    carried: tuple[str, ...] = (
        "subject",
        "difficulty",
        "target",
        "who",
        "reason",
        "audience",
        "hidden_target",
    )
    who_label = "Who"
    reason_label = "What for"
    # The field that picks the characters for each role.
    pickers: dict[str, str] = {Part.Role.ACTOR: "who"}

    def __init__(
        self,
        data: QueryDict | None,
        visit: Visit,
        mode: str,
        kind: "CallKind",
        before: QueryDict,
        start: CallSetup | None = None,
    ) -> None:
        """An unbound form is filled from the setup `start`, and then from the values `before` a change of
        tab.
        """
        super().__init__(data, visit)
        self.mode, self.kind, self.takes_counts = mode, kind, kind.takes_counts
        self.difficulties = kind.state.difficulties(visit.ruleset)
        if start and data is None:
            self.initial = {**start.options, **self._initial_of(start), **self.own_initial(start)}
            self.show_target(start.target, start.options)
        if kind.has_subject:
            attributes = visit.catalog.attributes.values()
            self.add_skills("subject", "Skill or attribute", attributes=True)
            self.subjects = [*visit.catalog.active_skills, *attributes]
            self.add_other_attribute()
        if kind.has_target:
            self.add_target(optional=not kind.needs_target)
            self.fields["hidden_target"] = fields.tick("Hide the target from players")
        self.add_characters("who", self.who_label)
        self.fields["reason"] = fields.reason(self.reason_label)
        self.add_options(self.occasion())
        self.everyday += tuple(each.option for each in visit.ruleset.switches if each.option in self.fields)
        if Part.Role.HELPER in kind.state.roles:
            self.fields["helper_limit"] = fields.number(
                "Most helpers", 0, MAX_HELPERS, None, "Empty for no limit"
            )
        said = before if data is None else data
        self._add_audience(said.get("audience") or self.initial.get("audience", ""))
        # A form with no target still passes "hidden_target" on to the next tab.
        self.passes_on_hidden_target = not kind.has_target and bool(said.get("hidden_target"))
        self.add_own_fields()
        if kind.has_subject and (visit.round or (self.is_preparing and visit.ruleset.initiative)):
            self.fields["uses_action"] = fields.tick(
                "It uses one of their actions", "In a fight. An attack always does."
            )
        # The fields that began with a saved call's values. Emptying one of those is a change to carry over,
        # though a browser sends nothing for it.
        saved = self.carried if start else said.get("saved_fields", "").split()
        self.saved_fields = [name for name in self.carried if name in saved and name in self.fields]
        if data is None:
            self._carry_over(before)
            self.open_filled_folds()

    def _carry_over(self, before: QueryDict) -> None:
        saved = before.get("saved_fields", "").split()
        if before.get("difficulty"):
            # A target that was typed earlier would take the place of this difficulty.
            saved.append("target")
        for name in self.carried:
            if field := self.fields.get(name):
                is_list = isinstance(field, MultipleChoiceField)
                value = before.getlist(name) if is_list else before.get(name, "")
                if name in saved or (value and field.has_changed(field.initial, value)):
                    self.initial[name] = value

    def occasion(self) -> Occasion:
        conditions = self.visit.ruleset.conditions
        return Occasion(by_gm=True, conditions=conditions, judged_by=self.kind.state.judged_by)

    def add_own_fields(self) -> None:
        """Add the fields that only this kind of call has."""

    def own_values(self) -> dict[str, Any]:
        """Return the setup's values that come from this kind's own fields."""
        return {}

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        """Return the initial values of this kind's own fields. This reverses `own_values`."""
        return {}

    def add_skill(self, name: str, label: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = fields.one_of(
            label, choices, required=True, error_messages={"required": "Pick one."}
        )

    def _add_audience(self, chosen: str) -> None:
        """Add the field for who sees the rolls.

        A kind that is always public gets it only if a narrower audience was `chosen` on another tab.
        """
        label = "Who sees the rolls"
        if self.kind.has_audience:
            self.fields["audience"] = fields.one_of(label, AUDIENCES, Audience.EVERYONE)
        elif chosen in _RESTRICTED:
            choices = [AUDIENCES[0], (chosen, _RESTRICTED[chosen])]
            self.fields["audience"] = fields.one_of(label, choices, help_text=_ALWAYS_PUBLIC)
            self.everyday = ("audience", *self.everyday)

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.add_problems(self.draft().problems())

    def draft(self) -> CallDraft:
        return self.kind.draft(self.kind, self.setup(), self.roster)

    def setup(self) -> CallSetup:
        values = {
            "mode": self.mode,
            "subject": self.value("subject") or None,
            "with_attribute": self.value("with_attribute") or None,
            "target": self.target,
            "hidden_target": bool(self.value("hidden_target")),
            "audience": str(self.value("audience") or Audience.EVERYONE),
            "who": self.who("who"),
            "reason": self.value("reason") or "",
            "options": self.options(),
            "uses_action": bool(self.value("uses_action")),
            "helper_limit": self.value("helper_limit"),
        }
        return CallSetup(**values | self.own_values())

    def _initial_of(self, setup: CallSetup) -> dict[str, Any]:
        return {
            "subject": setup.subject,
            "with_attribute": setup.with_attribute or "",
            "hidden_target": setup.hidden_target,
            "audience": setup.audience,
            "who": picks_of(setup.who),
            "reason": setup.reason,
            "uses_action": setup.uses_action,
            "helper_limit": setup.helper_limit,
        }
