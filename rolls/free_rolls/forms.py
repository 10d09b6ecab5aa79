from django import forms
from django.http import QueryDict

from campaigns.models import Character
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import audience, reason
from rolls.play.visit import Visit
from rolls.rules.notation import MAX_LABEL, Formula, read
from rolls.rules.values import IllegalMove

_TYPED = {"autocapitalize": "none", "autocomplete": "off", "autocorrect": "off", "placeholder": "3d6+2"}


class FreeRollForm(TableForm):
    everyday = ("formula", "audience")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character | None) -> None:
        super().__init__(data, visit)
        self.fields |= {
            "formula": forms.CharField(
                label="Dice",
                widget=forms.TextInput(_TYPED),
                help_text="Such as 4d6kh3, 3d6! or d20+5 dagger.",
            ),
            "audience": audience(visit, character),
            "reason": reason(),
        }

    def clean_formula(self) -> Formula:
        try:
            return read(self.cleaned_data["formula"])
        except IllegalMove as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        if not self.errors and len(self.label) > MAX_LABEL:
            self.add_error("reason", f"With the words after the dice, this is over {MAX_LABEL} characters.")

    @property
    def formula(self) -> str:
        return str(self.cleaned_data["formula"].text)

    @property
    def label(self) -> str:
        """The roll's purpose: the words typed after the dice, and those in the separate field."""
        said = (self.cleaned_data["formula"].label, self.cleaned_data["reason"])
        return ", ".join(dict.fromkeys(filter(None, said)))
