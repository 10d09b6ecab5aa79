"""A form's one-time key, which lets the server tell a retry from a new request."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.models import new_id

KEY = re.compile(r"[0-9a-f]{16}")


def posted_key(request: HttpRequest) -> str:
    """Return the one-time key that the form was rendered with. A key has the same format as a row's id."""
    key = request.POST.get("key", "")
    if not KEY.fullmatch(key):
        raise BadRequest("The form has no one-time key")
    return key


def id_to_make(request: HttpRequest) -> str:
    """Return the id for the row that a form creates. A retry of the form gets the same id.

    The id is a keyed hash of the user, the path and the key, so a chosen key can't collide with someone
    else's row. A form without a key gets a new id each time.
    """
    if not (key := request.POST.get("key")):
        return new_id()
    sending = f"{request.user.pk} {request.path} {key}"
    return salted_hmac("campaigns.form_keys", sending, algorithm="sha256").hexdigest()[:16]
