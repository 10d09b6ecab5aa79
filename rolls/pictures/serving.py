"""Sends a picture to a viewer who may see it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from rolls.log.visibility import Viewer, readable
from rolls.models import Picture


def visible_picture(viewer: Viewer, picture_id: str) -> Picture:
    """Find a picture of a GM's campaign, or one that is on a card which the viewer can read now."""
    if not (viewer.is_gm or readable(viewer).filter(picture=picture_id).exists()):
        raise Http404
    return get_object_or_404(Picture, campaign=viewer.campaign_id, pk=picture_id)


def send_picture(request: HttpRequest, viewer: Viewer, picture_id: str) -> HttpResponse:
    """Respond with the picture. A browser may keep it, but must ask again each time that it shows it."""
    picture = visible_picture(viewer, picture_id)
    tag = f'"{picture.pk}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        whole = get_object_or_404(Picture.objects.defer(None), pk=picture.pk)
        response = HttpResponse(whole.jpeg, "image/jpeg")
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
