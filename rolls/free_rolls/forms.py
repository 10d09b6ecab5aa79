from django import forms
from django.http import QueryDict

from campaigns.models import Character
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import audience, reason
from rolls.play.scene import Scene
from rolls.rules.notation import MAX_LENGTH, tidy
from rolls.rules.values import Refused


class FreeRollForm(TableForm):
    everyday = ("formula", "audience")

    def __init__(self, data: QueryDict | None, scene: Scene, character: Character | None) -> None:
        super().__init__(data, scene)
        typed = forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "placeholder": "3d6+2"})
        self.fields |= {
            "formula": forms.CharField(
                label="Dice", max_length=MAX_LENGTH, widget=typed, help_text="Such as 3d6+2, 4d6kh3 or d%."
            ),
            "audience": audience(scene.member, character),
            "reason": reason(),
        }

    def clean_formula(self) -> str:
        try:
            return tidy(self.cleaned_data["formula"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
