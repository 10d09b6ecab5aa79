from django import forms
from django.http import QueryDict

from rolls.play.forms.base import TableForm
from rolls.play.scene import Scene


class NumberForm(TableForm):
    def __init__(self, data: QueryDict | None, scene: Scene, field: forms.Field) -> None:
        super().__init__(data, scene)
        field.required = True
        self.fields["number"] = field
