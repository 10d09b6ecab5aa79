from django.http import HttpRequest, HttpResponse
from django_htmx.http import trigger_client_event

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.conditions.panel import ConditionTiles
from rolls.play.forms.fields import number
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .attendance import set_away
from .forms import NumberForm
from .panel import Pad


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.hero_points)
def hero_points(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    change = -1 if "take" in request.POST else 1
    services.change_hero_points(tap(request, visit), character=character, change=change)
    # The event is not "done", which would close the dialog: another tap may follow.
    return trigger_client_event(HttpResponse(status=204), "counted")


@at_table("GET", "POST", gm=True, needs=lambda ruleset: ruleset.hero_points)
def refill(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = NumberForm(form_data(request), visit, number("Refill to", 1, services.MAX_HERO_POINTS, 3))
    if submitted(request, form):
        services.refill_hero_points(tap(request, visit), to=form.value("number"))
        return done()
    return dialog(request, form, "Refill hero points", "Refill", intro="Anyone who has more keeps them.")


@at_table("GET", "POST", gm=True, needs=lambda ruleset: ruleset.tactics)
def tactics(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = NumberForm(
        form_data(request), visit, number("Modifier", -20, 20, visit.campaign.party_modifier or 1)
    )
    form.edits, form.initial["now"] = True, visit.campaign.party_modifier
    if submitted(request, form):
        services.set_tactics(tap(request, visit), modifier=form.value("number"))
        return done()
    intro = "A flat modifier on every check that the party makes, until you end it."
    return dialog(request, form, "Tactics", "Give it to the party", intro=intro)


@at_table("POST")
def away(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    if character.is_npc or character.retired:
        raise IllegalMove(f"{character.name} is not in the party.")
    set_away(visit.campaign, character, away="here" not in request.POST)
    return done()


@at_table("GET")
def pad(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    parts = {"pad": Pad(visit, character), "conditions": ConditionTiles(visit, character)}
    return fragment(request, visit, "rolls/party/_pad.html", title=character.name, **parts)
