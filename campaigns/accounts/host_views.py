"""The server's owner decides who else may run campaigns."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import for_owner
from campaigns.models import Link, User
from campaigns.support import links
from campaigns.support.pages import attempt
from campaigns.support.refusal import Refusal

from . import services


@require_GET
@for_owner
def hosts(request: HttpRequest) -> HttpResponse:
    context = {
        "hosts": User.objects.filter(can_host=True).order_by("date_joined"),
        "invites": links.live_links().filter(kind=Link.Kind.HOST),
    }
    return render(request, "campaigns/accounts/hosts.html", context)


@require_POST
@for_owner
def invite_host(request: HttpRequest) -> HttpResponse:
    try:
        path = links.issue(Link.Kind.HOST, request.POST.get("key"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("hosts")
    return render(request, "campaigns/accounts/host_invite.html", {"path": path})


@require_POST
@for_owner
def cancel_host_invite(request: HttpRequest, link_id: str) -> HttpResponse:
    attempt(request, "That invite no longer works.", services.cancel_host_invite, link_id=link_id)
    return redirect("hosts")


@require_POST
@for_owner
def stop_hosting(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id, is_owner=False)
    # Name only an account that can host, or the owner could learn every player's username by trying ids.
    who = user.username if user.can_host else "That account"
    attempt(request, f"{who} keeps their campaigns, and can begin no more.", services.stop_hosting, user=user)
    return redirect("hosts")
