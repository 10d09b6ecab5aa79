"""View helpers that run a form or a button through a service, and show the service's refusal."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Member

from .deletion import losses_told_to
from .forms import Form
from .http import View, from_htmx, posted
from .refusal import ARCHIVED, Refusal
from .throttle import allow, allow_visitor


def run_form(
    request: HttpRequest, template: str, form: Form, act: Callable[[], HttpResponse], **context: Any
) -> HttpResponse:
    """Respond with `act()` if the form is valid and `act` raises no Refusal. Otherwise show the form."""
    if form.is_valid():
        try:
            return _followable(request, act())
        except Refusal as refusal:
            form.refuse(refusal)
    context["form"] = form
    # A TemplateResponse is rendered after the view returns, and so after the campaign's lock is released.
    return TemplateResponse(request, template, context, status=422 if form.is_bound else 200)


def _followable(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Make htmx navigate to a redirect's target, which it would otherwise swap into the current page."""
    if from_htmx(request) and isinstance(response, HttpResponseRedirect):
        return HttpResponseClientRedirect(response.url)
    return response


def deletion_page(
    request: HttpRequest,
    template: str,
    member: Member,
    row: Model,
    delete: Callable[[], None],
    *,
    then: str,
    stays: str = "",
) -> HttpResponse:
    """Confirm a deletion and list the losses, then call `delete` on POST.

    `stays` is the reason why the row can't be deleted, if there is one. `then` is the URL name of the list to
    return to.
    """

    def act() -> HttpResponse:
        delete()
        messages.success(request, f"{row} is deleted.")
        return redirect(then, member.campaign_id)

    stays = ARCHIVED if member.campaign.archived else stays
    form = Form(posted(request))
    losses = partial(losses_told_to, member, row)
    return run_form(request, template, form, act, member=member, row=row, stays=stays, losses=losses)


def attempt(request: HttpRequest, done: str, service: Callable[..., Any], **arguments: Any) -> bool:
    """Call a service for a button, and show `done` or the refusal on the next page.

    Return whether it worked.
    """
    try:
        service(**arguments)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    messages.success(request, done)
    return True


def dead_end(request: HttpRequest, title: str, reason: str, status: int) -> HttpResponse:
    return render(
        request, "campaigns/support/dead_end.html", {"title": title, "reason": reason}, status=status
    )


def throttled(bucket: str, per_minute: int, *, account: str | None = None) -> Callable[[View], View]:
    """Limit a view's requests from each network address, or from `account` wherever it is."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if allow(bucket, account, per_minute) if account else allow_visitor(bucket, request, per_minute):
                return view(request, **kwargs)
            reason = f"The limit is {per_minute} a minute from one network. Wait a moment and try again."
            response = dead_end(request, "Too many tries", reason, 429)
            response["Retry-After"] = "60"
            return response

        return limited

    return decorate
