from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.catalog import Catalog
from campaigns.layout import Chips, helper_for

from ..rules.house import HouseRule


class HouseRulesForm(forms.Form):
    def __init__(self, data: QueryDict | None, rules: Mapping[str, HouseRule]) -> None:
        super().__init__(data)
        self.rules = rules
        self.fields = {key: _house_field(rule) for key, rule in rules.items()}
        self.helper = helper_for(*map(Chips, rules))

    def changes(self) -> list[str]:
        """What is new, in words for the log."""
        return [
            f"{rule.label}: {rule.choices[self.cleaned_data[key]]}"
            for key, rule in self.rules.items()
            if self.cleaned_data[key] != rule.value
        ]


def _house_field(rule: HouseRule) -> forms.Field:
    values: dict[str, Any] = {str(value): value for value in rule.choices}
    return forms.TypedChoiceField(
        label=rule.label,
        choices=[(text, rule.choices[value]) for text, value in values.items()],
        coerce=values.__getitem__,
        initial=str(rule.value),
        help_text=f"Standard: {rule.choices[rule.default]}.",
        widget=forms.RadioSelect,
    )


class SubjectForm(forms.Form):
    def __init__(self, data: QueryDict | None, catalog: Catalog) -> None:
        super().__init__(data)
        groups: dict[str, Any] = {"Skills": catalog.active_skills, "Attributes": catalog.attributes.values()}
        choices = [(label, [(each.pk, each.name) for each in group]) for label, group in groups.items()]
        self.fields["subject"] = forms.ChoiceField(
            label="Skill or attribute",
            choices=[("", "Choose…"), *choices],
            required=False,
            error_messages={"invalid_choice": "That is not one of this campaign's skills or attributes."},
        )
        self.helper = helper_for()
