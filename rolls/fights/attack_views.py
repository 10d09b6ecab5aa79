"""The views for attacks and damage."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.models import Character, Weapon
from campaigns.support.http import done
from rolls.checks.views import show_form
from rolls.log.visibility import Sight, sight
from rolls.models import Entry, Kind
from rolls.order.state import fighter_of, open_round
from rolls.play.access import known_entry
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap, unless_repeated
from rolls.play.strikes import owed_strike
from rolls.play.visit import Visit
from rolls.rules import Ruleset
from rolls.rules.values import IllegalMove

from . import attacks
from .damage import formula_of_hit
from .forms import AttackForm, DamageForm
from .panel import Turn
from .state import Arm, arms_of, weapons_for_hit


def _damage(ruleset: Ruleset) -> object:
    return ruleset.damage


@at_table("GET", "POST", needs=_damage)
def attack(request: HttpRequest, visit: Visit, character_id: str) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    if "whole_turn" in request.GET:
        return _whole_turn(request, visit, character)
    return unless_repeated(request, visit, lambda: _attack(request, visit, character))


def _attack(request: HttpRequest, visit: Visit, character: Character) -> HttpResponse:
    asked = request.POST or request.GET
    form = AttackForm(form_data(request), visit, character, _arm(visit, character, asked.get("arm")))
    # What was ticked on the board stays ticked in the dialog.
    ticks = ("together", *(each.option for each in visit.ruleset.switches))
    form.initial.update({name: name in asked for name in ticks})
    if not submitted(request, form):
        return show_form(request, form)
    if form.foe and "all_fields" not in request.POST:
        _refuse_stale_button(form.foe, was_fallen="fallen" in request.POST)
    left_over = attacks.attack(
        tap(request, visit),
        character=character,
        terms=form.terms(),
        choices=form.choices(),
        together=bool(form.value("together")),
    )
    return done(left_over)


def _refuse_stale_button(foe: Character, *, was_fallen: bool) -> None:
    """Refuse a one-tap attack on a foe who is worse off than their button said."""
    if foe.is_down and not was_fallen:
        raise IllegalMove(f"{foe.name} has just gone down.")
    if foe.is_dead:
        raise IllegalMove(f"{foe.name} has just died.")


def _whole_turn(request: HttpRequest, visit: Visit, character: Character) -> HttpResponse:
    """Show a turn with every attack and foe, keeping what was picked on the board."""
    state, fighter = open_round(visit), fighter_of(visit, character)
    if not fighter.may_attack:
        raise IllegalMove(f"{character.name} has no action left in this round.")
    picked = request.GET
    turn = Turn(visit, state, fighter, is_whole=True, picked_arm=picked.get("arm", ""), ticked=set(picked))
    title = f"{character.name} attacks"
    return fragment(request, visit, "rolls/fights/_whole_turn.html", title=title, round=state, turn=turn)


def _arm(visit: Visit, character: Character, arm_id: str | None) -> Arm:
    """Find the attack that was picked, or with no pick the character's best."""
    for arm in arms_of(visit, character):
        if arm_id in (None, arm.id):
            return arm
    raise IllegalMove(f"{character.name} no longer has that attack.")


@at_table("GET", "POST", needs=_damage)
def damage(
    request: HttpRequest, visit: Visit, character_id: str, weapon_id: str, entry_id: str | None = None
) -> HttpResponse:
    character = controlled_character(visit.member, character_id)
    weapon = weapon_of(visit, character, weapon_id)
    if weapon.effect != Weapon.Effect.ATTACK or not weapon.formula:
        raise IllegalMove(f"{weapon.name} is no attack that does damage.")
    strike = owed_strike(_readable(visit, entry_id)) if entry_id else None
    form = DamageForm(form_data(request), visit, character, strike)
    # What was ticked on the board stays ticked in the dialog.
    form.initial["extras"] = request.GET.getlist("extras")
    if not submitted(request, form):
        carries_over = strike and "advantage" in form.option_names
        intro = "The hit’s advantage and conditions carry over." if carries_over else ""
        formula = weapon.formula
        if strike and weapon in weapons_for_hit(visit, strike):
            formula = formula_of_hit(visit, strike.entry, weapon)
        return dialog(request, form, f"{weapon.name}: {formula}", "Roll damage", intro=intro)
    sent, options = tap(request, visit), form.options()
    if entry_id:
        attacks.roll_hit_damage(
            sent, strike=strike, weapon=weapon, options=options, foe=form.foe, extras=form.extras()
        )
    else:
        critical, audience = bool(form.value("critical")), form.value("audience")
        attacks.roll_damage(
            sent,
            weapon=weapon,
            options=options,
            critical=critical,
            audience=audience,
            foe=form.foe,
            extras=form.extras(),
        )
    return done()


def weapon_of(visit: Visit, character: Character, weapon_id: str) -> Weapon:
    for weapon in visit.weapons_of(character.pk):
        if weapon.pk == weapon_id:
            weapon.character = character
            return weapon
    raise IllegalMove(f"{character.name} no longer has that weapon or spell.")


@at_table("POST", gm=True, needs=_damage)
def all_damage(request: HttpRequest, visit: Visit) -> HttpResponse:
    attacks.roll_all_damage(tap(request, visit), hit_ids=request.POST.get("hits", "").split())
    return done()


@at_table("POST", gm=True, needs=_damage)
def apply_damage(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    attacks.apply_damage(tap(request, visit), damage=known_entry(visit.viewer, entry_id))
    return done()


@at_table("POST", needs=_damage)
def decline_damage(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = _readable(visit, entry_id)
    is_own_hit = entry.kind == Kind.CHECK and entry.character and controls(visit.member, entry.character)
    if not (visit.member.is_gm or is_own_hit):
        raise PermissionDenied("That is not your hit.")
    attacks.decline(visit=visit, entry=entry)
    return done()


def _readable(visit: Visit, entry_id: str) -> Entry:
    entry = known_entry(visit.viewer, entry_id)
    if sight(visit.viewer, entry) is Sight.BLIND:
        raise IllegalMove("Only the GM knows whether that hit.")
    return entry
