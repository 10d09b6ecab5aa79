"""Draws the GM's form for a call, at the table and in Prep."""

from django.http import HttpRequest, HttpResponse

from rolls.play.responses import dialog, fragment

from .concerns import concerns
from .forms import CallForm


def call_dialog(request: HttpRequest, form: CallForm, submit: str) -> HttpResponse:
    """Draw the form, or only its chances if the request is a preview."""
    if "preview" in request.GET:
        preview = form.kind.preview(form, form.mode)
        return fragment(request, form.visit, "rolls/calls/_form.html#preview", preview=preview)
    return dialog(request, form, "Call a check", submit, "rolls/calls/_form.html", concerns=concerns(form))
