"""The server's owner decides who else may run campaigns."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from .. import links
from ..access import for_owner
from ..models import Link, User
from ..services import accounts
from .pages import attempt


@require_GET
@for_owner
def hosts(request: HttpRequest) -> HttpResponse:
    context = {
        "hosts": User.objects.filter(can_host=True).order_by("date_joined"),
        "invites": links.live_links().filter(kind=Link.Kind.HOST),
    }
    return render(request, "campaigns/hosts.html", context)


@require_POST
@for_owner
def invite_host(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/host_invite.html", {"path": links.issue(Link.Kind.HOST)})


@require_POST
@for_owner
def cancel_host_invite(request: HttpRequest, link_id: str) -> HttpResponse:
    link = get_object_or_404(Link, kind=Link.Kind.HOST, pk=link_id)
    attempt(request, "That invite no longer works.", links.spend, link=link)
    return redirect("hosts")


@require_POST
@for_owner
def stop_hosting(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id, can_host=True, is_owner=False)
    done = f"{user.username} keeps their campaigns, and can begin no more."
    attempt(request, done, accounts.stop_hosting, user=user)
    return redirect("hosts")
