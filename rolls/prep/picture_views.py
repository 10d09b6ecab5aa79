"""Choosing and removing a scene's picture, on the scene's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.access import for_gm
from campaigns.models import Member
from campaigns.support.http import done
from campaigns.support.problems import BadFile
from campaigns.support.refusal import Refusal
from campaigns.support.workload import one_at_a_time, slow, takes_uploads
from campaigns.support.writing import writing
from rolls.pictures import services
from rolls.pictures.encoding import reencode
from rolls.play.responses import at_table
from rolls.play.visit import Visit

from .access import scene_of

_CHANGED = "The picture changed while this page was open. Look at it, and try again."


@slow
@takes_uploads
@one_at_a_time
@for_gm
@require_POST
def choose(request: HttpRequest, member: Member, scene_id: str) -> HttpResponse:
    """Store an upload in place of the picture that the page showed. Decoding holds no lock."""
    campaign = member.campaign
    scene = scene_of(campaign, scene_id)
    try:
        if not (upload := request.FILES.get("file")):
            raise Refusal("Choose a picture.")
        jpeg = reencode(upload)
        with writing(campaign):
            scene = scene_of(campaign, scene_id)
            # The same picture again is no change, and stays on the cards that show it.
            if not campaign.pictures.filter(pk=scene.picture_id, jpeg=jpeg).exists():
                if request.POST.get("shown", "") != (scene.picture_id or ""):
                    raise Refusal(_CHANGED)
                services.set_picture(scene=scene, jpeg=jpeg)
    except (BadFile, Refusal) as refusal:
        context = {"member": member, "scene": scene, "problem": str(refusal)}
        return render(request, "rolls/prep/_picture.html", context, status=422)
    return done()


@at_table("POST", gm=True)
def remove(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    scene = scene_of(visit.campaign, scene_id)
    if scene.picture_id not in (None, request.POST.get("shown")):
        return done(_CHANGED)
    services.delete_picture(scene=scene)
    return done()
