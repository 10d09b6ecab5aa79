"""Setting a challenge up, and reading its story."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.support.form_keys import posted_key
from campaigns.support.http import done
from campaigns.support.pasted import published
from rolls.play.access import known_challenge
from rolls.play.responses import at_table, form_data, fragment, submitted
from rolls.play.visit import Visit

from . import services
from .dialog import challenge_dialog
from .draft import setup_of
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
    start = setup_of(earlier, allowed_now=earlier.approaches(visit) if as_copy else None) if earlier else None
    form = ChallengeForm(form_data(request), visit, start)
    form.edits = edited is not None
    if submitted(request, form):
        if "draft" in request.POST:
            # The browser resends the same form to that address.
            return redirect("keep_challenge", visit.campaign.pk, preserve_request=True)
        # A new challenge takes the form's key as its id, so a repeat makes no second one.
        challenge_id = edited.pk if edited else posted_key(request)
        services.save_challenge(visit=visit, setup=form.setup(), challenge_id=challenge_id)
        return done()
    return challenge_dialog(request, form, "Save" if edited else "Start now", may_keep=not edited)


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
