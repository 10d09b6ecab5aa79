"""The views that apply a roll, and that change afterwards what the roll did to a character."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, submitted, tap, unless_repeated
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .forms import ApplyForm
from .panel import SHARES
from .state import SOMEONE_ELSES, is_theirs, refusal


@at_table("GET", "POST")
def apply_roll(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    roll = known_entry(visit.viewer, entry_id)
    if not is_theirs(visit.member, roll):
        raise PermissionDenied(SOMEONE_ELSES)

    def answer() -> HttpResponse:
        if reason := refusal(visit, roll):
            raise IllegalMove(reason)
        form = ApplyForm(form_data(request), visit, roll)
        if not submitted(request, form):
            return dialog(request, form, f"Apply {roll.title}", "Apply", "rolls/applying/_form.html")
        services.apply(tap(request, visit), roll=roll, sort=form.value("sort"), shares=form.picked())
        return done()

    return unless_repeated(request, visit, answer)


@at_table("POST", gm=True)
def change_share(request: HttpRequest, visit: Visit, entry_id: str, character_id: str) -> HttpResponse:
    roll = known_entry(visit.viewer, entry_id)
    character = controlled_character(visit.member, character_id)
    share: Any = request.POST.get("share")
    if "take_off" in request.POST:
        services.take_off(visit=visit, roll=roll, character_id=character.pk)
    elif share in dict(SHARES):
        services.change_share(visit=visit, roll=roll, character_id=character.pk, share=share)
    else:
        raise IllegalMove("A share is none, half, all or double.")
    return done()
