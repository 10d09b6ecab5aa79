from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.log.visibility import Sight, sight
from rolls.models import Audience
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .forms import DamageForm, InitiativeForm


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.initiative)
def advance(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.advance_round(
        visit=visit, after=request.POST.get("after") or None, go_on="end" not in request.POST
    )
    return done()


@at_table("GET", "POST", needs=lambda ruleset: ruleset.initiative)
def declare(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    form = InitiativeForm(form_data(request), visit, character)
    if submitted(request, form):
        services.declare_actions(
            tap(request, visit),
            character=character,
            actions=form.value("actions"),
            declared=form.declared(),
            options=form.options(),
            secret=form.secret(),
        )
        return done()
    return dialog(request, form, f"{character.name}: actions this round", "Roll initiative")


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.initiative)
def declare_npcs(request: HttpRequest, visit: Visit) -> HttpResponse:
    return done(services.declare_for_npcs(tap(request, visit)))


@at_table("GET", "POST", needs=lambda ruleset: ruleset.damage)
def damage(
    request: HttpRequest, visit: Visit, character_id: str, weapon_id: str, entry_id: str | None = None
) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    weapon = get_object_or_404(character.weapons, pk=weapon_id)
    hit = known_entry(visit.viewer, entry_id) if entry_id else None
    if hit and sight(visit.viewer, hit) is Sight.BLIND:
        raise IllegalMove("Only the GM knows whether that hit.")
    form = DamageForm(form_data(request), visit, character, hit)
    if submitted(request, form):
        services.roll_damage(
            tap(request, visit),
            weapon=weapon,
            options=form.options(),
            hit=hit,
            critical=bool(form.value("critical")),
            audience=form.value("audience") or Audience.EVERYONE,
        )
        return done()
    intro = "The hit’s advantage and conditions carry over." if hit else ""
    return dialog(request, form, f"{weapon.name}: {weapon.notation}", "Roll damage", intro=intro)
