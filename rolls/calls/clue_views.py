"""Sharing a clue, and ending the wait for a failure's text."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import controls
from campaigns.support.http import done
from rolls.log.visibility import addressed
from rolls.models import CLUE_KINDS, Entry, Kind
from rolls.play.access import known_entry
from rolls.play.responses import at_table
from rolls.play.visit import Visit

from . import clues


@at_table("POST")
def share(request: HttpRequest, visit: Visit, clue_id: str) -> HttpResponse:
    clues.share(_known_clue(visit, clue_id), visit.member)
    return done()


@at_table("POST")
def take_back(request: HttpRequest, visit: Visit, clue_id: str) -> HttpResponse:
    clue = _known_clue(visit, clue_id)
    if clue.kind == Kind.SHARED_CLUE and not (visit.member.is_gm or clue.author_id == visit.member.pk):
        raise PermissionDenied("Only whoever shared a clue, or the GM, can take it back.")
    clues.take_back_share(clue)
    return done()


@at_table("POST", gm=True)
def show_held(request: HttpRequest, visit: Visit, clue_id: str) -> HttpResponse:
    clues.stop_waiting(_known_clue(visit, clue_id))
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.hero_points)
def decline_hero(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    roll = known_entry(visit.viewer, entry_id)
    if not (roll.character and controls(visit.member, roll.character)):
        raise PermissionDenied("That is not your roll.")
    clues.decline_hero_point(roll)
    return done()


def _known_clue(visit: Visit, clue_id: str) -> Entry:
    """Find a clue that the viewer sees. One that is now erased counts, so that a second tap is no error."""
    clue = get_object_or_404(addressed(visit.viewer), pk=clue_id)
    if clue.kind not in (*CLUE_KINDS, Kind.HELD_CLUE, Kind.ERASED):
        raise Http404
    return clue
