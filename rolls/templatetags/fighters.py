import re

from django import template
from django.utils.html import format_html

register = template.Library()
_MARKED = re.compile(r"(.+)( (?:#?\d+|[A-Z]{1,2}))")


@register.filter
def fighter_name(name: str) -> str:
    """Mark up a name so that an ellipsis never hides the number or letter that tells copies apart."""
    marked = _MARKED.fullmatch(name)
    stem, mark = marked.groups() if marked else (name, "")
    return format_html('<bdi class="fighter"><span>{}</span>{}</bdi>', stem, mark)
