"""The views for who is in a fight, its rounds and its order."""

from typing import Literal

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.support.http import done
from rolls.order import steps
from rolls.order.state import fighter_of, open_round
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit
from rolls.rules import Ruleset

from . import initiative, reopening, services
from .dialog import fight_dialog
from .forms import FightForm, InitiativeForm
from .panel import FighterPanel


def _rounds(ruleset: Ruleset) -> object:
    return ruleset.initiative


@at_table("GET", "POST", gm=True, needs=_rounds)
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = FightForm(form_data(request), visit)
    if submitted(request, form):
        return done(services.bring_in(tap(request, visit), setup=form.setup(), new_foes=form.new_foes()))
    title, submit = (
        ("Who joins the fight?", "Bring them in") if visit.round else ("Who fights?", "Start the fight")
    )
    last_round = reopening.last_round_to_reopen(visit)
    return fight_dialog(request, form, title, submit, last_round=last_round)


@at_table("POST", gm=True, needs=_rounds)
def next_round(request: HttpRequest, visit: Visit) -> HttpResponse:
    return done(services.next_round(visit=visit, after=_round_id(request)))


@at_table("POST", gm=True, needs=_rounds)
def take_back_round(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_back_round(visit=visit, round_id=_round_id(request))
    return done()


@at_table("POST", gm=True, needs=_rounds)
def end(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.end_fight(visit=visit, after=_round_id(request))
    return done()


@at_table("POST", gm=True, needs=_rounds)
def reopen(request: HttpRequest, visit: Visit) -> HttpResponse:
    reopening.reopen_fight(visit=visit, round_id=_round_id(request))
    return done()


@at_table("GET", "POST", needs=_rounds)
def declare(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    form = InitiativeForm(form_data(request), visit, character)
    if submitted(request, form):
        initiative.declare_actions(
            tap(request, visit),
            character=character,
            actions=form.value("actions") or 1,
            declared=form.declared(),
            options=form.options(),
            again=visit.member.is_gm and "again" in request.POST,
        )
        return done()
    return dialog(request, form, f"{character.name}: initiative", "Roll initiative")


@at_table("POST", gm=True, needs=_rounds)
def declare_rest(request: HttpRequest, visit: Visit) -> HttpResponse:
    return done(initiative.declare_for_the_rest(tap(request, visit)))


@at_table("POST", needs=_rounds)
def finish_action(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character, skips = controlled_character(visit.member, character_id), "skip" in request.POST
    if skips and not visit.member.is_gm:
        raise PermissionDenied("Only the GM can skip an action.")
    steps.finish_action(
        tap(request, visit),
        round_id=_round_id(request),
        character=character,
        act="skip" if skips else "done",
        at=_initiative(request),
    )
    return done()


@at_table("POST", gm=True, needs=_rounds)
def move_marker(request: HttpRequest, visit: Visit) -> HttpResponse:
    steps.move_marker(
        tap(request, visit),
        round_id=_round_id(request),
        to=_initiative(request),
        character_id=request.POST.get("fighter", ""),
    )
    return done()


@at_table("POST", gm=True, needs=_rounds)
def move_fighter(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    side: Literal["before", "after"] = "before" if "before" in request.POST else "after"
    steps.move_fighter(
        tap(request, visit),
        round_id=_round_id(request),
        character=controlled_character(visit.member, character_id),
        side=side,
        other_id=request.POST.get(side, ""),
    )
    return done()


@at_table("GET", gm=True, needs=_rounds)
def fighter(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character, state = controlled_character(visit.member, character_id), open_round(visit)
    panel = FighterPanel(visit, state, fighter_of(visit, character))
    context = {"title": character.name, "character": character, "round": state, "panel": panel}
    return fragment(request, visit, "rolls/fights/_fighter.html", **context)


@at_table("POST", gm=True, needs=_rounds)
def set_unseen(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    services.set_unseen(visit=visit, character=character, unseen="unseen" in request.POST)
    return done()


@at_table("POST", gm=True, needs=_rounds)
def take_out(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    services.take_out(visit=visit, character=controlled_character(visit.member, character_id))
    return done()


def _round_id(request: HttpRequest) -> str:
    """Read which round the button was drawn for."""
    return request.POST.get("round", "")


def _initiative(request: HttpRequest) -> int:
    try:
        return int(request.POST.get("at", ""))
    except ValueError:
        raise BadRequest("That is no initiative.") from None
