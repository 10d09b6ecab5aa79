from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.log.visibility import Sight, sight
from rolls.models import Audience
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, posted, submitted, tap
from rolls.play.scene import Scene
from rolls.rules.values import Refused

from . import services
from .forms import DamageForm, InitiativeForm


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.initiative)
def advance(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.advance_round(
        scene=scene, after=request.POST.get("after") or None, go_on="end" not in request.POST
    )
    return done()


@at_table("GET", "POST", needs=lambda ruleset: ruleset.initiative)
def declare(request: HttpRequest, scene: Scene, character_id: str) -> HttpResponse:
    character = controlled_character(scene.member, character_id)
    form = InitiativeForm(posted(request), scene, character)
    if submitted(request, form):
        services.declare_actions(
            tap(request, scene),
            character=character,
            actions=form.value("actions"),
            declared=form.declared(),
            options=form.options(),
            secret=form.secret(),
        )
        return done()
    return dialog(request, form, f"{character.name}: actions this round", "Roll initiative")


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.initiative)
def declare_npcs(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.declare_for_npcs(tap(request, scene))
    return done()


@at_table("GET", "POST", needs=lambda ruleset: ruleset.damage)
def damage(
    request: HttpRequest, scene: Scene, character_id: str, weapon_id: str, entry_id: str | None = None
) -> HttpResponse:
    character = controlled_character(scene.member, character_id)
    weapon = get_object_or_404(character.weapons, pk=weapon_id)
    hit = known_entry(scene.viewer, entry_id) if entry_id else None
    if hit and sight(scene.viewer, hit) is Sight.BLIND:
        raise Refused("Only the GM knows whether that hit.")
    form = DamageForm(posted(request), scene, character, hit)
    if submitted(request, form):
        services.roll_damage(
            tap(request, scene),
            weapon=weapon,
            options=form.options(),
            hit=hit,
            critical=bool(form.value("critical")),
            audience=form.value("audience") or Audience.EVERYONE,
        )
        return done()
    intro = "The hit’s advantage and conditions carry over." if hit else ""
    return dialog(request, form, f"{weapon.name}: {weapon.notation}", "Roll damage", intro=intro)
