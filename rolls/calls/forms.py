"""The GM's form for a call. It has the fields of every kind of call, and reads those of the picked kind."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div
from django.forms import Field, IntegerField
from django.http import QueryDict
from django.utils.html import format_html

from campaigns.models import Character
from campaigns.support.layout import Included, helper_for
from rolls.models import Audience, Call, Part
from rolls.play.forms import fields
from rolls.play.forms.casting import CastingForm, picks_of
from rolls.play.forms.fields import arranged
from rolls.play.setups import SECRET, CallSetup
from rolls.play.visit import Visit

from .draft import TEXTS, CallDraft, can_reveal
from .state import MAX_HELPERS

if TYPE_CHECKING:
    from .kinds import CallKind

AUDIENCES = [
    (Audience.EVERYONE, "Everyone"),
    (Audience.PRIVATE, "The roller and me"),
    (Audience.GM, "Only me; they tap to roll"),
    (SECRET, "Only me; they aren’t told"),
]
# How many skills and characters show at first. With these, the form starts with at most 35 controls.
SKILLS_SHOWN = 6
CHARACTERS_SHOWN = 5


class CallForm(CastingForm):
    apart = ("reason",)
    # A browser would refuse to send the form for a required field of a kind that is not picked.
    use_required_attribute = False

    def __init__(
        self,
        data: QueryDict | None,
        visit: Visit,
        kinds: dict[str, "CallKind"],
        mode: str,
        start: CallSetup | None = None,
    ) -> None:
        """`mode` is the kind of call, unless `data` picks another. An unbound form is filled from `start`."""
        super().__init__(data, visit)
        self.kinds = kinds
        self.mode = picked if (picked := self.data.get("mode", "")) in kinds else mode
        self.kind = kinds[self.mode]
        self.own = {each: kind.fields(self, kind) for each, kind in kinds.items()}
        self._add_shared_fields()
        self._difficulty_fields: list[str] = []
        # The names of the kinds' own fields, by the summary of their fold. The empty summary is no fold.
        self._own_names: dict[str, list[str]] = {}
        # The names of the fields that each kind has.
        self.fields_of = {each: self._add_kind(each) for each in kinds}
        self.add_options(self.own[self.mode].occasion())
        self.difficulties = self.kind.state.difficulties(visit.ruleset)
        self.difficulty_field = self.difficulty_field_of(self.mode)
        self.target_optional = not self.kind.needs_target
        for field in self.fields.values():
            if isinstance(field, IntegerField) and field.initial == 0:
                # For static/js/folds.js.
                field.widget.attrs["data-neutral"] = 0
        if data is None:
            self._start_from(start)

    def _add_shared_fields(self) -> None:
        visit = self.visit
        self.fields["mode"] = fields.one_of("Kind of call", [(each, each) for each in self.kinds])
        self.add_skills("subject", "Skill or attribute", attributes=True, most_shown=SKILLS_SHOWN)
        self.subjects = [*visit.catalog.active_skills, *visit.catalog.attributes.values()]
        self.add_target()
        self.add_characters("who", "Who", most_shown=CHARACTERS_SHOWN)
        self.fields["reason"] = fields.reason()
        self.fields["reason"].widget.attrs["class"] = "form-control"
        self.fields["audience"] = fields.one_of("Who sees the rolls", AUDIENCES, Audience.EVERYONE)
        self.fields["hidden_target"] = fields.tick("Hide the target from players")
        self.fields["win_text"] = fields.Text(Call, "win_text", "A success reveals (shown only then)")
        self.fields["lose_text"] = fields.Text(Call, "lose_text", "A failure reveals (shown only then)")
        self.add_other_attribute()
        self.fields["helper_limit"] = fields.number(
            "Most helpers", 0, MAX_HELPERS, None, "Empty for no limit"
        )
        rounds = visit.ruleset.initiative
        if rounds and not rounds.takes_turns and (visit.round or self.is_preparing):
            self.fields["uses_action"] = fields.tick(
                "It uses one of their actions", "In a fight. An attack always does."
            )

    def label_of(self, character: Character) -> str:
        """Count an NPC's copies. static/js/calling.js hides the count where only one of them takes part."""
        if (count := self.roster.counts.get(character.pk, 1)) > 1 and not character.is_dead:
            return format_html("<span>{} <span data-copies>×{}</span></span>", character.name, count)
        return super().label_of(character)

    def _add_kind(self, mode: str) -> list[str]:
        """Add the fields of a kind that the form lacks so far. Return the names of all the kind's fields."""
        kind, own = self.kinds[mode], self.own[mode]
        own_fields, options = own.fields(), self.option_fields(own.occasion())
        self._own_names.setdefault(own.fold, []).extend(
            name for name in own_fields if name not in self.fields
        )
        added: dict[str, Field] = own_fields | options
        if kind.has_target:
            difficulty = self.difficulty_field_of(mode)
            added[difficulty] = fields.difficulty(kind.state.difficulties(self.visit.ruleset), optional=False)
            self._difficulty_fields.append(difficulty)
        for name, field in added.items():
            self.fields.setdefault(name, field)
        return [
            *("mode", "who", "reason", *added),
            *("subject", "with_attribute", "uses_action") * kind.has_subject,
            *("target", "hidden_target") * kind.has_target,
            *TEXTS * can_reveal(kind),
            *("audience",) * kind.has_audience,
            *("helper_limit",) * (Part.Role.HELPER in kind.state.roles),
        ]

    def difficulty_field_of(self, mode: str) -> str:
        """Name a kind's field of difficulties. A kind with a scale of its own has its own field."""
        ruleset = self.visit.ruleset
        is_usual = self.kinds[mode].state.difficulties(ruleset) == ruleset.difficulties
        return "difficulty" if is_usual else f"{mode}_difficulty"

    def _start_from(self, start: CallSetup | None) -> None:
        own = self.own[self.mode]
        if start is None:
            self.initial["subject"] = own.usual_subject
            return
        self.initial.update({**start.options, **self._initial_of(start), **own.own_initial(start)})
        self.show_target(start.target, start.options)
        self.open_filled_folds()

    @cached_property
    def helper(self) -> FormHelper:
        terms = ["subject", *dict.fromkeys(self._difficulty_fields), "target"]
        people = ["who", *(each.option for each in self.visit.ruleset.switches)]
        folds = {summary: names for summary, names in self._own_names.items() if summary}
        secrecy = ["audience", "hidden_target", *TEXTS]
        placed = {"mode", *terms, *people, *secrecy, *self.apart}.union(*self._own_names.values())
        rare = [name for name in self.fields if name not in placed]
        more = [
            *arranged(self, secrecy),
            *(self.fold(summary, *arranged(self, names)) for summary, names in folds.items()),
            *arranged(self, rare),
            Included("rolls/play/_parts.html#niches"),
        ]
        return helper_for(
            Div(*arranged(self, terms), css_class="call-terms"),
            Div(
                *arranged(self, people),
                Included("rolls/calls/_form.html#kinds"),
                *arranged(self, self._own_names[""]),
                self.fold("Secrecy and more options", *more),
            ),
        )

    @property
    def families(self) -> dict[str, list[dict[str, Any]]]:
        """Describe the kinds of call in each family, for the template."""
        families: dict[str, list[dict[str, Any]]] = {}
        for mode, kind in self.kinds.items():
            described = {
                "mode": mode,
                "kind": kind,
                "fields": self.fields_of[mode],
                "usual_subject": self.own[mode].usual_subject,
                "preview": kind.preview(self, mode),
            }
            families.setdefault(kind.family, []).append(described)
        return families

    def reads(self, name: str) -> bool:
        """Tell whether a field counts for the picked kind.

        The audience always does, so that a secret call is refused as a public kind and never sent openly.
        """
        return name == "audience" or name in self.fields_of[self.mode]

    def value(self, name: str) -> Any:
        return super().value(name) if self.reads(name) else None

    def clean(self) -> None:
        for name in self.fields:
            if not self.reads(name):
                self.errors.pop(name, None)
        self.own[self.mode].clean()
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
            **{name: self.value(name) or "" for name in TEXTS},
            "options": self.options(),
            "uses_action": bool(self.value("uses_action")),
            "helper_limit": self.value("helper_limit"),
        }
        return CallSetup(**values | self.own[self.mode].own_values())

    def _initial_of(self, setup: CallSetup) -> dict[str, Any]:
        return {
            "subject": setup.subject,
            "with_attribute": setup.with_attribute or "",
            "hidden_target": setup.hidden_target,
            "audience": setup.audience,
            "who": picks_of(setup.who),
            "reason": setup.reason,
            **{name: getattr(setup, name) for name in TEXTS},
            "uses_action": setup.uses_action,
            "helper_limit": setup.helper_limit,
        }
