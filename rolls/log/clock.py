"""Times that keep rows in the order they were made, even when the server's clock is set back."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Manager
from django.utils import timezone


def now_or_after(latest: datetime | None) -> datetime:
    now = timezone.now()
    return max(now, latest + timedelta(microseconds=1)) if latest else now


def now_after(rows: Manager[Any]) -> datetime:
    """Return a `created` time for the next of these rows. Call inside `writing`."""
    return now_or_after(rows.order_by("-created").values_list("created", flat=True).first())
