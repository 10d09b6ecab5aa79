"""The table page, and the stream and log that keep it up to date."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from campaigns.support.http import user_of
from campaigns.support.receipts import replies_to
from rolls.log.cards import cards_for
from rolls.log.entries import page
from rolls.log.live.open_board import OpenBoard
from rolls.log.live.views import open_stream, reload_page, scripts_version, stream_cursor
from rolls.log.visibility import at_the_table
from rolls.play.responses import at_table, fragment
from rolls.play.visit import Visit

from .board import Board, BoardOptions
from .pending import Pending
from .rendering import slots


@never_cache
@at_table("GET")
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    # The log is read first: the stream resumes from it, and the board is then at least as new.
    log_context = _log(visit, None)
    board = Board(visit, BoardOptions.of(request), Pending(visit.campaign.pk, [visit.member]))
    return fragment(request, visit, "rolls/table/page.html", board=board, slots=slots(board), **log_context)


@at_table("GET")
def stream(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Open the stream.

    It begins with what the page has missed and, if the query has `as`, the whole board. A page
    that is `away` from the table gets its own small board, and none of the log.
    """
    drawn_as = request.GET.get("gm")
    is_outdated = drawn_as is not None and request.GET.get("scripts", "") != scripts_version()
    if is_outdated or drawn_as == ("0" if visit.member.is_gm else "1"):
        return reload_page()
    options = BoardOptions.of(request)
    has_board = "as" in request.GET or options.away
    open_board = OpenBoard(visit.member.pk, user_of(request).pk, options) if has_board else None
    return open_stream(request, visit.viewer, open_board, with_log=not options.away)


@at_table("GET")
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = _log(visit, request.GET.get("before"))
    response = fragment(request, visit, "rolls/log/_live.html#page", **context)
    response["Stream-Cursor"] = context["cursor"]
    return response


@never_cache
@at_table("GET")
def receipts(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Say which of the member's unanswered taps have worked, and what their replies were."""
    return JsonResponse(replies_to(visit.member, request.GET.getlist("tap")))


def _log(visit: Visit, before: str | None) -> dict[str, Any]:
    cursor = stream_cursor(visit.viewer)
    found = page(at_the_table(visit.viewer), before=before)
    return {"cards": cards_for(visit.viewer, found.entries), "has_more": found.has_more, "cursor": cursor}
