"""The dialog that starts a fight or adds to it. Prep shows it too."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rolls.play.responses import dialog, fragment

from .forms import FightForm

_TEMPLATE = "rolls/fights/_start.html"


def fight_dialog(
    request: HttpRequest, form: FightForm, title: str, submit: str, **context: Any
) -> HttpResponse:
    """Draw the form, or only how hard the fight would be if the request is a preview."""
    if "preview" in request.GET:
        danger = form.danger()
        return fragment(request, form.visit, f"{_TEMPLATE}#danger", danger=danger, form=form)
    return dialog(request, form, title, submit, _TEMPLATE, **context)
