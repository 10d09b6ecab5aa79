"""Send a one-time key with a request, so that a retry never makes a second of anything."""

from django.template import Library, RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ..models import new_id

register = Library()


@register.simple_tag(takes_context=True)
def key_input(context: RequestContext, fresh: bool = False) -> SafeString:
    """Draw a form's key as a hidden field.

    A form that comes back with errors keeps the key that was posted, unless a `fresh` one is asked for.
    """
    key = (not fresh and context.request.POST.get("key")) or new_id()
    return format_html('<input type="hidden" name="key" value="{}">', key)


@register.simple_tag
def key_attribute() -> SafeString:
    """Render a new key as an `hx-vals` attribute, for a button that posts without a form.

    Write `<button hx-post="…" {% key_attribute %}>`, or put the tag on an element around several buttons,
    which then share the key. A button inside may have `hx-vals` of its own: htmx sends both.
    """
    return format_html("""hx-vals='{{"key": "{}"}}'""", new_id())
