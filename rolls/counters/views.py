from django.http import HttpRequest, HttpResponse
from django_htmx.http import trigger_client_event

from campaigns.access import controlled_character, party_of
from campaigns.models.counters import MAX_COUNT
from campaigns.support.http import done
from rolls.party.forms import NumberForm
from rolls.play.forms.fields import number
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .state import plan_rest


@at_table("POST")
def step_counter(request: HttpRequest, visit: Visit, character_id: str, key: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    services.change_counter(tap(request, visit), character=character, key=key, change=_sign(request))
    # The event is not "done", which would close the dialog: another tap may follow.
    return trigger_client_event(HttpResponse(status=204), "counted")


@at_table("GET", "POST")
def change_counter(request: HttpRequest, visit: Visit, character_id: str, key: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    form = NumberForm(form_data(request), visit, number("How much", 1, MAX_COUNT, None))
    if submitted(request, form):
        change = _sign(request) * form.value("number")
        services.change_counter(tap(request, visit), character=character, key=key, change=change)
        return done()
    counter = services.counter_of(character, key)
    title, intro = f"{character.name}: {counter.name}", f"Now {counter.amount}."
    return dialog(request, form, title, "Add", "rolls/counters/_form.html", intro=intro)


def _sign(request: HttpRequest) -> int:
    return -1 if "take" in request.POST else 1


@at_table("GET", "POST", gm=True)
def rest(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        services.take_rest(tap(request, visit), rest="short" if "short" in request.POST else "long")
        return done()
    party = list(party_of(visit.campaign))
    plans = {"short": plan_rest(party, "short"), "long": plan_rest(party, "long")}
    return fragment(request, visit, "rolls/counters/_rest.html", title="Rest the party", plans=plans)
