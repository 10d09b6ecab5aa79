"""The table page, and the parts of it that are fetched again as play goes on."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rolls.log.cards import cards_for
from rolls.log.entries import page
from rolls.log.live import stream_cursor
from rolls.log.visibility import visible
from rolls.play.responses import at_table, fragment
from rolls.play.visit import Visit

from .board import Board


@never_cache
@at_table("GET")
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    # The log is read first: the stream resumes from it, and the board is then at least as new.
    log_context = _log(visit, None)
    return fragment(
        request, visit, "rolls/table/page.html", board=Board(visit, request.GET.get("as")), **log_context
    )


@at_table("GET")
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    board = Board(visit, request.GET.get("as"))
    return fragment(
        request, visit, "rolls/table/_refresh.html", board=board, with_skills="skills" in request.GET
    )


@at_table("GET")
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = _log(visit, request.GET.get("before"))
    response = fragment(request, visit, "rolls/log/_live.html#page", **context)
    response["Stream-Cursor"] = context["cursor"]
    return response


def _log(visit: Visit, before: str | None) -> dict[str, Any]:
    cursor = stream_cursor(visit.viewer)
    found = page(visible(visit.viewer), before=before)
    return {"cards": cards_for(visit.viewer, found.entries), "has_more": found.has_more, "cursor": cursor}
