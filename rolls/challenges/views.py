from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.checks.views import on_given_terms
from rolls.models import Challenge
from rolls.play.access import known_challenge
from rolls.play.responses import at_table, dialog, fragment, posted, submitted, tap
from rolls.play.scene import Scene

from . import services
from .forms import ChallengeForm
from .panel import attempts_open_to, win_chances
from .services import attempt_challenge
from .state import challenge_state


@at_table("GET", "POST", gm=True)
def edit(request: HttpRequest, scene: Scene, challenge_id: str | None = None) -> HttpResponse:
    earlier = known_challenge(scene.viewer, challenge_id) if challenge_id else None
    form = ChallengeForm(posted(request), scene, earlier)
    if submitted(request, form):
        challenge = form.challenge()
        # A new challenge takes the form's key as its id, so a repeat makes no second one.
        challenge.pk = challenge_id or tap(request, scene).key
        services.save_challenge(
            scene=scene,
            challenge=challenge,
            approaches=form.approaches(),
            characters=form.picked_by_name("who"),
            start="draft" not in request.POST,
        )
        return done()
    if request.GET.get("preview") == "targets":
        return fragment(request, scene, "rolls/challenges/_targets.html", form=form)
    if "preview" in request.GET:
        return fragment(request, scene, "rolls/challenges/_odds.html", chances=_chances(form))
    unstarted = earlier is None or earlier.state == Challenge.State.DRAFT
    submit = "Start now" if unstarted else "Save"
    return dialog(
        request, form, "Skill challenge", submit, "rolls/challenges/_form.html", unstarted=unstarted
    )


def _chances(form: ChallengeForm) -> list:
    if form.errors.keys() - {"name"}:
        return []
    return win_chances(form.scene, form.challenge(), form.approaches(), form.characters("who"))


@at_table("POST", gm=True)
def start(request: HttpRequest, scene: Scene, challenge_id: str) -> HttpResponse:
    services.start_challenge(scene=scene, challenge_id=known_challenge(scene.viewer, challenge_id).pk)
    return done()


@at_table("POST", gm=True)
def close(request: HttpRequest, scene: Scene, challenge_id: str) -> HttpResponse:
    services.close_challenge(scene=scene, challenge_id=known_challenge(scene.viewer, challenge_id).pk)
    return done()


@at_table("GET", gm=True)
def roll_for(request: HttpRequest, scene: Scene, challenge_id: str, character_id: str) -> HttpResponse:
    state = challenge_state(known_challenge(scene.viewer, challenge_id).pk)
    character = controlled_character(scene.member, character_id)
    return fragment(
        request,
        scene,
        "rolls/challenges/_attempts_dialog.html",
        title=f"{character.name}: {state.challenge.name}",
        attempts=attempts_open_to(scene, state, character),
    )


@at_table("GET", "POST")
def attempt(
    request: HttpRequest, scene: Scene, challenge_id: str, character_id: str, skill_id: str
) -> HttpResponse:
    challenge = known_challenge(scene.viewer, challenge_id)
    character = controlled_character(scene.member, character_id)
    return on_given_terms(
        request,
        scene,
        character,
        lambda: challenge_state(challenge.pk).terms(scene, character, skill_id),
        lambda choices: attempt_challenge(
            tap(request, scene),
            challenge_id=challenge.pk,
            skill_id=skill_id,
            character=character,
            choices=choices,
        ),
    )
