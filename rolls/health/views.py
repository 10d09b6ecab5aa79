"""The views for typed damage and healing, death saves, and the GM's marks."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.models import Entry, Kind
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .death_saves import roll_death_save
from .forms import HealthForm


@at_table("GET", "POST")
def change_health(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    if "fully" in request.POST:
        services.heal(tap(request, visit), character=character, healing=None)
        return done()
    if character.is_dead and request.method == "GET":
        return fragment(request, visit, "rolls/health/_dead.html", title=character.name, character=character)
    form = HealthForm(form_data(request), visit, character)
    if not submitted(request, form):
        title, template = f"{character.name}’s health", "rolls/health/_form.html"
        return dialog(request, form, title, "Damage", template, character=character)
    sent, amount = tap(request, visit), form.value("amount")
    if "heal" in request.POST:
        services.heal(sent, character=character, healing=amount)
    elif "temporary" in request.POST:
        services.give_temporary_health(sent, character=character, amount=amount)
    else:
        services.hurt(
            sent, character=character, damage=amount, through_armour=bool(form.value("through_armour"))
        )
    return done()


@at_table("POST")
def death_save(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    roll_death_save(tap(request, visit), character=character, saves_seen=request.POST.get("saves_seen", ""))
    return done()


@at_table("POST", gm=True)
def mark_down(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    sent = tap(request, visit)
    if "up" in request.POST:
        services.mark(sent, character=character, state="up")
    else:
        services.mark(sent, character=character, state="dead" if "dead" in request.POST else "down")
    return done()


@at_table("POST")
def take_back_health(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = _change_of_health(visit, entry_id)
    if not (visit.member.is_gm or entry.author_id == visit.member.pk):
        raise PermissionDenied("Only the GM can take that back.")
    services.take_back(visit=visit, entry=entry)
    return done()


@at_table("POST", gm=True)
def put_back_health(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    services.put_back(visit=visit, entry=_change_of_health(visit, entry_id))
    return done()


def _change_of_health(visit: Visit, entry_id: str) -> Entry:
    entry = known_entry(visit.viewer, entry_id)
    if entry.kind != Kind.HEALTH:
        raise Http404
    return entry
