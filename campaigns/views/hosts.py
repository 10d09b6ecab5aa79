"""The server's owner decides who else may run campaigns."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from .. import links
from ..access import View
from ..http import user_of
from ..models import Link, User
from ..services import accounts
from .pages import attempt


def _for_owner(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not user_of(request).is_owner:
            raise PermissionDenied("Only this server's owner can do that.")
        return view(request, **kwargs)

    return login_required(guarded)


@require_GET
@_for_owner
def hosts(request: HttpRequest) -> HttpResponse:
    context = {
        "hosts": User.objects.filter(can_host=True).order_by("date_joined"),
        "invites": links.live_links().filter(kind=Link.Kind.HOST),
    }
    return render(request, "campaigns/hosts.html", context)


@require_POST
@_for_owner
def invite_host(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/host_invite.html", {"path": links.issue(Link.Kind.HOST)})


@require_POST
@_for_owner
def cancel_host_invite(request: HttpRequest, link_id: str) -> HttpResponse:
    link = get_object_or_404(Link, kind=Link.Kind.HOST, pk=link_id)
    attempt(request, "That invite no longer works.", links.spend, link=link)
    return redirect("hosts")


@require_POST
@_for_owner
def stop_hosting(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id, can_host=True, is_owner=False)
    done = f"{user.username} keeps their campaigns, and can begin no more."
    attempt(request, done, accounts.stop_hosting, user=user)
    return redirect("hosts")
