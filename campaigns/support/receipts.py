"""Tell a page whether a request whose reply was lost has worked, and answer a retry as the first try was.

static/js/retries.js is the page's half. A receipt says only what its member was sent already, so it can prove
a move that is secret, or that leaves nothing in the log.
"""

import json
from collections.abc import Callable, Collection
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from campaigns.models import Member, Receipt

from .form_keys import KEY

TAP_HEADER = "Tap-Id"
KEPT_FOR = timedelta(days=1)

Events = dict[str, dict[str, str]]


def replies_to(member: Member, tap_ids: Collection[str]) -> dict[str, Events]:
    """Return the reply to each of the member's own taps that has worked."""
    receipts = Receipt.objects.filter(member=member, tap_id__in=list(filter(KEY.fullmatch, tap_ids)))
    return dict(receipts.values_list("tap_id", "events"))


def answer_once(
    request: HttpRequest, member: Member, view: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """Run the view, unless this very request has worked before: then give the same reply again."""
    tap_id = request.headers.get(TAP_HEADER, "")
    if request.method != "POST" or not KEY.fullmatch(tap_id):
        return view()
    for events in Receipt.objects.filter(member=member.pk, tap_id=tap_id).values_list("events", flat=True):
        return HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})
    response = view()
    if response.status_code == 204 and "HX-Trigger" in response:
        _store(Receipt(member=member, tap_id=tap_id, events=_events(response["HX-Trigger"])))
    return response


def _events(header: str) -> Events:
    """Read an `HX-Trigger` header, which is JSON or the name of an event."""
    return json.loads(header) if header.startswith("{") else {header: {}}


def _store(receipt: Receipt) -> None:
    # Ids are random, so one tap in sixteen clears the old receipts away, and the others are spared the query.
    if receipt.tap_id.startswith("0"):
        Receipt.objects.filter(member=receipt.member, created__lt=timezone.now() - KEPT_FOR).delete()
    # A view that doesn't hold its campaign may be running beside its own retry.
    Receipt.objects.bulk_create([receipt], ignore_conflicts=True)
