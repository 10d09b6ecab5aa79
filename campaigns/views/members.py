from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from ..access import for_gm, for_gm_always
from ..forms.base import Form, NameForm
from ..http import get_or_post, posted
from ..links import live_links
from ..models import Character, Member
from ..refusal import Refusal
from ..seniority import is_last_gm, outranks
from ..services import campaigns
from ..services import members as service
from ..services.seats import seated
from .pages import attempt, form_page


@require_GET
@for_gm
def members(request: HttpRequest, member: Member) -> HttpResponse:
    playing = Character.objects.filter(retired=False).only("name", "player")
    seats = seated(member.campaign).prefetch_related(Prefetch("characters", playing))
    rows = [(seat, seat == member or outranks(member, seat)) for seat in seats]
    return render(request, "campaigns/members.html", {"member": member, "rows": rows})


@require_POST
@for_gm_always
def replace_invite(request: HttpRequest, member: Member) -> HttpResponse:
    attempt(
        request, "The old invite no longer works. Here is the new one.", campaigns.replace_invite, by=member
    )
    return redirect("members", member.campaign_id)


@get_or_post
@for_gm
def edit_member(request: HttpRequest, member: Member, member_id: str) -> HttpResponse:
    seat = _seat(member, member_id)
    form = NameForm(posted(request), name=seat.name)

    def act() -> HttpResponse:
        service.rename_member(by=member, member=seat, **form.cleaned_data)
        return redirect("members", member.campaign_id)

    link = live_links().filter(seat=seat).first()
    last_gm = is_last_gm(seat)
    return form_page(request, "member", form, act, member=member, seat=seat, link=link, last_gm=last_gm)


@require_POST
@for_gm_always
def seat_link(request: HttpRequest, member: Member, member_id: str) -> HttpResponse:
    seat = _seat(member, member_id)
    try:
        path = service.seat_link(by=member, member=seat)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("members", member.campaign_id)
    return render(request, "campaigns/seat_link.html", {"member": member, "seat": seat, "path": path})


@require_POST
@for_gm_always
def cancel_seat_link(request: HttpRequest, member: Member, member_id: str) -> HttpResponse:
    seat = _seat(member, member_id)
    attempt(request, "That link no longer works.", service.cancel_seat_link, by=member, member=seat)
    return redirect("members", member.campaign_id)


@require_POST
@for_gm_always
def set_gm(request: HttpRequest, member: Member, member_id: str, is_gm: bool) -> HttpResponse:
    seat = _seat(member, member_id)
    done = f"{seat.name} is now a {'GM' if is_gm else 'player'}."
    if attempt(request, done, service.set_gm, by=member, member=seat, is_gm=is_gm) and seat == member:
        return redirect(member.campaign)
    return redirect("members", member.campaign_id)


@get_or_post
@for_gm_always
def remove_member(request: HttpRequest, member: Member, member_id: str) -> HttpResponse:
    seat = _seat(member, member_id)

    def act() -> HttpResponse:
        service.remove_member(by=member, member=seat)
        messages.success(request, f"{seat.name} is removed, and the invite is a new one.")
        return redirect("members", member.campaign_id)

    return form_page(request, "remove_member", Form(posted(request)), act, member=member, seat=seat)


def _seat(member: Member, member_id: str) -> Member:
    return get_object_or_404(seated(member.campaign), pk=member_id)
