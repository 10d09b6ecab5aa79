"""The one-time key of a form, by which the server knows a retry from a new request."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest

_KEY = re.compile(r"[0-9a-f]{16}")


def posted_key(request: HttpRequest) -> str:
    """The key that the form was drawn with. It has the shape of a row's id."""
    key = request.POST.get("key", "")
    if not _KEY.fullmatch(key):
        raise BadRequest("The form has no one-time key")
    return key
