"""The crispy layout pieces that every form is built from."""

from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Field, Layout
from django.forms import BaseForm
from django.template.loader import render_to_string


def helper_for(*layout: Any) -> FormHelper:
    """Make a crispy helper that draws the fields alone: the template owns the form tag and its buttons."""
    helper = FormHelper()
    helper.form_tag = False
    helper.disable_csrf = True
    helper.include_media = False
    if layout:
        helper.layout = Layout(*layout)
    return helper


class Chips(Field):
    """A choice or multiple choice as buttons to tap."""

    template = "forms/_chips.html"


class Stepper(Field):
    """A number between minus and plus buttons."""

    template = "forms/_stepper.html"


class Grid(Div):
    """Short fields side by side, as many as fit."""

    css_class = "field-grid"


class Fold(Div):
    """Rare options, folded away unless one of them has an error."""

    def __init__(self, summary: str, *fields: Any) -> None:
        super().__init__(*fields)
        self.summary = summary

    def render(self, form: BaseForm, context: Any, **kwargs: Any) -> str:
        has_error = any(pointer.name in form.errors for pointer in self.get_field_names())
        fields = self.get_rendered_fields(form, context, **kwargs)
        return render_to_string("forms/_fold.html", {"fold": self, "fields": fields, "open": has_error})
