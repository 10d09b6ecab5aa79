"""Changing a roll after it is made: a late hero point, and the GM's reveal, correction and void."""

from dataclasses import replace
from typing import Any

import msgspec

from ..cards import public_outcome
from ..log import append
from ..models import Audience, Entry, Kind
from ..record import Record
from ..rules.checks import Check
from ..rules.dice import RememberedDice
from ..rules.values import Refused, Result
from ..state.calls import call_state
from ..state.latest import is_latest, late_hero_refusal
from ..terms import check_hero_point
from .checks import SAME_DICE
from .party import add_hero_points
from .rolling import Tap, once, put_record, redraw_boards, redraw_sheet
from .settling import settle

CORRECTED = "Corrected"


@once
def add_hero_die(tap: Tap, *, entry_id: str) -> None:
    entry, record = _roll(entry_id)
    if refusal := late_hero_refusal(tap.scene, entry):
        raise Refused(refusal)
    if not (record.check and entry.character and is_latest(tap.scene.viewer, entry)):
        raise Refused("Too late: there has been another roll since.")
    check_hero_point(entry.character, entry.audience)
    check = replace(record.check, hero=True)
    result, dice = _check_again(tap, entry, record, check)
    remarks = (*record.remarks, "Hero point added after the roll")
    _rewrite(entry, msgspec.structs.replace(record, check=check, result=result, remarks=remarks), dice)
    _amend(tap, entry, Kind.HERO, entry.who, f"spends a hero point on {entry.what}", _change(record, result))


@once
def correct(tap: Tap, *, entry_id: str, target: int | None, options: dict[str, Any]) -> None:
    """The dice and the house rules of the time stand; only dice that are now missing are rolled."""
    entry, record = _roll(entry_id)
    if entry.voided:
        raise Refused("A voided roll can't be corrected.")
    if entry.challenge_id and target is None:
        raise Refused("An attempt at a challenge needs a target.")
    fields, result, dice = _corrected(tap, entry, record, target, options)
    if record.pool:
        fields["pool"] = max(record.pool, Record.of(result).pool, key=len)
    remarks = tuple(dict.fromkeys([*record.remarks, CORRECTED]))
    _rewrite(entry, msgspec.structs.replace(record, result=result, remarks=remarks, **fields), dice)
    # Someone who rolled blind learns nothing of a correction.
    seen = entry.audience != Audience.GM
    _amend(tap, entry, Kind.FIX, "The GM", f"corrected {_name(entry)}", _change(record, result), seated=seen)


@once
def void(tap: Tap, *, entry_id: str) -> None:
    entry, record = _roll(entry_id)
    if entry.voided:
        raise Refused("This roll is already void.")
    entry.voided = True
    entry.save(update_fields=["voided"])
    if character := entry.character:
        if entry.hero_spent:
            add_hero_points(character, 1)
        if record.used_conditions:
            character.conditions = list(dict.fromkeys([*character.conditions, *record.used_conditions]))
            character.save(update_fields=["conditions"])
            redraw_sheet(character)
    refund = "The hero point comes back." if entry.hero_spent else ""
    _amend(tap, entry, Kind.FIX, "The GM", f"voided {_name(entry)}", refund)


@once
def reveal(tap: Tap, *, entry_id: str) -> None:
    entry, record = _roll(entry_id)
    if entry.audience == Audience.EVERYONE and not entry.hidden_target:
        raise Refused("Everyone can already see all of this roll.")
    entry.audience, entry.hidden_target = Audience.EVERYONE, False
    entry.save(update_fields=["audience", "hidden_target"])
    against = "" if record.result.target is None else f", against {record.result.target}"
    _amend(tap, entry, Kind.FIX, "The GM", f"revealed {_name(entry)}", f"{_summary(record.result)}{against}")


def _roll(entry_id: str) -> tuple[Entry, Record]:
    entry = Entry.objects.select_related("character", "call").get(pk=entry_id)
    if not entry.is_roll:
        raise Refused("That is not a roll.")
    return entry, Record.load(entry.record)


def _corrected(
    tap: Tap, entry: Entry, record: Record, target: int | None, options: dict[str, Any]
) -> tuple[dict[str, Any], Result, RememberedDice]:
    """The record's changed fields, the new result and the dice that gave it."""
    if record.check:
        check = replace(record.check, target=target, options=options)
        result, dice = _check_again(tap, entry, record, check)
        chance = None if SAME_DICE in record.remarks else tap.scene.ruleset.plan(check).chance()
        entry.chance = None if chance is None else float(chance)
        return {"check": check, "chance": "" if chance is None else str(chance)}, result, dice
    dice = tap.dice(entry.audience, record.pool)
    if record.strength:
        strength = replace(record.strength, target=target, options=options)
        return {"strength": strength}, strength.roll(dice), dice
    if record.damage:
        damage = replace(record.damage, options=options)
        return {"damage": damage}, damage.roll(dice), dice
    if record.initiative:
        initiative = replace(record.initiative, options=options)
        dice = tap.dice(entry.audience, initiative.line_up(record.pool))
        return {"initiative": initiative}, initiative.roll(dice), dice
    raise Refused("A free roll has nothing to correct. Void it and roll again.")


def _check_again(tap: Tap, entry: Entry, record: Record, check: Check) -> tuple[Result, RememberedDice]:
    plan, pool = tap.scene.ruleset.plan(check), record.pool
    if entry.call_id and entry in (state := call_state(entry.call_id)).answers:
        pool = max(pool, state.remembered, key=len)
    count = plan.throw.count
    hero = [die.face for die in record.result.dice if die.role == "hero"]
    dice = tap.dice(entry.audience, [*[*pool, *[None] * count][:count], *hero])
    return plan.roll(dice), dice


def _rewrite(entry: Entry, record: Record, dice: RememberedDice) -> None:
    refund = entry.hero_spent - record.result.hero_spent
    if refund and entry.character:
        add_hero_points(entry.character, refund)
    put_record(entry, record, dice).save()


def _amend(tap: Tap, roll: Entry, kind: Kind, who: str, what: str, text: str, *, seated: bool = True) -> None:
    """Log a change for all who can see the roll, redraw its card, and work out again what it fed."""
    news = tap.entry(roll.character, roll.audience, kind=kind, who=who, what=what, text=text, redraws=roll)
    news.seat_id, news.hidden_target = roll.seat_id if seated else None, roll.hidden_target
    append(news)
    settle(tap.scene, roll, prompt_changed=roll.voided)
    if seated:
        redraw_boards(roll)


def _name(entry: Entry) -> str:
    return f"{entry.who}’s {entry.what}"


def _summary(result: Result) -> str:
    outcome = public_outcome(result.outcome)
    totals = " and ".join(map(str, result.totals or [result.total]))
    return f"{totals}, {outcome.label.lower()}" if outcome else totals


def _change(before: Record, after: Result) -> str:
    return f"Was {_summary(before.result)}; now {_summary(after)}."
