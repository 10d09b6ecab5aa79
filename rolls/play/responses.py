"""How the table's views are guarded, and the few ways in which they answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from campaigns.access import for_members
from campaigns.models import Member, new_id
from campaigns.support.form_keys import posted_key
from campaigns.support.http import View, done, toast
from campaigns.support.throttle import allow
from rolls.rules import Ruleset
from rolls.rules.dice import DiceNeeded
from rolls.rules.values import IllegalMove

from .digest import digest
from .forms.base import TableForm
from .real_dice import asked_dice
from .taps import AlreadySent, Tap
from .visit import Visit


def at_table(
    *methods: str, gm: bool = False, needs: Callable[[Ruleset], object] | None = None
) -> Callable[[View], View]:
    """Make `view(request, visit, ...)` a members' view. An illegal move is answered with its reason.

    A POST holds the campaign from its first read, so nothing can be deleted or retired under it.
    `needs` picks the optional part of the ruleset without which the view does not exist.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponseBase:
            visit, limit = Visit(member), settings.ROLLS_PER_MINUTE
            if needs and not needs(visit.ruleset):
                raise Http404
            if request.method == "POST" and not allow("table", member.pk, limit):
                return toast(f"That is more than {limit} moves a minute. Wait a moment.", 429)
            try:
                return view(request, visit, **kwargs)
            except AlreadySent as refusal:
                return trigger_client_event(toast(str(refusal), 409), "rekey", {"key": new_id()})
            except IllegalMove as refusal:
                return toast(str(refusal), 409)
            except DiceNeeded as needed:
                return _ask_for_faces(request, visit, needed)

        return require_http_methods(methods)(for_members(guarded, gm=gm, holding=True))

    return decorate


def tap(request: HttpRequest, visit: Visit) -> Tap:
    faces = _faces(request.POST) if "hand" in request.POST else None
    return Tap(visit, posted_key(request), faces, _digest(request))


def _faces(data: QueryDict) -> list[int]:
    names = sorted((name for name in data if name.startswith("face-")), key=lambda name: (len(name), name))
    try:
        return [int(data.get(name, "")) for name in names]
    except ValueError:
        raise IllegalMove("Each die needs a whole number.") from None


def _digest(request: HttpRequest) -> str:
    """Sum up what a form said. It is the same for a retry, unless its sender changed something."""
    return digest((request.path, sorted(request.POST.lists())))


def unless_repeated(request: HttpRequest, visit: Visit, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """The retry of a tap that worked finds its call answered or its foe gone, which is no error."""
    try:
        return answer()
    except IllegalMove:
        if request.method == "POST" and tap(request, visit).is_repeat():
            return done()
        raise


def form_data(request: HttpRequest) -> QueryDict | None:
    """Return a form's data: what was posted, or what a preview asks about."""
    if request.method == "POST":
        return request.POST
    return request.GET if "preview" in request.GET else None


def submitted(request: HttpRequest, form: TableForm) -> bool:
    return request.method == "POST" and form.is_ready()


def fragment(request: HttpRequest, visit: Visit, template: str, /, **context: Any) -> HttpResponse:
    return render(request, template, _about(visit) | context)


def _about(visit: Visit) -> dict[str, Any]:
    return {"member": visit.member, "visit": visit}


def dialog(
    request: HttpRequest,
    form: TableForm,
    title: str,
    submit: str,
    template: str = "rolls/play/_form.html",
    **context: Any,
) -> HttpResponse:
    # What a tap did can be the very reason why its retry is no longer valid.
    if form.errors and "key" in request.POST and tap(request, form.visit).is_repeat():
        return done()
    context |= {"form": form, "title": title, "submit": submit}
    # Django draws this once the view has returned, and so has let go of the campaign.
    status = 422 if form.errors else 200
    return TemplateResponse(request, template, _about(form.visit) | context, status=status)


def _ask_for_faces(request: HttpRequest, visit: Visit, needed: DiceNeeded) -> HttpResponse:
    """Ask for the faces, then send the same request again with them."""
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        if not name.startswith("face-")
        for value in values
    ]
    carried += [(f"face-{number}", str(face)) for number, face in enumerate(needed.entered, 1)]
    return fragment(
        request,
        visit,
        "rolls/play/_real_dice_form.html",
        carried=carried,
        dice=asked_dice(needed),
        goes_on=bool(needed.entered),
        title=f"Your dice: {needed.title}" if needed.title else "Your dice",
    )
