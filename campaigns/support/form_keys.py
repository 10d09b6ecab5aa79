"""The one-time key of a form, by which the server knows a retry from a new request."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.models import new_id

KEY = re.compile(r"[0-9a-f]{16}")


def posted_key(request: HttpRequest) -> str:
    """The key that the form was drawn with. It has the shape of a row's id."""
    key = request.POST.get("key", "")
    if not KEY.fullmatch(key):
        raise BadRequest("The form has no one-time key")
    return key


def id_to_make(request: HttpRequest) -> str:
    """The id of the row that a form makes, which is the same each time that the form is sent.

    It is a keyed hash of who sent which key where, so no choice of key can name anyone else's row.
    A form that was drawn without a key makes a new row each time.
    """
    if not (key := request.POST.get("key")):
        return new_id()
    sending = f"{request.user.pk} {request.path} {key}"
    return salted_hmac("campaigns.form_keys", sending, algorithm="sha256").hexdigest()[:16]
