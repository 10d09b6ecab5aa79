from django import forms
from django.http import QueryDict

from rolls.play.forms.base import TableForm
from rolls.play.visit import Visit


class NumberForm(TableForm):
    def __init__(self, data: QueryDict | None, visit: Visit, field: forms.Field) -> None:
        super().__init__(data, visit)
        field.required = True
        self.fields["number"] = field
