from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from campaigns.access import for_members
from campaigns.models import Campaign, Member
from rolls.log.visibility import Viewer

from .serving import send_picture, visible_picture


@require_GET
@for_members
def picture(request: HttpRequest, member: Member, picture_id: str) -> HttpResponse:
    return send_picture(request, Viewer.of(member), picture_id)


@require_GET
def on_screen(request: HttpRequest, token: str, picture_id: str) -> HttpResponse:
    return send_picture(request, Viewer.public(get_object_or_404(Campaign, screen_token=token)), picture_id)


@require_GET
@for_members
def enlarge(request: HttpRequest, member: Member, picture_id: str) -> HttpResponse:
    shown = visible_picture(Viewer.of(member), picture_id)
    return render(request, "rolls/pictures/_enlarged.html", {"picture": shown})
