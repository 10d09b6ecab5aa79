"""Draws the GM's form for a call, at the table and in Prep."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from rolls.play.responses import dialog, fragment

from .forms import CallForm
from .kinds import kinds_in


def call_dialog(
    request: HttpRequest, form: CallForm, submit: str, address: Callable[[str], str]
) -> HttpResponse:
    """Draw the form, or only its chances if the request is a preview. `address` gives each kind's tab."""
    preview = form.kind.preview(form)
    if "preview" in request.GET:
        return fragment(request, form.visit, "rolls/calls/_form.html#preview", preview=preview)
    tabs = [(mode, each, address(mode)) for mode, each in kinds_in(form.visit.ruleset).items()]
    context = {"intro": form.kind.intro, "tabs": tabs, "preview": preview}
    return dialog(request, form, form.kind.title, submit, "rolls/calls/_form.html", **context)
