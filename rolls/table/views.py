"""The table page, and the parts of it that are fetched again as play goes on."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rolls.log.cards import cards_for
from rolls.log.entries import page
from rolls.log.live import stream_cursor
from rolls.log.visibility import visible
from rolls.play.responses import at_table, fragment
from rolls.play.scene import Scene

from .board import Board


@never_cache
@at_table("GET")
def table(request: HttpRequest, scene: Scene) -> HttpResponse:
    # The log is read first: the stream resumes from it, and the board is then at least as new.
    log_context = _log(scene, None)
    return fragment(
        request, scene, "rolls/table/page.html", board=Board(scene, request.GET.get("as")), **log_context
    )


@at_table("GET")
def board(request: HttpRequest, scene: Scene) -> HttpResponse:
    board = Board(scene, request.GET.get("as"))
    return fragment(
        request, scene, "rolls/table/_refresh.html", board=board, with_skills="skills" in request.GET
    )


@at_table("GET")
def log(request: HttpRequest, scene: Scene) -> HttpResponse:
    context = _log(scene, request.GET.get("before"))
    response = fragment(request, scene, "rolls/log/_page.html", **context)
    response["Stream-Cursor"] = context["cursor"]
    return response


def _log(scene: Scene, before: str | None) -> dict[str, Any]:
    cursor = stream_cursor(scene.viewer)
    found = page(visible(scene.viewer), before=before)
    return {"cards": cards_for(scene.viewer, found.entries), "has_more": found.has_more, "cursor": cursor}
