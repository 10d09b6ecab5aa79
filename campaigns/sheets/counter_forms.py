from django import forms
from django.http import QueryDict
from msgspec.structs import asdict

from campaigns.models.counters import MAX_COUNT, Counter
from campaigns.support.forms import EditForm, NameField
from campaigns.support.layout import Chips


class CounterForm(EditForm):
    name = NameField(help_text="Such as Spell slots, Arrows, Gold or Experience.")
    full = forms.IntegerField(
        label="Full number", min_value=1, max_value=MAX_COUNT, required=False, help_text="Empty for no limit."
    )
    number = forms.IntegerField(
        label="Now", min_value=0, max_value=MAX_COUNT, required=False, help_text="Empty for the full number."
    )
    rest = forms.ChoiceField(
        label="Refilled by",
        choices=[("", "No rest"), ("short", "Any rest"), ("long", "A long rest")],
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, counter: Counter | None) -> None:
        super().__init__(data, asdict(counter) if counter else {"rest": ""})
        # The form opens over the sheet, whose fields would otherwise have the same ids.
        self.auto_id = "counter_%s"
        self.lay_out("name", "full", "number", Chips("rest"))

    def clean_number(self) -> int:
        number = self.cleaned_data["number"]
        return self.cleaned_data.get("full") or 0 if number is None else number
