"""Draws the GM's form for a challenge, at the table and in Prep."""

from django.http import HttpRequest, HttpResponse

from rolls.play.responses import dialog, fragment

from .forms import ChallengeForm


def challenge_dialog(
    request: HttpRequest, form: ChallengeForm, submit: str, *, may_keep: bool = False
) -> HttpResponse:
    """Draw the form, or only the party's chance if the request is a preview."""
    if "preview" in request.GET:
        return fragment(request, form.visit, "rolls/challenges/_form.html#odds", prospects=form.prospects())
    return dialog(request, form, "Skill challenge", submit, "rolls/challenges/_form.html", may_keep=may_keep)
