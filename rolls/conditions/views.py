from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .forms import ConditionForm
from .panel import ConditionTiles
from .turns import follow_marker


@at_table("POST")
def condition(request: HttpRequest, visit: Visit, character_id: str, name: str) -> HttpResponse:
    character, known = controlled_character(visit.member, character_id), visit.ruleset.conditions.get(name)
    if known is None:
        raise Http404
    if not (visit.member.is_gm or known.is_chosen):
        raise PermissionDenied("Only the GM can change that condition.")
    services.set_condition(visit=visit, character=character, name=name, on="off" not in request.POST)
    follow_marker(visit)
    return done()


@at_table("GET", gm=True)
def conditions(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    title, tiles = f"{character.name}’s conditions", ConditionTiles(visit, character, is_whole=True)
    return fragment(request, visit, "rolls/conditions/_dialog.html", title=title, conditions=tiles)


@at_table("GET", "POST", gm=True)
def add_condition(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    form = ConditionForm(form_data(request), visit, controlled_character(visit.member, character_id))
    form.initial["words"] = request.GET.get("words", "")
    if submitted(request, form):
        services.give_condition(tap(request, visit), characters=form.characters, condition=form.condition)
        follow_marker(visit)
        return done()
    return dialog(request, form, "Add a condition", "Add the condition")


@at_table("POST", gm=True)
def clear_condition(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character, name = controlled_character(visit.member, character_id), request.POST.get("name", "")
    services.clear_condition(visit=visit, character=character, name=name, secret="secret" in request.POST)
    return done()
