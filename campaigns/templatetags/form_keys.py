"""`{% key_input %}`: a form's one-time key, which stays the same when the form comes back with errors."""

from django.template import Library, RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ..models import new_id

register = Library()


@register.simple_tag(takes_context=True)
def key_input(context: RequestContext, fresh: bool = False) -> SafeString:
    """Draw the key that was posted, or a new one if there is none or a `fresh` one is asked for."""
    key = (not fresh and context.request.POST.get("key")) or new_id()
    return format_html('<input type="hidden" name="key" value="{}">', key)
