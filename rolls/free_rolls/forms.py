from django import forms
from django.http import QueryDict

from campaigns.models import Character
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import audience, reason
from rolls.play.visit import Visit
from rolls.rules.notation import MAX_LENGTH, tidy
from rolls.rules.values import IllegalMove


class FreeRollForm(TableForm):
    everyday = ("formula", "audience")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character | None) -> None:
        super().__init__(data, visit)
        typed = forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "placeholder": "3d6+2"})
        self.fields |= {
            "formula": forms.CharField(
                label="Dice", max_length=MAX_LENGTH, widget=typed, help_text="Such as 3d6+2, 4d6kh3 or d%."
            ),
            "audience": audience(visit, character),
            "reason": reason(),
        }

    def clean_formula(self) -> str:
        try:
            return tidy(self.cleaned_data["formula"])
        except IllegalMove as refusal:
            raise forms.ValidationError(str(refusal)) from None
