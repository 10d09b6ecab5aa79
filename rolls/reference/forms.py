from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.skills.catalog import Catalog
from campaigns.support.forms import EditForm
from campaigns.support.layout import Chips, helper_for
from rolls.rules.house import HouseRule
from rolls.rules.ruleset import Switch


class HouseRulesForm(EditForm):
    def __init__(self, data: QueryDict | None, rules: Mapping[str, HouseRule]) -> None:
        self.rules = rules
        self.standing = {key: rule.value for key, rule in rules.items()}
        super().__init__(data, self.standing)
        self.fields |= {key: _house_field(rule) for key, rule in rules.items()}
        self.lay_out(*map(Chips, rules))

    def describe(self, changes: Mapping[str, Any]) -> list[str]:
        """Put changed rules into words for the log."""
        return [f"{self.rules[key].label}: {self.rules[key].choices[new]}" for key, new in changes.items()]


def _house_field(rule: HouseRule) -> forms.Field:
    values: dict[str, Any] = {str(value): value for value in rule.choices}
    return forms.TypedChoiceField(
        label=rule.label,
        choices=[(text, rule.choices[value]) for text, value in values.items()],
        coerce=values.__getitem__,
        help_text=f"Standard: {rule.choices[rule.default]}.",
        widget=forms.RadioSelect,
    )


class SubjectForm(forms.Form):
    def __init__(self, data: QueryDict | None, catalog: Catalog, switches: Sequence[Switch]) -> None:
        super().__init__(data)
        groups: dict[str, Any] = {"Skills": catalog.active_skills, "Attributes": catalog.attributes.values()}
        choices = [(label, [(each.pk, each.name) for each in group]) for label, group in groups.items()]
        self.fields["subject"] = forms.ChoiceField(
            label="Skill or attribute",
            choices=[("", "Choose…"), *choices],
            required=False,
            error_messages={"invalid_choice": "That is not one of this campaign's skills or attributes."},
        )
        if switches:
            self.fields["switch"] = forms.ChoiceField(
                label="Rolled with",
                choices=[("", "Neither"), *((each.option, each.label) for each in switches)],
                required=False,
                widget=forms.RadioSelect,
            )
        self.helper = helper_for("subject", *[Chips("switch")] * bool(switches))
