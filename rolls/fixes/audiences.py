"""Changing who sees an entry after it is in the log."""

from dataclasses import replace

import msgspec
from django.db.models import QuerySet

from campaigns.support.writing import writing
from rolls.calls.clues import follow_clues, follow_hiding
from rolls.calls.loading import call_state
from rolls.calls.settling import settle
from rolls.fights.settling import settle_sight
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.readdressing import readdress, word_of_change
from rolls.log.record import Record
from rolls.log.visibility import as_seen
from rolls.models import ROLL_KINDS, Audience, Entry, Kind
from rolls.play.batches import MOST_AT_ONCE, still_to_go
from rolls.play.taps import Tap, log_change, once, redraw_boards
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import summary

from .state import roll_by_id

_VOID = "It is void, and counts for nothing."


@once
def reveal(tap: Tap, *, entry_id: str, only_unhide: bool = False) -> None:
    """Reveal a roll. With `only_unhide`, a roll that is no longer hidden keeps the secrets that it has."""
    roll = roll_by_id(entry_id)
    if only_unhide and not roll.hidden_from:
        return
    if roll.is_open:
        raise IllegalMove("Everyone can already see all of this roll.")
    _reveal(tap, [roll])


@once
def reveal_all(tap: Tap, *, call_id: str) -> str:
    """Reveal a call's rolls. Return a message if some are left for another tap."""
    rolls = secret_answers(call_id)
    if not rolls:
        raise IllegalMove("Everyone can already see all of these rolls.")
    _reveal(tap, rolls[:MOST_AT_ONCE])
    return still_to_go(len(rolls) - MOST_AT_ONCE)


def secret_answers(call_id: str | None) -> list[Entry]:
    """List a call's rolls that are partly or wholly hidden from someone, oldest first."""
    if call_id is None:
        return []
    rolls = Entry.objects.filter(call=call_id, kind__in=ROLL_KINDS, voided=False).select_related("character")
    return [roll for roll in rolls.order_by("number") if not roll.is_open]


def _reveal(tap: Tap, rolls: list[Entry]) -> None:
    """Reveal the rolls in full to everyone. If there are several, they answer the same call.

    A roll that the GM hid goes back to its earlier audience instead, and so does its damage.
    """
    put_back = [roll for roll in rolls if roll.hidden_from and not roll.voided]
    for roll in rolls:
        if roll.hidden_from:
            parts = _parts_of(roll).exclude(hidden_from="")
            showings = [(each, each.hidden_from) for each in (roll, *parts)]
        else:
            if roll.audience == Audience.GM:
                roll.record = msgspec.structs.replace(Record.load(roll.record), was_secret=True).dump()
            roll.hidden_target = False
            showings = [(roll, Audience.EVERYONE)]
            _show_critical_damage(roll)
        for entry, audience in showings:
            _show(tap, entry, audience)
            tap = replace(tap, key=None)
    if rolls[0].call_id:
        state = call_state(rolls[0].call_id)
        state.after_revealing()
        follow_clues(state)
    if put_back:
        settle(tap.visit, put_back[-1], prompt_changed=False)


def _show(tap: Tap, roll: Entry, audience: str) -> None:
    roll.audience, roll.hidden_from = audience, ""
    if roll.character:
        roll.seat_id = roll.character.player_id
    roll.save()
    ruleset, knows_target = tap.visit.ruleset, not roll.hidden_target
    result = as_seen(Record.load(roll.record), ruleset, knows_target=knows_target).result
    text = _VOID if roll.voided else summary(ruleset, result, with_target=knows_target)
    log_change(tap, roll, kind=Kind.FIX, who="The GM", what=f"revealed {roll.title}", text=text)
    settle_sight(tap.visit, roll)
    redraw_boards(roll)


def _show_critical_damage(hit: Entry) -> None:
    """Show a hit's full damage to everyone who sees that damage, now that the hit's target is no secret."""
    for damage in _parts_of(hit).filter(kind=Kind.DAMAGE, hidden_target=True):
        damage.hidden_target = False
        damage.save(update_fields=["hidden_target"])
        append(word_of_change(damage))


def _parts_of(roll: Entry) -> QuerySet[Entry]:
    """Find the rolls that share this roll's card: an attack's damage, or the saves against a spell."""
    return Entry.objects.filter(hit=roll, kind__in=(Kind.DAMAGE, Kind.CHECK))


def hide(*, visit: Visit, entry_id: str, audience: str) -> None:
    """Hide a roll and its damage from all but the `audience`. Its spent points and its effects stand."""
    with writing(visit.campaign):
        hit = roll_by_id(entry_id)
        for roll in (hit, *_parts_of(hit)):
            if roll.audience in (audience, Audience.GM):
                continue
            # A player who made the roll still knows that they made it.
            knows = audience == Audience.PRIVATE or roll.seat_id == roll.author_id
            nudge(
                roll.campaign_id, topics.BOARD, None if roll.audience == Audience.EVERYONE else [roll.seat_id]
            )
            readdress(roll, audience, roll.seat_id if knows else None)
            settle_sight(visit, roll)
            if roll.call_id:
                state = call_state(roll.call_id)
                state.after_hiding(roll)
                follow_hiding(state, roll)
