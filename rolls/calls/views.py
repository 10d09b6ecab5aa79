from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.support.http import done
from rolls.checks.views import on_given_terms
from rolls.play.responses import at_table, form_data, submitted, tap
from rolls.play.visit import Visit

from . import answers, services
from .dialog import call_dialog
from .forms import CallForm
from .kinds import kinds_in
from .loading import known_call
from .opposed import reveal_outcome


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, visit: Visit, mode: str) -> HttpResponse:
    kinds = kinds_in(visit.ruleset)
    if mode not in kinds:
        raise Http404
    form = CallForm(form_data(request), visit, kinds, mode)
    if submitted(request, form):
        return done(services.make_call(tap(request, visit), setup=form.setup()))
    return call_dialog(request, form, "Send")


@at_table("POST", gm=True)
def repeat(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    return done(services.repeat_call(tap(request, visit), call_id=known_call(visit.viewer, call_id).call.pk))


@at_table("POST", gm=True)
def cancel(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    services.cancel_call(visit=visit, call_id=known_call(visit.viewer, call_id).call.pk)
    return done()


@at_table("POST", gm=True)
def reveal(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    return done(reveal_outcome(visit=visit, call_id=known_call(visit.viewer, call_id).call.pk))


@at_table("POST", gm=True)
def roll_rest(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    call = known_call(visit.viewer, call_id).call
    npcs_only = "npcs" in request.POST
    return done(answers.answer_for_many(tap(request, visit), call_id=call.pk, npcs_only=npcs_only))


@at_table("POST")
def help_out(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id).call, controlled_character(visit.member, character_id)
    services.set_helping(
        visit=visit, call_id=call.pk, character=character, helping="stop" not in request.POST
    )
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.best_leads)
def lead(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    state = known_call(visit.viewer, call_id)
    if not any(controls(visit.member, character) for character in (*state.actors, *state.helpers)):
        raise PermissionDenied("Only those working on it can change who leads.")
    services.hand_over_lead(visit=visit, call_id=call_id)
    return done()


@at_table("GET", "POST")
def answer(
    request: HttpRequest, visit: Visit, call_id: str, character_id: str, subject_id: str | None = None
) -> HttpResponse:
    state, character = known_call(visit.viewer, call_id), controlled_character(visit.member, character_id)
    return on_given_terms(
        request,
        visit,
        character,
        lambda: state.terms(visit, character, subject_id),
        lambda choices: answers.answer_call(
            tap(request, visit), state=state, character=character, choices=choices, subject_id=subject_id
        ),
    )
