from django.contrib.staticfiles.storage import staticfiles_storage
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import for_members
from campaigns.http import toast
from campaigns.models import Member
from rolls.models import Entry

from ..cards import with_card_data
from ..visibility import Viewer, addressed, update_sight
from .events import entry_event, event
from .hub import STREAMS_PER_MEMBER, TooManyStreams, hub
from .stream import Stream

MAX_CATCH_UP = 60

# Keys of the WSGI environ. The gateway notes when the request arrived, and holds the stream left for it.
ARRIVED = "tableside.arrived"
STREAM = "tableside.stream"


@require_GET
@for_members
def stream(request: HttpRequest, member: Member) -> HttpResponse:
    drawn_as = request.GET.get("gm")
    is_outdated = drawn_as is not None and request.GET.get("scripts", "") != scripts_version()
    if is_outdated or drawn_as == ("0" if member.is_gm else "1"):
        return _events(event("reload"))
    return open_stream(request, Viewer.of(member))


def scripts_version() -> str:
    """Return a digest of the static files, so that a page left open across an upgrade reloads."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def open_stream(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What an authorised viewer has missed since the entry `?after=`; the gateway sends what follows.

    With no gateway, as under the test client or `runserver`, the response ends after the catch-up.
    """
    after = _number_of(request.GET.get("after", ""), viewer)
    if after is None:
        return _events(event("reset"))
    through = None
    if ARRIVED in request.META:
        request.META[STREAM] = line = Stream(viewer)
        try:
            through = hub.join(line, after=after, asked=request.META[ARRIVED])
        except TooManyStreams:
            return toast(f"You have {STREAMS_PER_MEMBER} pages open already. Close one.", 429)
        if through is None:
            return _last_events(request, b"")
    entries = [entry for entry in _missed(viewer, after) if through is None or entry.number <= through]
    if len(entries) > MAX_CATCH_UP:
        return _last_events(request, event("reset"))
    events = (
        entry_event(entry, seen, viewer.ruleset) for entry in entries if (seen := update_sight(viewer, entry))
    )
    return _events(b"".join(events) + event("ready"))


def stream_cursor(viewer: Viewer) -> str:
    """Where a page's stream begins. Read it before the page, so that nothing falls between the two."""
    return addressed(viewer).order_by("-number").values_list("pk", flat=True).first() or ""


def _number_of(cursor: str, viewer: Viewer) -> int | None:
    return addressed(viewer).filter(pk=cursor).values_list("number", flat=True).first() if cursor else 0


def _missed(viewer: Viewer, after: int) -> QuerySet[Entry]:
    missed = addressed(viewer).filter(number__gt=after)
    return with_card_data(missed).order_by("number")[: MAX_CATCH_UP + 1]


def _last_events(request: HttpRequest, events: bytes) -> HttpResponse:
    if line := request.META.pop(STREAM, None):
        hub.leave(line)
    return _events(events)


def _events(events: bytes) -> HttpResponse:
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(events, "text/event-stream", headers=headers)
