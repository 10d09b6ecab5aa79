"""Keeps the HTML of blank fields, since drawing them is most of a dialog's cost."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from crispy_forms.layout import Field, Layout
from crispy_forms.templatetags.crispy_forms_utils import remove_spaces
from django import forms
from django.template import Context

from campaigns.layout import draw, helper_for

MOST_KEPT = 500


class Kept(Layout):
    """One field, drawn once for all the blank forms in which it looks the same."""

    def __init__(self, name: str, style: type[Field] = Field) -> None:
        self.fields, self.name, self.style = [name], name, style

    def render(self, form: forms.Form, context: Context, **kwargs: Any) -> str:
        if form.is_bound:
            return self._draw(form)
        drawing = _drawing(self.style.template, _looks_of(form, self.name))
        drawing.html = drawing.html or self._draw(form)
        return drawing.html

    def _draw(self, form: forms.Form) -> str:
        return remove_spaces(draw(form, helper_for(self.style(self.name))).strip())


@dataclass(slots=True)
class _Drawing:
    html: str = ""


@lru_cache(maxsize=MOST_KEPT)
def _drawing(template: str, looks: str) -> _Drawing:
    return _Drawing()


def _looks_of(form: forms.Form, name: str) -> str:
    """Spell out all that a blank field is drawn from."""
    field = form.fields[name]
    words = name, field.label, field.help_text, list(getattr(field, "choices", ()))
    control = type(field), type(field.widget), field.widget.attrs, field.required, field.disabled
    return repr((words, control, form.get_initial_for_field(field, name)))
