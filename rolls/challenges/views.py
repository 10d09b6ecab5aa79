"""Setting a challenge up, and reading its story."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.support.form_keys import posted_key
from campaigns.support.http import done
from campaigns.support.pasted import published
from rolls.play.access import known_challenge
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted
from rolls.play.visit import Visit

from . import services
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
    form = ChallengeForm(form_data(request), visit, earlier, as_copy=as_copy)
    form.edits = edited is not None
    if submitted(request, form):
        if "draft" in request.POST:
            # The browser sends the same form there.
            return redirect("keep_challenge", visit.campaign.pk, preserve_request=True)
        # A new challenge takes the form's key as its id, so a repeat makes no second one.
        send(form, edited.pk if edited else posted_key(request))
        return done()
    return show(request, form, "Save" if edited else "Start now", may_keep=not edited)


def send(form: ChallengeForm, challenge_id: str) -> None:
    challenge = form.challenge()
    challenge.pk = challenge_id
    services.save_challenge(
        visit=form.visit,
        challenge=challenge,
        approaches=form.approaches(),
        characters=form.picked_by_name("who"),
    )


def show(request: HttpRequest, form: ChallengeForm, submit: str, *, may_keep: bool = False) -> HttpResponse:
    """Draw the form, or the chance that it has asked for."""
    if "preview" in request.GET:
        return fragment(request, form.visit, "rolls/challenges/_form.html#odds", prospects=form.prospects())
    return dialog(request, form, "Skill challenge", submit, "rolls/challenges/_form.html", may_keep=may_keep)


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
        title=published(state.challenge.name),
        challenge=state.challenge,
        tracks=Tracks(visit.viewer, state, visit.campaign.house_rules),
        story=story_of(visit.viewer, state),
    )
