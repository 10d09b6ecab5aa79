from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.models import Weapon
from campaigns.support.http import done
from rolls.fights.attack_views import weapon_of
from rolls.fights.damage import damage_of
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove

from . import services
from .forms import HealForm, SaveForm


@at_table("GET", "POST", needs=lambda ruleset: ruleset.damage)
def cast(request: HttpRequest, visit: Visit, character_id: str, weapon_id: str) -> HttpResponse:
    weapon = weapon_of(visit, controlled_character(visit.member, character_id), weapon_id)
    if weapon.effect == Weapon.Effect.ATTACK:
        raise IllegalMove(f"{weapon.name} is an attack now. Close this, and pick it again.")
    answer = _heal if weapon.effect == Weapon.Effect.HEAL else _force_saves
    return answer(request, visit, weapon)


def _force_saves(request: HttpRequest, visit: Visit, weapon: Weapon) -> HttpResponse:
    form = SaveForm(form_data(request), visit, weapon)
    if not submitted(request, form):
        subject = visit.subject(weapon.save_id)
        intro = f"Victims roll {subject} vs {weapon.save_target}" if subject else ""
        verb = "Cast" if weapon.kind == Weapon.Kind.SPELL else "Use"
        return dialog(request, form, _title(visit, weapon), verb, intro=intro)
    notice = services.force_saves(
        tap(request, visit),
        weapon=weapon,
        damage=form.damage(),
        victims=form.victims,
        audience=form.value("audience"),
    )
    return done(notice)


def _heal(request: HttpRequest, visit: Visit, weapon: Weapon) -> HttpResponse:
    form = HealForm(form_data(request), visit, weapon)
    if not submitted(request, form):
        return dialog(request, form, _title(visit, weapon), "Heal", "rolls/spells/_heal.html")
    notice = services.heal(
        tap(request, visit),
        weapon=weapon,
        healing=form.damage(),
        friend=form.friend,
        audience=form.value("audience"),
    )
    return done(notice)


def _title(visit: Visit, weapon: Weapon) -> str:
    if not weapon.formula:
        return weapon.name
    return f"{weapon.name}: {provided(visit.ruleset.damage).formula(damage_of(visit, weapon))}"
