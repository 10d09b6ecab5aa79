"""One character's check: their own, a called one, or an attempt at a challenge."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.http import done
from campaigns.models import Character

from ..access import known_call, known_challenge
from ..forms.checks import CheckForm
from ..odds import Odds, odds
from ..rules.values import Refused
from ..scene import Scene
from ..services import checks
from ..state.calls import call_state
from ..state.challenges import challenge_state
from ..terms import Choices, Terms
from .responses import at_table, dialog, fragment, posted, submitted, tap


@at_table("GET", "POST")
def roll(request: HttpRequest, scene: Scene, character_id: str, subject_id: str) -> HttpResponse:
    character, subject = controlled_character(scene.member, character_id), scene.subject(subject_id)
    if subject is None or getattr(subject, "retired", False):
        raise Http404
    form = CheckForm(posted(request), scene, character, subject, None)
    if submitted(request, form):
        checks.roll_check(
            tap(request, scene), character=character, terms=form.terms(), choices=form.choices()
        )
        return done()
    return _show(request, form)


@at_table("GET", "POST")
def answer(request: HttpRequest, scene: Scene, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(scene.viewer, call_id), controlled_character(scene.member, character_id)
    return _on_given_terms(
        request,
        scene,
        character,
        lambda: call_state(call.pk).terms(scene, character),
        lambda choices: checks.answer_call(
            tap(request, scene), call_id=call.pk, character=character, choices=choices
        ),
    )


@at_table("GET", "POST")
def attempt(
    request: HttpRequest, scene: Scene, challenge_id: str, character_id: str, skill_id: str
) -> HttpResponse:
    challenge = known_challenge(scene.viewer, challenge_id)
    character = controlled_character(scene.member, character_id)
    return _on_given_terms(
        request,
        scene,
        character,
        lambda: challenge_state(challenge.pk).terms(scene, character, skill_id),
        lambda choices: checks.attempt_challenge(
            tap(request, scene),
            challenge_id=challenge.pk,
            skill_id=skill_id,
            character=character,
            choices=choices,
        ),
    )


def _on_given_terms(
    request: HttpRequest,
    scene: Scene,
    character: Character,
    read_terms: Callable[[], Terms],
    make: Callable[[Choices], None],
) -> HttpResponse:
    try:
        terms = read_terms()
    except Refused:
        # The retry of a tap that worked finds the call answered, which is no error.
        if request.method == "POST" and tap(request, scene).is_repeat():
            return done()
        raise
    form = CheckForm(posted(request), scene, character, terms.subject, terms)
    if submitted(request, form):
        make(form.choices())
        return done()
    return _show(request, form)


def _show(request: HttpRequest, form: CheckForm) -> HttpResponse:
    scene, character = form.scene, form.character
    if form.errors:
        chances = Odds(refusal=next(iter(form.errors.values())).as_text().lstrip("* "))
    else:
        chances = odds(scene, character, form.terms(), form.choices())
    if "preview" in request.GET:
        return fragment(request, scene, "rolls/dialogs/odds.html", odds=chances)
    title = f"{character.name}: {form.subject.name}"
    return dialog(request, form, title, "Roll", "check", odds=chances)
