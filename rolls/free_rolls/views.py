from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.models import Character
from campaigns.support.http import done
from rolls.models import SavedRoll
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit

from . import services
from .forms import FreeRollForm
from .panel import recent_formulas

QUICK_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d%")


@at_table("GET", "POST")
def roll(request: HttpRequest, visit: Visit, character_id: str | None = None) -> HttpResponse:
    character = controlled_character(visit.member, character_id) if character_id else None
    if character and "forget" in request.POST:
        return _forget(request, visit, character)
    form = FreeRollForm(form_data(request), visit, character)
    if not submitted(request, form):
        return _dialog(request, form, character)
    if character and "save" in request.POST:
        services.save_roll(visit=visit, character=character, formula=form.formula, label=form.label)
        blank = FreeRollForm(None, visit, character)
        blank.initial["audience"] = form.value("audience")
        return _dialog(request, blank, character, notice="Saved. Tap it to roll.")
    services.roll_freely(
        tap(request, visit),
        character=character,
        formula=form.formula,
        reason=form.label,
        audience=form.value("audience"),
    )
    return done()


def _forget(request: HttpRequest, visit: Visit, character: Character) -> HttpResponse:
    """Delete a saved roll. If the formula field is empty, put the roll there to be changed or saved again."""
    forgotten = services.forget_roll(visit=visit, character=character, roll_id=request.POST["forget"])
    form = FreeRollForm(None, visit, character)
    form.initial = {name: typed for name in form.fields if (typed := request.POST.get(name))}
    form.initial.setdefault("formula", forgotten)
    return _dialog(request, form, character, notice=f"Forgot {forgotten or 'it'}.")


def _dialog(
    request: HttpRequest, form: FreeRollForm, character: Character | None, notice: str = ""
) -> HttpResponse:
    saved = list(SavedRoll.objects.filter(character=character)) if character else []
    return dialog(
        request,
        form,
        "Roll any dice",
        "Roll",
        "rolls/free_rolls/_form.html",
        quick_dice=QUICK_DICE,
        character=character,
        saved=saved,
        recent=recent_formulas(form.visit.viewer, but={each.formula for each in saved}),
        notice=notice,
    )
