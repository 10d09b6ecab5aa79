"""`{% url %}`, with its recent answers kept: a board names the same few addresses after every move."""

from functools import lru_cache

from django.template import Library
from django.urls import reverse

register = Library()


@register.simple_tag
def url(name: str, *arguments: object) -> str:
    """Unlike Django's, it takes no named arguments, and an unknown address fails under `as` too."""
    return _address(name, *map(str, arguments))


@lru_cache(maxsize=4096)
def _address(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)
