"""Playing a scene: picking it, posting its text and launching its cues."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.support.http import done
from rolls.play.responses import at_table, fragment
from rolls.play.scene import Preparing
from rolls.play.visit import Visit

from . import services
from .access import cue_of, scene_of
from .prepared import prepared


@at_table("GET", gm=True)
def scenes(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.campaign.scenes.values("pk", "position", "name", "is_current")
    return fragment(request, visit, "rolls/prep/_scenes.html", title="Scenes", scenes=rows)


@at_table("POST", gm=True)
def pick(request: HttpRequest, visit: Visit, scene_id: str | None = None) -> HttpResponse:
    campaign = visit.campaign
    services.pick_scene(campaign=campaign, scene=scene_of(campaign, scene_id) if scene_id else None)
    return HttpResponseClientRedirect(campaign.get_absolute_url()) if "go" in request.POST else done()


@at_table("POST", gm=True)
def read_aloud(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    scene = scene_of(visit.campaign, scene_id)
    return done(services.read_aloud(visit=visit, scene=scene, after=request.POST.get("card", "")))


@at_table("POST", gm=True)
def take_back_text(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    services.take_back_text(scene=scene_of(visit.campaign, scene_id), card_id=request.POST.get("card", ""))
    return done()


@at_table("POST", gm=True)
def launch(request: HttpRequest, visit: Visit, cue_id: str) -> HttpResponse:
    """Launch a cue. The button sends the number of launches so far, so two taps launch the cue once.

    A one-time key would not do that for two GMs' pages.
    """
    cue = cue_of(visit.campaign, cue_id)
    if request.POST.get("launches") != str(cue.launches):
        return done("That has just been launched. Tap again if you want another.")
    notice = prepared(Preparing(visit, cue.scene), cue).launch(visit)
    services.count_launch(cue=cue)
    return done(notice)
