"""Draw the fields into which a whole number is typed."""

from typing import Any

from django.forms import BoundField
from django.forms.utils import flatatt
from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag
def number_input(field: BoundField) -> SafeString:
    """Draw a form's `IntegerField`, without Django's widget templates, which are slow."""
    widget = field.field.widget
    own = dict(widget.attrs)
    attributes: dict[str, Any] = (
        {"id": field.auto_id or None} | _attributes(own.pop("min", None), own.pop("max", None)) | own
    )
    attributes |= {"name": field.html_name, "value": widget.format_value(field.value())}
    return format_html("<input{}>", flatatt(field.build_widget_attrs(attributes)))


@register.simple_tag
def number_attributes(least: int | None = None, most: int | None = None) -> SafeString:
    """Render the attributes that turn a hand-written `<input>` into a number field."""
    return flatatt(_attributes(least, most))


def _attributes(least: int | None, most: int | None) -> dict[str, Any]:
    """Describe a field that static/js/numbers.js steps from `least` to `most`.

    It is a text field, since `type="number"` drops what it doesn't understand: a typed 2d6 becomes 26.
    """
    attributes = {"type": "text", "inputmode": "numeric", "role": "spinbutton", "autocomplete": "off"}
    return attributes | {"aria-valuemin": least, "aria-valuemax": most}
