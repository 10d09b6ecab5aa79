"""Hashes of the data, which show whether a backup is still up to date."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec
from django.apps import apps
from django.conf import settings
from django.db.models import Model, TextField
from django.db.models.functions import Cast

APPS = ("campaigns", "rolls")
# The models and fields that change when the server starts, or when someone only signs in or reads a page.
INCIDENTAL = {
    "campaigns.IssuedToken",
    "campaigns.Link",
    "campaigns.LostSeat",
    "campaigns.Member.is_newcomer",
    "campaigns.Member.last_time_closed",
    "campaigns.Receipt",
    "campaigns.SeatRequest",
    "campaigns.User.last_login",
    "rolls.Subtotal",
}
# A picture's bytes never change, so its id stands for them.
UNREAD = INCIDENTAL | {"rolls.Picture.jpeg"}


def of_play() -> str:
    """Hash the accounts and the campaigns. The rows are read a few at a time, and nothing is locked."""
    digest = hashlib.sha256()
    for app in APPS:
        for model in apps.get_app_config(app).get_models(include_auto_created=True):
            if model._meta.label not in UNREAD:
                for row in _rows(model):
                    digest.update(msgspec.json.encode(row))
    return digest.hexdigest()


def of_sign_ins() -> str:
    keys = apps.get_model("sessions", "Session").objects.order_by("pk").values_list("pk", flat=True)
    return hashlib.sha256(msgspec.json.encode([settings.SECRET_KEY, *keys])).hexdigest()


def of_campaigns() -> frozenset[str]:
    """List the campaigns' ids. A campaign that is being deleted has already lost its GMs, and is left out."""
    gms = apps.get_model("campaigns", "Member").objects.filter(is_gm=True)
    return frozenset(map(str, gms.values_list("campaign_id", flat=True)))


def _rows(model: type[Model]) -> Iterator[Any]:
    # Every value is read as text, since parsing dates and JSON would be most of the work.
    columns = [
        Cast(field.attname, TextField()) for field in model._meta.concrete_fields if str(field) not in UNREAD
    ]
    return model._default_manager.order_by("pk").values_list(*columns).iterator(chunk_size=100)
