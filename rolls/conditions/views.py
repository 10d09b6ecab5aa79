from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.play.responses import at_table
from rolls.play.visit import Visit

from . import services


@at_table("POST")
def condition(request: HttpRequest, visit: Visit, character_id: str, name: str) -> HttpResponse:
    character, known = controlled_character(visit.member, character_id), visit.ruleset.conditions.get(name)
    if known is None:
        raise Http404
    if not (visit.member.is_gm or known.is_chosen):
        raise PermissionDenied("Only the GM can change that condition.")
    services.set_condition(visit=visit, character=character, name=name, on="off" not in request.POST)
    return done()
