from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.checks.views import on_given_terms
from rolls.models import Challenge
from rolls.play.access import known_challenge
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .chances import win_chances
from .forms import ChallengeForm
from .panel import attempts_open_to
from .services import attempt_challenge
from .state import challenge_states


@at_table("GET", "POST", gm=True)
def edit(request: HttpRequest, visit: Visit, challenge_id: str | None = None) -> HttpResponse:
    earlier = known_challenge(visit.viewer, challenge_id) if challenge_id else None
    form = ChallengeForm(form_data(request), visit, earlier)
    if submitted(request, form):
        challenge = form.challenge()
        # A new challenge takes the form's key as its id, so a repeat makes no second one.
        challenge.pk = challenge_id or tap(request, visit).key
        services.save_challenge(
            visit=visit,
            challenge=challenge,
            approaches=form.approaches(),
            characters=form.picked_by_name("who"),
            start="draft" not in request.POST,
        )
        return done()
    if request.GET.get("preview") == "targets":
        return fragment(request, visit, "rolls/challenges/_previews.html#targets", form=form)
    if "preview" in request.GET:
        return fragment(request, visit, "rolls/challenges/_previews.html#odds", chances=_chances(form))
    unstarted = earlier is None or earlier.state == Challenge.State.DRAFT
    submit = "Start now" if unstarted else "Save"
    return dialog(
        request, form, "Skill challenge", submit, "rolls/challenges/_form.html", unstarted=unstarted
    )


def _chances(form: ChallengeForm) -> list:
    if form.errors.keys() - {"name"}:
        return []
    return win_chances(form.visit, form.challenge(), form.approaches(), form.characters("who"))


@at_table("POST", gm=True)
def start(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    services.start_challenge(visit=visit, challenge_id=known_challenge(visit.viewer, challenge_id).pk)
    return done()


@at_table("POST", gm=True)
def close(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    services.close_challenge(visit=visit, challenge_id=known_challenge(visit.viewer, challenge_id).pk)
    return done()


@at_table("GET")
def roll_for(request: HttpRequest, visit: Visit, challenge_id: str, character_id: str) -> HttpResponse:
    [state] = challenge_states([known_challenge(visit.viewer, challenge_id)])
    character = controlled_character(visit.member, character_id)
    return fragment(
        request,
        visit,
        "rolls/challenges/_attempts_dialog.html",
        title=f"{character.name}: {state.challenge.name}",
        attempts=attempts_open_to(visit, state, character),
    )


@at_table("GET", "POST")
def attempt(
    request: HttpRequest, visit: Visit, challenge_id: str, character_id: str, skill_id: str
) -> HttpResponse:
    [state] = challenge_states([known_challenge(visit.viewer, challenge_id)])
    character = controlled_character(visit.member, character_id)
    return on_given_terms(
        request,
        visit,
        character,
        lambda: state.terms(visit, character, skill_id),
        lambda choices: attempt_challenge(
            tap(request, visit), state=state, skill_id=skill_id, character=character, choices=choices
        ),
    )
