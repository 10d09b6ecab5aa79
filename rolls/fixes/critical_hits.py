"""Works a hit's damage out again when a correction makes the hit critical, or no longer critical."""

from dataclasses import replace
from functools import partial

import msgspec

from rolls.health import services as health
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.readdressing import word_of_change
from rolls.log.record import Record
from rolls.log.visibility import as_seen, may_hide_critical
from rolls.models import Audience, Entry, Kind
from rolls.play.taps import Tap, log_change, put_record
from rolls.play.visit import Visit
from rolls.rules.ruleset import provided
from rolls.rules.values import CRITICALS, Outcome

from .same_dice import roll_again


def follow_hit(visit: Visit, hit: Entry, was: Outcome | None) -> None:
    """Work the hit's damage out again. The damage dice stand, and the server rolls any that are missing."""
    for damage in Entry.objects.filter(hit=hit, kind=Kind.DAMAGE, voided=False):
        # Where players can't see a critical, they must not be able to tell whether the correction changed it.
        if damage.hidden_target or (was != hit.outcome and {was, hit.outcome} & set(CRITICALS)):
            _follow(Tap(visit, None), hit, damage)


def _follow(tap: Tap, hit: Entry, damage: Entry) -> None:
    ruleset, was_hidden = tap.visit.ruleset, damage.hidden_target
    before = Record.load(damage.record)
    assert before.damage
    damage.hidden_target = may_hide_critical(hit, ruleset, before.damage.house)
    after = _rewrite(tap, damage, before, critical=hit.outcome in CRITICALS)
    was = as_seen(before, ruleset, knows_target=not was_hidden).result.total
    now = as_seen(after, ruleset, knows_target=not damage.hidden_target).result.total
    if was_hidden and damage.hidden_target:
        word = word_of_change(damage)
        word.audience, word.seat_id = Audience.GM, None
        append(word)
    else:
        text = f"Still {now}." if was == now else f"Was {was}; now {now}."
        news = {"kind": Kind.FIX, "who": "The GM", "what": f"corrected {damage.title}", "text": text}
        log_change(tap, damage, seated=damage.audience != Audience.GM, **news)
    health.correct_wounds(tap.visit, damage, after.result.total)
    nudge(damage.campaign_id, topics.OFFERS, [])


def _rewrite(tap: Tap, entry: Entry, record: Record, *, critical: bool) -> Record:
    assert record.damage
    ruleset, damage = tap.visit.ruleset, replace(record.damage, critical=critical)
    roll = partial(provided(ruleset.damage).roll, damage)
    result, dice = roll_again(tap, entry, record, roll, record.pool)
    # A fluke rolls nothing, so its faces stay out of the pool.
    pool = max(record.pool, Record.of(result).pool, key=len) if dice.new else record.pool
    record = msgspec.structs.replace(record, damage=damage, result=result, pool=pool)
    put_record(entry, record, dice).save()
    return record
