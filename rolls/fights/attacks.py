"""Attacks on a named foe, and the damage rolls that follow hits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import Character, Weapon
from campaigns.support.writing import writing
from rolls.applying import services as applying
from rolls.applying.state import shares_owed, usual_sort
from rolls.checks.services import make_check
from rolls.health import services as health
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.record import Record
from rolls.log.visibility import may_hide_critical
from rolls.models import Audience, Entry, Kind, Strike
from rolls.order.state import fighter_of, open_round
from rolls.play.batches import MOST_AT_ONCE, still_to_go
from rolls.play.strikes import owed_strike, save_strike
from rolls.play.taps import Tap, once, put_record, rolled_by
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove

from .damage import damage_of, damage_of_hit
from .extras import Extra, with_extras
from .state import pack_of, weapons_for_hit


@once
def attack(tap: Tap, *, character: Character, terms: Terms, choices: Choices, together: bool = False) -> str:
    """Attack alone, or `together` with the NPCs of the same sort who have an action left."""
    visit, leader = tap.visit, fighter_of(tap.visit, character)
    if not together:
        make_check(tap, leader.character, terms, choices)
        return ""
    pack = [each.character for each in pack_of(open_round(visit), leader) if each.character != terms.foe]
    if leader.is_acting:
        terms = replace(terms, action="together")
    for npc, its_tap in zip(pack[:MOST_AT_ONCE], tap.for_each_roll(), strict=False):
        make_check(its_tap, npc, replace(terms, weapon=_like_weapon(visit, npc, terms.weapon)), choices)
    return still_to_go(len(pack) - MOST_AT_ONCE)


def _like_weapon(visit: Visit, npc: Character, weapon: Weapon | None) -> Weapon | None:
    return next((each for each in visit.weapons_of(npc.pk) if weapon and each.name == weapon.name), None)


@once
def roll_damage(
    tap: Tap,
    *,
    weapon: Weapon,
    options: dict[str, Any],
    critical: bool = False,
    audience: str = Audience.EVERYONE,
    foe: Character | None = None,
    extras: Sequence[Extra] = (),
) -> None:
    """Roll a weapon's damage without a hit."""
    damage = with_extras(damage_of(tap.visit, weapon, critical=critical, options=options), extras)
    _roll(tap, weapon, damage, _audience_for(tap, audience, foe), foe)


@once
def roll_hit_damage(
    tap: Tap,
    *,
    strike: Strike | None,
    weapon: Weapon,
    options: dict[str, Any],
    foe: Character | None,
    extras: Sequence[Extra] = (),
) -> None:
    """Roll a hit's damage, which takes its foe, audience, critical and conditions from the hit."""
    if strike is None or weapon not in weapons_for_hit(tap.visit, strike):
        raise IllegalMove("That roll offers no damage now.")
    _roll_for_hit(tap, strike, weapon, options, foe, extras)


@once
def roll_all_damage(tap: Tap, *, hit_ids: Sequence[str]) -> None:
    """Roll damage on the server's dice for these hits, where it is still owed and only one weapon fits."""
    owed = [each for each in reversed(tap.visit.table_data.strikes) if each.entry_id in hit_ids]
    plain = [each for each in owed if len(weapons_for_hit(tap.visit, each)) == 1]
    if not plain:
        raise IllegalMove("Those hits have had their damage.")
    for strike, its_tap in zip(plain[:MOST_AT_ONCE], tap.for_each_roll(), strict=False):
        [weapon] = weapons_for_hit(tap.visit, strike)
        if strike.foe:
            # An earlier hit in this loop may have wounded the same foe.
            strike.foe.refresh_from_db(fields=Character.HEALTH_FIELDS)
        _roll_for_hit(its_tap, strike, weapon)


@once
def apply_damage(tap: Tap, *, damage: Entry) -> None:
    strike = owed_strike(damage)
    shares = shares_owed(strike) if strike else []
    if not shares:
        raise IllegalMove("That damage is not waiting to be applied.")
    applying.apply(tap, roll=damage, sort=usual_sort(damage), shares=shares)


def decline(*, visit: Visit, entry: Entry) -> None:
    """Turn down a hit's damage, or leave secret damage unapplied."""
    with writing(visit.campaign):
        if strike := owed_strike(entry):
            _close(strike)


def _roll_for_hit(
    tap: Tap,
    strike: Strike,
    weapon: Weapon,
    options: dict[str, Any] | None = None,
    foe: Character | None = None,
    extras: Sequence[Extra] = (),
) -> None:
    hit = strike.entry
    _close(strike)
    damage = with_extras(damage_of_hit(tap.visit, hit, weapon, options), extras)
    audience = hit.audience if strike.foe else _audience_for(tap, hit.audience, foe)
    _roll(tap, weapon, damage, audience, strike.foe or foe, hit)


def _audience_for(tap: Tap, audience: str, foe: Character | None) -> str:
    """Narrow the audience to the GM, if the roll would name a foe whom the players don't see."""
    return audience if foe is None or tap.visit.is_seen(foe) else Audience.GM


def _roll(
    tap: Tap, weapon: Weapon, damage: Damage, audience: str, foe: Character | None, hit: Entry | None = None
) -> None:
    visit = tap.visit
    # A foe who has gone out of sight since the hit may have a name that the players don't know.
    text = f"To {foe.name}" if foe and (audience == Audience.GM or visit.is_seen(foe)) else ""
    is_hidden = hit is not None and may_hide_critical(hit, visit.ruleset, damage.house)
    entry = roll_weapon(tap, weapon, damage, audience, hit=hit, text=text, hidden_target=is_hidden)
    if foe:
        _deal(tap, entry, foe, Record.load(entry.record).result.total, hit)


def roll_weapon(tap: Tap, weapon: Weapon, damage: Damage, audience: str, **fields: Any) -> Entry:
    """Roll a weapon's damage or healing and log the roll, without landing it. `fields` are the entry's."""
    character, fields = weapon.character, {"what": f"{weapon.name} damage"} | fields
    dice, remarks = tap.dice(audience, title=fields["what"]), rolled_by(tap, character)
    result = provided(tap.visit.ruleset.damage).roll(damage, dice)
    # The pool is the weapon's own dice that were thrown, which for a critical hit may be none.
    pool = tuple(die.face for die in result.own_dice) if dice.new else ()
    effect: Any = "" if weapon.effect == Weapon.Effect.ATTACK else weapon.effect
    record = Record(result, damage=damage, remarks=remarks, pool=pool, effect=effect)
    entry = tap.entry(character, audience, kind=Kind.DAMAGE, **fields)
    append(put_record(entry, record, dice))
    nudge(entry.campaign_id, topics.offers(entry.author_id), [entry.seat_id])
    return entry


def _deal(tap: Tap, damage: Entry, foe: Character, amount: int, hit: Entry | None) -> None:
    if foe.is_dead:
        return
    if damage.audience == Audience.EVERYONE or not tap.visit.is_seen(foe):
        health.land(tap.visit, damage, foe, sort="damage", amount=amount, hit=hit, is_new=True)
    elif foe.health:
        save_strike(damage, foe, in_fight=True)
        nudge(damage.campaign_id, topics.OFFERS, [])


def _close(strike: Strike) -> None:
    Strike.objects.filter(pk=strike.pk).update(owed=False)
    entry = strike.entry
    nudge(entry.campaign_id, topics.OFFERS, [] if entry.audience == Audience.GM else [entry.seat_id])
    if strike.foe_id:
        nudge(entry.campaign_id, topics.ROUND, [])
