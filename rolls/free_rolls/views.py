from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit

from . import services
from .forms import FreeRollForm

QUICK_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d%")


@at_table("GET", "POST")
def roll(request: HttpRequest, visit: Visit, character_id: str | None = None) -> HttpResponse:
    character = controlled_character(visit.member, character_id) if character_id else None
    form = FreeRollForm(form_data(request), visit, character)
    if submitted(request, form):
        services.roll_freely(
            tap(request, visit),
            character=character,
            formula=form.value("formula"),
            reason=form.value("reason") or "",
            audience=form.value("audience"),
        )
        return done()
    return dialog(
        request, form, "Roll any dice", "Roll", "rolls/free_rolls/_form.html", quick_dice=QUICK_DICE
    )
