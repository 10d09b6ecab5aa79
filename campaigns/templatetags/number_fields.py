"""Draw the fields into which a whole number is typed."""

from typing import Any

from django.forms import BoundField, TextInput
from django.forms.utils import flatatt
from django.template import Library
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag
def number_input(field: BoundField) -> SafeString:
    """Draw a form's `IntegerField`."""
    attributes = dict(field.field.widget.attrs)
    attributes |= _attributes(attributes.pop("min", None), attributes.pop("max", None))
    return field.as_widget(
        TextInput({name: value for name, value in attributes.items() if value is not None})
    )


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
