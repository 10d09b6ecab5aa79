"""Changing a roll after it is made: a late hero point, and the GM's correction and void."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from campaigns.models import Character
from rolls.calls.loading import call_state
from rolls.checks.services import title_of, used_conditions
from rolls.log.record import Record
from rolls.log.visibility import as_seen
from rolls.models import Audience, Entry, Kind
from rolls.party.services import add_hero_points
from rolls.play.conditions import gain, keys_in_force, use_up
from rolls.play.latest import is_latest
from rolls.play.taps import Tap, log_change, once, put_record, redraw_boards, redraw_sheet, void_and_announce
from rolls.play.terms import check_hero_point
from rolls.rules.checks import Check
from rolls.rules.conditions import HeldCondition
from rolls.rules.dice import RememberedDice
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove, Outcome, Result
from rolls.wording import summary

from .critical_hits import follow_hit
from .following import following_fix
from .same_dice import padded, roll_again
from .state import late_hero_refusal, roll_by_id

REFUNDED = "The hero point comes back."


@once
def add_hero_die(tap: Tap, *, entry_id: str) -> None:
    entry, record = _roll(entry_id)
    if refusal := late_hero_refusal(tap.visit, entry):
        raise IllegalMove(refusal)
    if not (record.check and entry.character and is_latest(tap.visit.viewer, entry)):
        raise IllegalMove("Too late: there has been another roll since.")
    check_hero_point(entry.character, entry.audience)
    check = replace(record.check, hero=True)
    result, dice = _check_again(tap, entry, record, check)
    with following_fix(tap.visit, entry):
        _rewrite(entry, msgspec.structs.replace(record, check=check, result=result, late_hero=True), dice)
        what, text = f"spends a hero point on {entry.what}", _change(tap, entry, record, result)
        log_change(tap, entry, kind=Kind.HERO, who=entry.who, what=what, text=text)


@once
def correct(
    tap: Tap,
    *,
    entry_id: str,
    target: int | None,
    options: dict[str, Any],
    not_an_action: bool = False,
    added: int | str | None = None,
) -> None:
    """Judge a roll again under other terms.

    The roll's dice and the house rules under which it was made stand. Only dice that are now missing are
    rolled. Unless it is None, `added` replaces the modifier that the roller added to a check.
    """
    entry, record = _roll(entry_id)
    if entry.voided:
        raise IllegalMove("A voided roll can't be corrected.")
    if entry.challenge_id and target is None:
        raise IllegalMove("An attempt at a challenge needs a target.")
    # Someone who rolled blind learns nothing of a correction.
    seated = entry.audience != Audience.GM
    with following_fix(tap.visit, entry, seated=seated):
        if record.check and (not_an_action or options.get("save")):
            record = msgspec.structs.replace(record, check=replace(record.check, actions=1))
            _leave_round(entry)
        if record.check and added is not None:
            record = msgspec.structs.replace(record, check=replace(record.check, added=added))
        fields, result, dice = _corrected(tap, entry, record, target, options)
        if record.pool:
            fields["pool"] = max(record.pool, Record.of(result).pool, key=len)
        _rewrite(entry, msgspec.structs.replace(record, result=result, corrected=True, **fields), dice)
        what, text = f"corrected {entry.title}", _change(tap, entry, record, result)
        log_change(tap, entry, kind=Kind.FIX, who="The GM", what=what, text=text, seated=seated)
    if record.check:
        follow_hit(tap.visit, entry, was=record.result.outcome)


@once
def void(tap: Tap, *, entry_id: str) -> None:
    entry, record = _roll(entry_id)
    if entry.voided:
        raise IllegalMove("This roll is already void.")
    with following_fix(tap.visit, entry):
        void_and_announce(tap, entry, REFUNDED if entry.hero_spent else "")
        if character := entry.character:
            if entry.hero_spent:
                add_hero_points(character, 1)
            _change_conditions(character, back=record.used_conditions)


def _roll(entry_id: str) -> tuple[Entry, Record]:
    entry = roll_by_id(entry_id)
    return entry, Record.load(entry.record)


def _corrected(
    tap: Tap, entry: Entry, record: Record, target: int | None, options: dict[str, Any]
) -> tuple[dict[str, Any], Result, RememberedDice]:
    """Return the record's changed fields, the new result and the dice that gave that result."""
    if record.check:
        return _corrected_check(tap, entry, record, replace(record.check, target=target, options=options))
    ruleset = tap.visit.ruleset
    if record.strength:
        strength = replace(record.strength, target=target, options=options)
        plan = provided(ruleset.strength).plan(strength)
        return {"strength": strength}, *roll_again(tap, entry, record, plan.roll, record.pool)
    if record.damage:
        damage = replace(record.damage, options=options)
        roll = partial(provided(ruleset.damage).roll, damage)
        return {"damage": damage}, *roll_again(tap, entry, record, roll, record.pool)
    if record.initiative:
        rules, initiative = provided(ruleset.initiative), replace(record.initiative, options=options)
        dice = tap.dice(entry.audience, rules.line_up(initiative, record.pool), title=entry.title)
        return {"initiative": initiative}, rules.roll(initiative, dice), dice
    raise IllegalMove("A free roll has nothing to correct. Void it and roll again.")


