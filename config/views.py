from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaigns.access import for_owner
from campaigns.models import Campaign
from campaigns.seats.services import seats_of
from campaigns.support import sharing
from campaigns.support.http import user_of
from rolls.log.live.broadcast import nudge

from .storage import backups, daily

# Longer than any link, and short enough for a QR code.
LONGEST_PATH = 200
DOWNLOAD_BLOCK_BYTES = 256 * 1024


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", "text/plain")


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "name": "Tableside",
        "start_url": "/",
        # An iPhone gives a standalone app its own cookies, which would cost a player their seat.
        # Since iOS 26 only the player can prevent that: see docs/playing.md.
        "display": "minimal-ui",
        "theme_color": "#2a1d15",
        "background_color": "#2a1d15",
        "icons": [
            {"src": static("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": static("img/icon.png"), "sizes": "192x192", "type": "image/png", "purpose": "maskable"},
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_GET
@for_owner
def download_backup(request: HttpRequest) -> HttpResponseBase:
    """Send the daily backup that `file` names, or else the newest."""
    wanted = request.GET.get("file")
    for backup in daily.kept():
        if wanted in (None, backup.path.name):
            # It is named like a backup made by hand, which the server never removes.
            name = f"tableside-{timezone.localtime(backup.written):{backups.TIME_IN_NAMES}}.zip"
            with suppress(FileNotFoundError):
                response = FileResponse(backup.path.open("rb"), as_attachment=True, filename=name)
                response.block_size = DOWNLOAD_BLOCK_BYTES
                return response
    if wanted is None:
        messages.info(request, "There is no backup to download yet.")
    else:
        messages.info(request, "The server no longer keeps that backup. Pick another under Backups.")
    return redirect("home")


@require_POST
@login_required
def pick_address(request: HttpRequest) -> HttpResponse:
    """Set the address used in the server's links, and redraw the QR code that the GM is looking at.

    The page posts the QR code's path, since the server doesn't store a single-use link's token.
    """
    user = user_of(request)
    if not (user.can_host or seats_of(user).filter(is_gm=True).exists()):
        raise PermissionDenied("Only a GM can do that.")
    sharing.pick_address(request.POST.get("host", ""))
    for campaign_id in Campaign.objects.filter(screen_shows_invite=True).values_list("pk", flat=True):
        nudge(campaign_id, "board")
    path = "/" + request.POST.get("shared_path", "").removeprefix("/")[:LONGEST_PATH]
    context = {"path": path, "may_pick_address": True, "just_picked": True}
    return render(request, "campaigns/support/_share.html", context)
