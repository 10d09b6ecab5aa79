from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.support.http import done
from rolls.models import Kind
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .forms import GrantForm, SpendForm


@at_table("GET", "POST", gm=True)
def grant(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = GrantForm(form_data(request), visit)
    if submitted(request, form):
        services.grant(
            tap(request, visit),
            characters=form.characters,
            levels=form.value("levels"),
            points=form.value("points"),
            every_skill=bool(form.value("every_skill")),
        )
        return done()
    intro = "Each character gets this many, and their player chooses what to raise."
    return dialog(request, form, "Improve the party", "Grant", intro=intro)


@at_table("GET", "POST")
def spend(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    form, title = SpendForm(form_data(request), visit, character), f"Improve {character.name}"
    if not form.fields:
        if request.method == "POST" and tap(request, visit).is_repeat():
            return done()
        return fragment(request, visit, "rolls/growth/_nothing_left.html", title=title, character=character)
    if submitted(request, form):
        sent = tap(request, visit)
        services.spend(sent, character=character, skills=form.skills, attributes=form.attributes)
        return done()
    intro = "Each pick goes up by 1. Whatever you don’t spend keeps for later."
    return dialog(request, form, title, "Raise", intro=intro)


@at_table("POST")
def take_back(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry, member = known_entry(visit.viewer, entry_id), visit.member
    if entry.kind != Kind.GROWTH:
        raise Http404
    is_own = entry.author_id == member.pk and entry.character and controls(member, entry.character)
    if not (member.is_gm or is_own):
        raise PermissionDenied("Only the GM can take that back.")
    services.take_back(visit=visit, entry=entry)
    return done()
