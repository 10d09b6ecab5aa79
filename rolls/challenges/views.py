"""Setting a challenge up, and reading its story."""

from django.http import HttpRequest, HttpResponse

from campaigns.http import done
from rolls.models import Challenge
from rolls.play.access import known_challenge
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import services
from .chances import Prospects, prospects
from .forms import ChallengeForm
from .panel import Tracks
from .state import known_state
from .story import story_of


@at_table("GET", "POST", gm=True)
def edit(
    request: HttpRequest, visit: Visit, challenge_id: str | None = None, *, as_copy: bool = False
) -> HttpResponse:
    earlier = known_state(visit.viewer, challenge_id) if challenge_id else None
    edited = earlier.challenge if earlier and not as_copy else None
    form = ChallengeForm(form_data(request), visit, earlier)
    form.edits = edited is not None
    if submitted(request, form):
        challenge = form.challenge()
        # A new challenge takes the form's key as its id, so a repeat makes no second one.
        challenge.pk = edited.pk if edited else tap(request, visit).key
        services.save_challenge(
            visit=visit,
            challenge=challenge,
            approaches=form.approaches(),
            characters=form.picked_by_name("who"),
            start="draft" not in request.POST,
        )
        return done()
    if "preview" in request.GET:
        return fragment(request, visit, "rolls/challenges/_form.html#odds", prospects=_prospects(form))
    unstarted = edited is None or edited.state == Challenge.State.DRAFT
    submit = "Start now" if unstarted else "Save"
    return dialog(
        request, form, "Skill challenge", submit, "rolls/challenges/_form.html", unstarted=unstarted
    )


def _prospects(form: ChallengeForm) -> Prospects | None:
    if form.errors.keys() - {"name", *services.TEXTS}:
        return None
    return prospects(form.visit, form.challenge(), form.approaches(), form.characters("who"))


@at_table("POST", gm=True)
def start(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    services.start_challenge(visit=visit, challenge=known_challenge(visit.viewer, challenge_id))
    return done()


@at_table("POST", gm=True)
def close(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    services.close_challenge(visit=visit, challenge=known_challenge(visit.viewer, challenge_id))
    return done()


@at_table("GET")
def story(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    state = known_state(visit.viewer, challenge_id)
    return fragment(
        request,
        visit,
        "rolls/challenges/_story.html",
        title=state.challenge.name,
        challenge=state.challenge,
        tracks=Tracks(visit.viewer, state, visit.campaign.house_rules),
        story=story_of(visit.viewer, state),
    )
