"""The views that apply a roll, and that change afterwards what the roll did to a character."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.models import Entry
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, submitted, tap, unless_repeated
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .forms import ApplyForm
from .panel import SHARES, applying_of
from .state import SOMEONE_ELSES, is_theirs, refusal


@at_table("GET", "POST")
def apply_roll(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    roll = _own_roll(visit, entry_id)

    def answer() -> HttpResponse:
        if reason := refusal(visit, roll):
            raise IllegalMove(reason)
        form = ApplyForm(form_data(request), visit, roll)
        if not submitted(request, form):
            # The GM's shares are on the roll's own page, which a player's link skips.
            applying = None if visit.member.is_gm else applying_of(visit, roll)
            title, template = f"Apply {roll.title}", "rolls/applying/_form.html"
            return dialog(request, form, title, "Apply", template, applying=applying)
        services.apply(tap(request, visit), roll=roll, sort=form.value("sort"), shares=form.picked())
        return done()

    return unless_repeated(request, visit, answer)


@at_table("POST")
def change_share(request: HttpRequest, visit: Visit, entry_id: str, character_id: str) -> HttpResponse:
    member, is_taking_off = visit.member, "take_off" in request.POST
    if not (member.is_gm or is_taking_off):
        raise PermissionDenied("Only the GM can change a share.")
    roll = _own_roll(visit, entry_id)
    # A player's answer must not tell an NPC whom they don't know of from an id that is nobody's.
    if member.is_gm:
        controlled_character(member, character_id)
    share: Any = request.POST.get("share")
    if is_taking_off:
        services.take_off(visit=visit, roll=roll, character_id=character_id)
    elif share in dict(SHARES):
        services.change_share(visit=visit, roll=roll, character_id=character_id, share=share)
    else:
        raise IllegalMove("A share is none, half, all or double.")
    return done()


def _own_roll(visit: Visit, entry_id: str) -> Entry:
    roll = known_entry(visit.viewer, entry_id)
    if not is_theirs(visit.member, roll):
        raise PermissionDenied(SOMEONE_ELSES)
    return roll
