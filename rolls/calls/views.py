from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import controlled_character, controls
from campaigns.support.http import done
from rolls.checks.views import on_given_terms
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.taps import Tap
from rolls.play.visit import Visit

from . import answers, services
from .forms import CallForm
from .kinds import kind_of, kinds_in
from .loading import known_call
from .opposed import reveal_outcome


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, visit: Visit, mode: str) -> HttpResponse:
    kind = kinds_in(visit.ruleset).get(mode)
    if kind is None:
        raise Http404
    form = kind.form(form_data(request), visit, mode, kind.state, request.GET)
    if submitted(request, form):
        return done(send(tap(request, visit), form))
    return show(request, form, "Send", lambda mode: reverse("new_call", args=[visit.campaign.pk, mode]))


def send(sent: Tap, form: CallForm) -> str | None:
    return services.make_call(
        sent, call=form.call(), picked=form.picked(), alternatives=form.alternatives(), times=form.times
    )


def show(request: HttpRequest, form: CallForm, submit: str, address: Callable[[str], str]) -> HttpResponse:
    """Draw the form, or the chances that it has asked for. `address` finds the form of another kind."""
    kind = kind_of(form.mode)
    preview = kind.preview(form)
    if "preview" in request.GET:
        return fragment(request, form.visit, "rolls/calls/_form.html#preview", preview=preview)
    tabs = [(mode, each, address(mode)) for mode, each in kinds_in(form.visit.ruleset).items()]
    context = {"intro": kind.intro, "tabs": tabs, "preview": preview}
    return dialog(request, form, kind.title, submit, "rolls/calls/_form.html", **context)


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
