"""The decorator that guards the table's views, and the responses that those views share."""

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
    """Restrict `view(request, visit, ...)` to members, and answer an illegal move with its reason.

    A POST locks the campaign before its first read, so nothing is deleted or retired while it runs. `needs`
    picks an optional part of the ruleset, without which the view is a 404.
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
    faces = _per_die(request.POST, "face-") if "hand" in request.POST else None
    return Tap(visit, posted_key(request), faces, _digest(request), _per_die(request.POST, "sides-"))


def _per_die(data: QueryDict, prefix: str) -> list[int]:
    """Read a number for each real die, from fields such as "face-1" and "face-2"."""
    names = sorted((name for name in data if name.startswith(prefix)), key=lambda name: (len(name), name))
    try:
        return [int(data.get(name, "")) for name in names]
    except ValueError:
        raise IllegalMove("Each die needs a whole number.") from None


def _digest(request: HttpRequest) -> str:
    """Hash the path and the submitted fields, to tell a retry from a changed form."""
    return digest((request.path, sorted(request.POST.lists())))


def unless_repeated(request: HttpRequest, visit: Visit, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """Call `answer`, and report success if it refuses the retry of a tap that already worked.

    Such a retry may find its call answered or its foe gone, which is no error.
    """
    try:
        return answer()
    except IllegalMove:
        if request.method == "POST" and tap(request, visit).is_repeat():
            return done()
        raise


def form_data(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to: a POST's body, a preview's query, or None."""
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
    # A tap that worked can make its own retry invalid, so a retry gets no errors.
    if form.errors and "key" in request.POST and tap(request, form.visit).is_repeat():
        return done()
    context |= {"form": form, "title": title, "submit": submit}
    # A `TemplateResponse` is rendered after the view returns, when the campaign is no longer locked.
    status = 422 if form.errors else 200
    return TemplateResponse(request, template, _about(form.visit) | context, status=status)


def _ask_for_faces(request: HttpRequest, visit: Visit, needed: DiceNeeded) -> HttpResponse:
    """Show the form for real dice, which resends this request with their faces added."""
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        if not name.startswith(("face-", "sides-"))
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
        is_asked_again="sides-1" in request.POST,
        title=f"Your dice: {needed.title}" if needed.title else "Your dice",
    )
