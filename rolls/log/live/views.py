import math

from django.contrib.staticfiles.storage import staticfiles_storage
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.support.http import toast
from rolls.models import Entry

from ..cards import with_card_data
from ..visibility import Viewer, addressed, update_sight
from .events import entry_event, event
from .hub import STREAMS_PER_MEMBER, TooManyStreams, hub
from .open_board import OpenBoard
from .stream import Stream
from .topics import SHEET
from .updates import Updates

MAX_CATCH_UP = 60

# Keys of the WSGI environ. The gateway notes when the request arrived, and holds the stream left for it.
ARRIVED = "tableside.arrived"
STREAM = "tableside.stream"


def reload_page() -> HttpResponse:
    return _events(event("reload"))


def scripts_version() -> str:
    """Return a digest of the static files, so that a page left open across an upgrade reloads."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def open_stream(
    request: HttpRequest, viewer: Viewer, open_board: OpenBoard | None = None, *, with_log: bool = True
) -> HttpResponse:
    """Send what an authorised viewer has missed since the entry `?after=`; the gateway sends the rest.

    A page that asks to `poll` gets the catch-up alone, as does any under the test client or `runserver`.
    """
    after = _number_of(request.GET.get("after", ""), viewer) if with_log else math.inf
    if after is None:
        return _events(event("reset"))
    through = None
    if ARRIVED in request.META and "poll" not in request.GET:
        request.META[STREAM] = stream = Stream(viewer, open_board)
        try:
            through = hub.join(stream, after=after, asked=request.META[ARRIVED])
        except TooManyStreams:
            return toast(f"You have {STREAMS_PER_MEMBER} pages open already. Close one.", 429)
        if through is None:
            return _last_events(request, b"")
    due = _missed(viewer, after) if with_log else ()
    entries = [entry for entry in due if through is None or entry.number <= through]
    if len(entries) > MAX_CATCH_UP:
        return _last_events(request, event("reset"))
    events = (entry_event(entry, seen, viewer) for entry in entries if (seen := update_sight(viewer, entry)))
    missed = b"".join(events) + (_whole_board(viewer, open_board) if open_board else b"")
    if STREAM in request.META:
        hub.start_updates(request.META[STREAM])
    return _events(missed + event("ready"))


def _whole_board(viewer: Viewer, open_board: OpenBoard) -> bytes:
    """Read the board only now that the stream is seated, so that no change falls between the two."""
    rendered = Updates.render_boards(viewer.campaign_id, [(open_board, [SHEET])])
    return b"".join(open_board.replace(sections) for _, sections in rendered)


def stream_cursor(viewer: Viewer) -> str:
    """Where a page's stream begins. Read it before the page, so that nothing falls between the two."""
    return addressed(viewer).order_by("-number").values_list("pk", flat=True).first() or ""


def _number_of(cursor: str, viewer: Viewer) -> int | None:
    return addressed(viewer).filter(pk=cursor).values_list("number", flat=True).first() if cursor else 0


def _missed(viewer: Viewer, after: float) -> QuerySet[Entry]:
    missed = addressed(viewer).filter(number__gt=after)
    return with_card_data(missed).order_by("number")[: MAX_CATCH_UP + 1]


def _last_events(request: HttpRequest, events: bytes) -> HttpResponse:
    if stream := request.META.pop(STREAM, None):
        hub.leave(stream)
    return _events(events)


def _events(events: bytes) -> HttpResponse:
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(events, "text/event-stream", headers=headers)
