from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.http import done
from rolls.checks.views import on_given_terms
from rolls.play.access import known_call
from rolls.play.responses import at_table, dialog, posted, submitted, tap
from rolls.play.scene import Scene

from . import answers, services
from .answers import answer_call
from .forms import CallForm
from .menu import call_modes
from .state import call_state


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, scene: Scene, mode: str) -> HttpResponse:
    offered = call_modes(scene).get(mode)
    if offered is None:
        raise Http404
    form = CallForm(posted(request), scene, mode)
    if submitted(request, form):
        left_out = services.make_call(
            tap(request, scene),
            call=form.call(),
            actors=form.characters("who"),
            observers=form.observers(),
            times=form.value("things") or 1,
        )
        return done(left_out)
    return dialog(request, form, offered.title, "Send", intro=offered.intro)


@at_table("POST", gm=True)
def repeat(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    return done(services.repeat_call(tap(request, scene), call_id=known_call(scene.viewer, call_id).pk))


@at_table("POST", gm=True)
def cancel(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    services.cancel_call(scene=scene, call_id=known_call(scene.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def reveal(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    services.reveal_outcome(scene=scene, call_id=known_call(scene.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def reset(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    services.reset_obstacle(tap(request, scene), call_id=known_call(scene.viewer, call_id).pk)
    return done()


@at_table("POST", gm=True)
def roll_rest(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    call = known_call(scene.viewer, call_id)
    answers.answer_for_many(tap(request, scene), call_id=call.pk, npcs_only="npcs" in request.POST)
    return done()


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.thresholds)
def let_try(request: HttpRequest, scene: Scene, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(scene.viewer, call_id), controlled_character(scene.member, character_id)
    services.let_try(scene=scene, call_id=call.pk, character=character)
    return done()


@at_table("POST")
def help_out(request: HttpRequest, scene: Scene, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(scene.viewer, call_id), controlled_character(scene.member, character_id)
    services.set_helping(
        scene=scene, call_id=call.pk, character=character, helping="stop" not in request.POST
    )
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.best_leads)
def lead(request: HttpRequest, scene: Scene, call_id: str) -> HttpResponse:
    state = call_state(known_call(scene.viewer, call_id).pk)
    if not any(controls(scene.member, character) for character in (*state.actors, *state.helpers)):
        raise PermissionDenied("Only those working on it can change who leads.")
    services.hand_over_lead(scene=scene, call_id=call_id)
    return done()


@at_table("POST", needs=lambda ruleset: ruleset.strength)
def heave(request: HttpRequest, scene: Scene, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(scene.viewer, call_id), controlled_character(scene.member, character_id)
    services.heave(tap(request, scene), call_id=call.pk, character=character)
    return done()


@at_table("GET", "POST")
def answer(request: HttpRequest, scene: Scene, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(scene.viewer, call_id), controlled_character(scene.member, character_id)
    return on_given_terms(
        request,
        scene,
        character,
        lambda: call_state(call.pk).terms(scene, character),
        lambda choices: answer_call(
            tap(request, scene), call_id=call.pk, character=character, choices=choices
        ),
    )