def _corrected_check(
    tap: Tap, entry: Entry, record: Record, check: Check
) -> tuple[dict[str, Any], Result, RememberedDice]:
    late = record.late_hero
    as_made = replace(check, hero=False) if late else check
    result, dice = _check_again(tap, entry, record, as_made)
    if late and result.outcome is Outcome.BODGE:
        # A point can't be added to a bodge.
        check, late = as_made, False
    elif late:
        faces = [die.face for die in result.own_dice] + _hero_faces(record)
        faces += [face for _, extra in result.extra_faces for face in extra]
        result = tap.visit.ruleset.plan(check).roll(tap.dice(entry.audience, faces))
    chance = None if record.same_dice else tap.visit.ruleset.plan(as_made).chance()
    entry.chance = None if chance is None else float(chance)
    # The record doesn't hold an attack's weapon, so the title stays unless the correction changes it.
    if record.check and title_of(check) != title_of(record.check):
        entry.what = title_of(check)
    fields = {
        "check": check,
        "chance": "" if chance is None else str(chance),
        "late_hero": late,
        "used_conditions": _use_conditions_again(tap, entry, record, check),
    }
    return fields, result, dice


def _use_conditions_again(tap: Tap, entry: Entry, record: Record, check: Check) -> tuple[str, ...]:
    """Return the conditions that the roll uses up, now that the GM may have switched some off or on."""
    character = entry.character
    if character is None or record.check is None:
        return record.used_conditions
    before, now = (used_conditions(tap, character, each, entry.audience) for each in (record.check, check))
    gone = [key for key in now if key not in before and key in keys_in_force(character)]
    _change_conditions(character, back=[key for key in record.used_conditions if key not in now], gone=gone)
    return tuple(key for key in now if key in (*record.used_conditions, *gone))


def _change_conditions(character: Character, *, back: Collection[str], gone: Collection[str] = ()) -> None:
    if back or gone:
        gain(character, map(HeldCondition, back))
        use_up(character, gone)
        character.save(update_fields=["conditions"])
        redraw_sheet(character)


def _leave_round(entry: Entry) -> None:
    if entry.audience == Audience.EVERYONE:
        redraw_boards(entry)
    entry.round = None


def _hero_faces(record: Record) -> list[int]:
    return [die.face for die in record.result.dice if die.role == "hero"]


def _check_again(tap: Tap, entry: Entry, record: Record, check: Check) -> tuple[Result, RememberedDice]:
    plan, pool = tap.visit.ruleset.plan(check), record.pool
    if entry.call_id and entry in (state := call_state(entry.call_id)).answers:
        pool = max(pool, state.remembered, key=len)
    return roll_again(tap, entry, record, plan.roll, [*padded(pool, plan.throw.count), *_hero_faces(record)])


def _rewrite(entry: Entry, record: Record, dice: RememberedDice) -> None:
    refund = entry.hero_spent - record.result.hero_spent
    if refund and entry.character:
        add_hero_points(entry.character, refund)
    put_record(entry, record, dice).save()


def _change(tap: Tap, roll: Entry, before: Record, after: Result) -> str:
    """Put a correction into words.

    The words name a target that changed, unless the target is hidden, since players read them too.
    """
    retargeted = before.result.target != after.target and not roll.hidden_target
    ruleset, records = tap.visit.ruleset, (before, msgspec.structs.replace(before, result=after))
    results = (as_seen(each, ruleset, knows_target=not roll.hidden_target).result for each in records)
    was, now = (summary(ruleset, each, with_target=retargeted) for each in results)
    refund = f" {REFUNDED}" if before.result.hero_spent and not after.hero_spent else ""
    return f"Still {now}.{refund}" if was == now else f"Was {was}; now {now}.{refund}"
