"""The GM's Members tab, and each member's page for their own seat."""

from functools import partial, wraps

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import for_gm, for_gm_always, for_members
from campaigns.models import Character, Member
from campaigns.support.forms import Form, RenameForm
from campaigns.support.http import View, get_or_post, posted
from campaigns.support.links import live_links
from campaigns.support.pages import attempt, run_form
from campaigns.support.refusal import Refusal

from . import member_services
from .roster import roster_version, seconds_to_next_expiry
from .seniority import is_last_gm, seat_lock
from .services import seated


def _about_a_seat(view: View) -> View:
    """Replace the URL's `member_id` with that member. If this GM may not change the seat, say why instead."""

    @wraps(view)
    def guarded(request: HttpRequest, member: Member, member_id: str, **kwargs: bool) -> HttpResponseBase:
        seat = get_object_or_404(member.campaign.members, pk=member_id)
        if reason := seat_lock(member, seat):
            return _refuse(request, member, reason)
        return view(request, member, seat, **kwargs)

    return guarded


@require_GET
@for_gm
def members(request: HttpRequest, member: Member) -> HttpResponse:
    # The version is read first, so that the page is at least as new as its version says.
    version = roster_version(member.campaign)
    playing = Character.objects.filter(retired=False).only("name", "player")
    seats = seated(member.campaign).prefetch_related(Prefetch("characters", playing))
    context = {
        "member": member,
        "rows": [(seat, seat_lock(member, seat)) for seat in seats],
        "linked": set(live_links().filter(seat__campaign=member.campaign).values_list("seat", flat=True)),
        "version": version,
        "outdated_in": seconds_to_next_expiry(member.campaign),
        "players": [seat.name for seat in seats if not seat.is_gm],
    }
    if request.headers.get("HX-Trigger") == "roster-version":
        # The page's own refresh shows no messages, so it leaves them for the next page that does.
        context["messages"] = []
    return render(request, "campaigns/seats/members.html", context)


@require_POST
@for_gm_always
def replace_invite(request: HttpRequest, member: Member) -> HttpResponse:
    done = "The old invite no longer works. Here is the new one."
    attempt(
        request, done, member_services.replace_shown_invite, by=member, ending=request.GET.get("ending", "")
    )
    return redirect("members", member.campaign_id)


@get_or_post
@for_gm
@_about_a_seat
def edit_member(request: HttpRequest, member: Member, seat: Member) -> HttpResponse:
    form = RenameForm(posted(request), seat.name)

    def act() -> HttpResponse:
        member_services.rename_member(by=member, member=seat, edits=form.edits)
        return redirect("members", member.campaign_id)

    link = live_links().filter(seat=seat).first()
    last_gm = is_last_gm(seat)
    return run_form(
        request,
        "campaigns/seats/member.html",
        form,
        act,
        member=member,
        seat=seat,
        link=link,
        last_gm=last_gm,
    )


@require_POST
@for_gm_always
@_about_a_seat
def seat_link(request: HttpRequest, member: Member, seat: Member) -> HttpResponse:
    try:
        path = member_services.seat_link(by=member, member=seat, key=request.POST.get("key"))
    except Refusal as refusal:
        return _refuse(request, member, str(refusal))
    return render(request, "campaigns/seats/seat_link.html", {"member": member, "seat": seat, "path": path})


@require_POST
@for_gm_always
@_about_a_seat
def cancel_seat_link(request: HttpRequest, member: Member, seat: Member) -> HttpResponse:
    attempt(request, "That link no longer works.", member_services.cancel_seat_link, by=member, member=seat)
    return redirect("members", member.campaign_id)


@require_POST
@for_gm_always
@_about_a_seat
def set_gm(request: HttpRequest, member: Member, seat: Member, is_gm: bool) -> HttpResponse:
    done = f"{seat.name} is now a {'GM' if is_gm else 'player'}."
    if attempt(request, done, member_services.set_gm, by=member, member=seat, is_gm=is_gm) and seat == member:
        return redirect(member.campaign)
    return redirect("members", member.campaign_id)


@get_or_post
@for_gm_always
@_about_a_seat
def remove_member(request: HttpRequest, member: Member, seat: Member) -> HttpResponse:
    if seat == member:
        return _refuse(request, member, member_services.NOT_YOURSELF)

    def act() -> HttpResponse:
        member_services.remove_member(by=member, member=seat)
        messages.success(request, f"{seat.name} is removed, and the invite is a new one.")
        return redirect("members", member.campaign_id)

    return run_form(
        request, "campaigns/seats/remove_member.html", Form(posted(request)), act, member=member, seat=seat
    )


def _refuse(request: HttpRequest, member: Member, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("members", member.campaign_id)


@get_or_post
@for_members
def own_seat(request: HttpRequest, member: Member) -> HttpResponse:
    form = RenameForm(posted(request), member.name)
    form.fields["name"].label = "Your name at the table"

    def act() -> HttpResponse:
        member_services.rename_member(by=member, member=member, edits=form.edits)
        messages.success(request, f"You are {member.name} at this table.")
        return redirect("own_seat", member.campaign_id)

    return run_form(
        request, "campaigns/seats/own_seat.html", form, act, member=member, last_gm=is_last_gm(member)
    )


@require_POST
@partial(for_members, when_archived=True)
def leave_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    if attempt(request, f"You have left {member.campaign.name}.", member_services.leave, by=member):
        return redirect("home")
    return redirect("own_seat", member.campaign_id)
