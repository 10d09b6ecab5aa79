from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.http import done
from rolls.checks.views import on_given_terms
from rolls.play.access import known_call
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit

from . import answers, services
from .answers import answer_call
from .forms import CallForm
from .menu import call_modes
from .state import call_state


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, visit: Visit, mode: str) -> HttpResponse:
    offered = call_modes(visit).get(mode)
    if offered is None:
        raise Http404
    form = CallForm(form_data(request), visit, mode)
    if submitted(request, form):
        left_out = services.make_call(
            tap(request, visit),
            call=form.call(),
            actors=form.characters("who"),
            observers=form.observers(),
            times=form.value("things") or 1,
        )
        return done(left_out)
    return dialog(request, form, offered.title, "Send", intro=offered.intro)


@at_table("POST", gm=True)
def repeat(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    return done(services.repeat_call(tap(request, visit), call_id=known_call(visit.viewer, call_id).pk))


@at_table("POST", gm=True)
def cancel(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    services.cancel_call(visit=visit, call_id=known_call(visit.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def reveal(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    services.reveal_outcome(visit=visit, call_id=known_call(visit.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def reset(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    services.reset_obstacle(tap(request, visit), call_id=known_call(visit.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def roll_rest(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    call = known_call(visit.viewer, call_id)
    answers.answer_for_many(tap(request, visit), call_id=call.pk, npcs_only="npcs" in request.POST)
    return done()


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.thresholds)
def let_try(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id), controlled_character(visit.member, character_id)
    services.let_try(visit=visit, call_id=call.pk, character=character)
    return done()


@at_table("POST")
def help_out(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id), controlled_character(visit.member, character_id)
    services.set_helping(
        visit=visit, call_id=call.pk, character=character, helping="stop" not in request.POST
    )
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.best_leads)
def lead(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    state = call_state(known_call(visit.viewer, call_id).pk)
    if not any(controls(visit.member, character) for character in (*state.actors, *state.helpers)):
        raise PermissionDenied("Only those working on it can change who leads.")
    services.hand_over_lead(visit=visit, call_id=call_id)
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.strength)
def roll_strength(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id), controlled_character(visit.member, character_id)
    services.roll_strength(tap(request, visit), call_id=call.pk, character=character)
    return done()


@at_table("GET", "POST")
def answer(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id), controlled_character(visit.member, character_id)
    return on_given_terms(
        request,
        visit,
        character,
        lambda: call_state(call.pk).terms(visit, character),
        lambda choices: answer_call(
            tap(request, visit), call_id=call.pk, character=character, choices=choices
        ),
    )
