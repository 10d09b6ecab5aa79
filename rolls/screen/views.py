from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from campaigns.access import for_gm_always
from campaigns.models import Campaign, Character, Member
from campaigns.support.http import get_or_post
from rolls.calls.board import public_calls
from rolls.challenges.panel import Tracks
from rolls.challenges.state import challenge_states
from rolls.fights.lines import whole_order
from rolls.log.cards import Card, cards_for
from rolls.log.entries import heard_at_table
from rolls.log.live import open_stream, stream_cursor
from rolls.log.visibility import Viewer, at_the_table
from rolls.models import CLUE_KINDS, ROLL_KINDS, Challenge, Kind
from rolls.play.fight import open_fight
from rolls.play.rounds import round_for
from rolls.sessions.last_time import LastTime, last_time_for
from rolls.sessions.strays import was_an_evening
from rolls.table.resuming import BREAK, resumption

from .services import replace_link, revoke_link, show_join_code

# The most that is sent. The page shows as many of these as fit, and counts the other calls.
CARDS = 10
CALLS = 6
# A few stray rolls before the evening keep "Last time" off the screen for this long.
STRAY_ROLLS_SHOWN_FOR = timedelta(minutes=30)
# The screen shows rolls, news of what the rolls decided or revealed, and retirements and deaths.
_KINDS = (*ROLL_KINDS, *CLUE_KINDS, Kind.CHALLENGE, Kind.MOVE, Kind.CONTEST, Kind.HEALTH)
SHOWN = Q(kind__in=_KINDS) | Q(outcome__in=Character.FAREWELLS)


@require_GET
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """Show what every player may see, whoever is signed in on the TV."""
    template = "_panels.html" if "panels" in request.GET else "page.html"
    return render(request, f"rolls/screen/{template}", _panels(_campaign(token)))


@require_GET
def screen_stream(request: HttpRequest, token: str) -> HttpResponse:
    return open_stream(request, Viewer.public(_campaign(token)))


@get_or_post
@for_gm_always
def screen_settings(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "GET":
        return render(request, "rolls/screen/settings.html", {"member": member})
    match request.POST.get("action"):
        case "link":
            replace_link(campaign=member.campaign, old_token=request.POST.get("old", "").replace("\0", ""))
        case "revoke":
            revoke_link(campaign=member.campaign)
        case "show" | "hide" as action:
            show_join_code(campaign=member.campaign, shown=action == "show")
        case _:
            raise BadRequest("No such action")
    return redirect("screen_settings", member.campaign_id)


def _campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, screen_token=token)


def _panels(campaign: Campaign) -> dict[str, Any]:
    viewer = Viewer.public(campaign)
    newest = at_the_table(viewer).order_by("-number")
    # A spell's card lists how its victims did, so the saves that NPCs made by themselves are left out.
    shown = newest.filter(SHOWN).exclude(kind=Kind.CHECK, hit__isnull=False, author=None)
    cursor = stream_cursor(viewer)
    pending = challenge_states(campaign.challenges.filter(state=Challenge.State.PENDING))
    fight = round_for(viewer, open_fight(campaign.pk, viewer.ruleset))
    calls = public_calls(campaign)
    asked = [each.call for each in calls] + [
        each.challenge for each in pending if not each.challenge.is_daily
    ]
    last_time = _last_time(viewer, [each.created for each in asked])
    return {
        "last_time": last_time,
        "campaign": campaign,
        "cursor": cursor,
        "scene": None if last_time else _last_scene(viewer),
        "calls": calls[:CALLS],
        "call_count": len(calls),
        "challenges": [Tracks(viewer, state, campaign.house_rules) for state in pending],
        "round": fight,
        "order": whole_order(fight) if fight else None,
        "cards": cards_for(viewer, shown[:CARDS]),
    }


def _last_time(viewer: Viewer, asked_at: Iterable[datetime]) -> LastTime | None:
    """Return "Last time" until play begins: with a call or challenge of tonight's, a roll, scene or fight."""
    resumed = resumption(viewer.campaign_id)
    if resumed is None or any(each > max(resumed.left_off, timezone.now() - BREAK) for each in asked_at):
        return None
    play = Q(kind__in=(*ROLL_KINDS, Kind.MOVE, Kind.SCENE)) | Q(round__isnull=False)
    session = resumed.session
    played_at = heard_at_table().filter(play, session=session).values_list("created", flat=True)
    latest = played_at.first() if session else None
    if session and latest and (timezone.now() - latest < STRAY_ROLLS_SHOWN_FOR or was_an_evening(session)):
        return None
    return last_time_for(viewer)


def _last_scene(viewer: Viewer) -> Card | None:
    """Find the scene that was last posted. One that was taken back is for the GM only."""
    # A scene has no outcome. Saying so lets the query use the index `entry_by_kind`.
    posted = at_the_table(viewer).filter(outcome="", kind=Kind.SCENE).order_by("-number")
    return next(iter(cards_for(viewer, posted[:1])), None)
