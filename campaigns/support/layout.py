"""The crispy layout pieces that every form is built from."""

from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Field, Layout
from django.forms import BaseForm, Select
from django.forms.utils import flatatt
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

# What crispy's templates ask for at every field. Failing to find a variable is slower than finding it empty.
_UNUSED_SETTINGS = dict.fromkeys(
    [
        "tag",
        "form_class",
        "label_class",
        "field_class",
        "wrapper_class",
        "help_text_inline",
        "error_text_inline",
    ],
    "",
)


def helper_for(*layout: Any) -> FormHelper:
    """Make a crispy helper that renders only the fields. The template has the <form> tag and the buttons."""
    helper = FormHelper()
    helper.form_tag = False
    helper.disable_csrf = True
    helper.include_media = False
    if layout:
        helper.layout = Layout(*layout)
    return helper


def draw(form: BaseForm, helper: FormHelper) -> str:
    """Render a helper's layout with no template context, which is quicker than `{% crispy %}`."""
    context = Context({"form_show_labels": True, "form_show_errors": True, **_UNUSED_SETTINGS})
    return helper.render_layout(form, context) if helper.layout else ""


class QuickSelect(Select):
    """A <select> rendered without Django's template for each option, which is slow for hundreds of skills."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = ((key, mark_safe(" selected" * (key == value)), label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class Chips(Field):
    """A choice or multiple choice as buttons to tap."""

    template = "forms/_chips.html"

    def render(self, form: BaseForm, context: Any, **kwargs: Any) -> str:
        # Django's own subwidgets take three times as long to make and draw.
        bound = form[self.fields[0]]
        widget: Any = bound.field.widget
        picked = widget.format_value(bound.value())
        extra = {
            "chips": [(str(value), label, str(value) in picked) for value, label in widget.choices],
            "spare": widget.attrs.get("spare", ()),
            "of_skills": widget.attrs.get("of_skills", False),
        }
        return super().render(form, context, extra_context=extra, **kwargs)


class Stepper(Field):
    """A number between minus and plus buttons."""

    template = "forms/_stepper.html"


class Grid(Div):
    """Short fields side by side, as many as fit."""

    def render(self, form: BaseForm, context: Any, **kwargs: Any) -> str:
        return format_html('<div class="field-grid">{}</div>', self.get_rendered_fields(form, context))


class Fold(Div):
    """Rare options, folded away unless one of them has an error."""

    def __init__(self, summary: str, *fields: Any, is_open: bool = False) -> None:
        super().__init__(*fields)
        self.summary, self.is_open = summary, is_open

    def render(self, form: BaseForm, context: Any, **kwargs: Any) -> str:
        has_error = form.errors and any(pointer.name in form.errors for pointer in self.get_field_names())
        fields = self.get_rendered_fields(form, context, **kwargs)
        is_open = self.is_open or has_error
        return render_to_string("forms/_fold.html", {"fold": self, "fields": fields, "open": is_open})


class Included:
    """A layout item that renders a template among the fields, with `form` in its context."""

    def __init__(self, template: str) -> None:
        self.template = template

    def render(self, form: BaseForm, context: Any, **kwargs: Any) -> str:
        return render_to_string(self.template, {"form": form})
