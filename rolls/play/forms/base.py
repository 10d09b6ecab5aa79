from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from crispy_forms.helper import FormHelper
from django import forms
from django.http import QueryDict

from campaigns.models import Character, Skill
from campaigns.support.layout import Fold, Included, draw, helper_for
from rolls.log.cards import Card, cards_for
from rolls.models import Entry
from rolls.rules.ruleset import Difficulty

from ..digest import digest
from ..rounds import FIGHT_OVER
from ..visit import Subject, Visit
from .fields import TARGET_RANGE, arranged, difficulty, foe, number, one_of
from .niches import Niche
from .rulesets import FORMS, Occasion

_OTHER_ATTRIBUTE = Niche(lambda subject: isinstance(subject, Skill), ("with_attribute",))


class TableForm(forms.Form):
    """The base of the table's forms.

    A form builds only the fields that its member may set, so anything else in a request is ignored.
    """

    # The fields that are shown first, in this order. The other fields fold away.
    everyday: tuple[str, ...] = ()
    fold_summary = "More options"
    # Fields whose fold starts open, since they were filled in earlier.
    on_show: tuple[str, ...] = ()
    # Fold the rare fields away even with no everyday field, because the template draws other fields above.
    always_folds = False
    # The fields that the form's template places itself.
    apart: tuple[str, ...] = ()
    # The skills and attributes that can be picked. Options that don't suit the picked one are hidden.
    subjects: Sequence[Subject] = ()
    # Whether the form edits something that someone else may change while the form is open.
    edits = False
    # The values in which `version` detects such a change. The default is the form's initial values.
    started_from: object = None
    # The error that tells of such a change.
    stale_message = "This has changed since you opened it. Send it again to replace that change."
    # The name of the field that picks one of `difficulties`.
    difficulty_field = "difficulty"
    # The entry that the form is about. Its card is shown with the form.
    entry: Entry | None = None

    def __init__(self, data: QueryDict | None, visit: Visit) -> None:
        super().__init__(data)
        self.visit = visit
        self.ruleset_form = FORMS[visit.campaign.ruleset]
        self.difficulties = visit.ruleset.difficulties
        self.option_names: list[str] = []
        self.earlier: Mapping[str, Any] = {}

    @cached_property
    def helper(self) -> FormHelper:
        placed = {*self.everyday, *self.apart}
        others = [name for name in self.fields if name not in placed]
        rare = arranged(self, others)
        if self.niches:
            rare.append(Included("rolls/play/_parts.html#niches"))
        shown = arranged(self, dict.fromkeys(self.everyday))
        if rare and (shown or self.always_folds):
            rare = [self.fold(self.fold_summary, *rare)]
        return helper_for(*shown, *rare)

    def fold(self, summary: str, *layout: Any) -> Fold:
        fold = Fold(summary, *layout)
        fold.is_open = any(pointer.name in self.on_show for pointer in fold.get_field_names())
        return fold

    @property
    def drawn_fields(self) -> str:
        return draw(self, self.helper)

    @cached_property
    def niches(self) -> list[tuple[str, list[str]]]:
        """List the options that suit only some of the form's subjects.

        Each is given as a CSS selector for its controls, and the ids of the subjects that it suits.
        """
        niches = (each for each in (_OTHER_ATTRIBUTE, *self.ruleset_form.niches) if each.is_in(self.fields))
        suited = ((niche, [each.pk for each in self.subjects if niche.suits(each)]) for niche in niches)
        return [(niche.selector, ids) for niche, ids in suited if len(ids) < len(self.subjects)]

    @property
    def card(self) -> Card | None:
        return cards_for(self.visit.viewer, [self.entry])[0] if self.entry else None

    @property
    def version(self) -> str:
        """A hash of the values that an editing form starts from, which detects someone else's change."""
        return digest(self.started_from or sorted(self.initial.items())) if self.edits else ""

    def is_ready(self) -> bool:
        """Validate the form, and add an error if what it edits has changed since it was opened."""
        if self.is_valid() and self.data.get("version", self.version) != self.version:
            self.add_error(None, self.stale_message)
        return self.is_valid()

    def value(self, name: str) -> Any:
        """Return a field's cleaned value, or its initial value if it was left blank.

        Return None if the form has no such field.
        """
        if name not in self.fields:
            return None
        value = self.cleaned_data.get(name) if self.is_bound else None
        return self.fields[name].initial if value in (None, "") else value

    def option_fields(self, occasion: Occasion) -> dict[str, forms.Field]:
        return self.ruleset_form.fields(occasion.under(self.visit.campaign.house_rules))

    def add_options(
        self, occasion: Occasion, earlier: Mapping[str, Any] | None = None, *, unfolded: bool = False
    ) -> None:
        """Add the ruleset's fields, which start from the `earlier` options of a call, a hit or a roll."""
        fields = self.option_fields(occasion)
        self.fields |= fields
        self.option_names, self.earlier = list(fields), earlier or {}
        self.initial.update(self.earlier)
        if unfolded:
            self.everyday += self.ruleset_form.everyday

    def options(self) -> dict[str, Any]:
        """Return the ruleset's options that differ from their defaults, plus a named difficulty's options.

        A dialog sends "all_fields", so its fields replace the earlier options. A one-tap roll sends no
        fields, and keeps the earlier options.
        """
        defaults = self.visit.ruleset.options_type
        replaced = self.option_names if "all_fields" in self.data else ()
        options = {name: value for name, value in self.earlier.items() if name not in replaced}
        for name in self.option_names:
            if (value := self.value(name)) not in (None, "", [], getattr(defaults, name)):
                options[name] = value
        return options | self.difficulty.options if self.difficulty else options

    def add_foe(self, attacker: Character, label: str) -> None:
        """Add the field that picks a foe, if a fight is on.

        If the fight has ended since the form was opened, a picked foe gets an error.
        """
        if self.visit.round:
            self.fields["foe"] = foe(self.visit.round, attacker, label)
            self.everyday = ("foe", *self.everyday)
        elif self.data.get("foe"):
            self.fields["foe"] = one_of(
                label, [("", "Nobody")], error_messages={"invalid_choice": FIGHT_OVER}
            )

    @property
    def foe(self) -> Character | None:
        if not (self.value("foe") and self.visit.round):
            return None
        fighter = self.visit.round.fighters.get(self.value("foe"))
        return fighter.character if fighter else None

    def add_other_attribute(self, usual_id: str = "") -> None:
        attributes = self.visit.catalog.attributes
        choices = [(pk, each.name) for pk, each in attributes.items() if pk != usual_id]
        usual = attributes[usual_id].name if usual_id else "The usual one"
        self.fields["with_attribute"] = one_of("Attribute to use", [("", usual), *choices])

    def add_target(self, *, optional: bool = True) -> None:
        self.fields["difficulty"] = difficulty(self.difficulties, optional=optional)
        self.fields["target"] = number("Or any target", *TARGET_RANGE, initial=None)
        self.fields["target"].widget.attrs["data-replaces"] = "difficulty"
        self.target_optional = optional

    def show_target(self, target: int | None, options: Mapping[str, Any]) -> None:
        """Preselect an earlier target, as a named difficulty if `options` include that difficulty's."""
        for each in self.difficulties:
            if each.target == target and each.options.items() <= options.items():
                self.initial = {
                    name: value for name, value in self.initial.items() if name not in each.options
                }
                self.initial[self.difficulty_field] = target
                return
        self.initial["target"] = target
        if target is not None:
            # Tick no difficulty, not even "No target".
            self.initial[self.difficulty_field] = []

    @property
    def difficulty(self) -> Difficulty | None:
        """The named difficulty, unless a typed target takes its place."""
        picked = self.value(self.difficulty_field) if self.value("target") is None else None
        return next((each for each in self.difficulties if str(each.target) == picked), None)

    @property
    def target(self) -> int | None:
        return named.target if (named := self.difficulty) else self.value("target")

    def clean(self) -> None:
        if "difficulty" in self.fields and not self.target_optional and self.target is None:
            self.add_error(self.difficulty_field, "Pick a difficulty, or type a target.")
