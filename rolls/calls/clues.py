"""Clues: a call's texts for success and for failure, put in the log for whoever earns them.

A clue is an entry of its own, so it is sent, searched and downloaded by its audience like any other. Which
clues there are follows from the call's rolls, and `follow_clues` brings the log in line with those rolls.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from campaigns.models import Campaign, Character, Member
from campaigns.support.pasted import published
from campaigns.support.signals import cast_changed
from campaigns.support.writing import writing
from rolls.log.entries import SESSION_GAP, append, appended, open_session_id
from rolls.log.live import nudge, topics
from rolls.log.readdressing import erase, word_of_change
from rolls.log.record import Record
from rolls.log.visibility import Viewer
from rolls.models import CLUE_KINDS, Audience, Call, Entry, Kind
from rolls.party.attendance import attendance_changed, fell
from rolls.play.latest import changes_hero_points, may_take_hero_point
from rolls.rules import RULESETS
from rolls.rules.groups import group_succeeds
from rolls.rules.values import SUCCESSES
from rolls.wording import listed

from .loading import call_state
from .state import CallState

_MOST_NAMED = 4


@dataclass(frozen=True)
class _Earned:
    """A text that a roll, or a group's rolls together, have earned."""

    text: str
    who: str
    audience: str
    seat_id: str | None
    # None for a group.
    roll_id: str | None
    # The failed rolls that earned a failure's text. A hero point on one of them might change the outcome.
    failures: Sequence[Entry]


def follow_clues(state: CallState) -> None:
    """Give the clues that the call's rolls have earned, and erase those that the rolls no longer earn."""
    call = state.call
    if not (call.win_text or call.lose_text):
        return
    in_log = {each.hit_id: each for each in _clues_of(call)}
    for earned in _earned(state, with_clues=in_log):
        _give(state, earned, in_log.pop(earned.roll_id, None))
    for clue in in_log.values():
        erase(clue)


def _clues_of(call: Call) -> QuerySet[Entry]:
    return Entry.objects.filter(call=call, kind__in=(*CLUE_KINDS, Kind.HELD_CLUE)).order_by("number")


def _earned(state: CallState, with_clues: Container[str | None] = ()) -> Iterator[_Earned]:
    """Yield the texts that are earned. `with_clues` has the ids of the rolls whose texts are in the log."""
    call = state.call
    # A correction may have taken a roll's target away.
    judged = [each for each in state.rolls if each.level is not None and not each.voided]
    counting = set(state.answers)
    rolls = [each for each in judged if each in counting]
    if call.mode == Call.Mode.GROUP:
        if rolls and not (state.waiting or call.closed):
            yield from _earned_by_group(call, state.answers)
        return
    # Further tries at an obstacle don't repeat a text that the character has already earned.
    firsts = {(each.character_id, each.who, each.outcome in SUCCESSES): each for each in reversed(rolls)}
    # Resetting an obstacle forgets its attempts, but takes away no text that they revealed.
    forgotten = [each for each in judged if each not in counting and each.pk in with_clues]
    for roll in sorted([*forgotten, *firsts.values()], key=lambda each: each.number):
        won = roll.outcome in SUCCESSES
        if text := _text(call, won=won):
            # Someone who rolled blind isn't told even that there is a clue.
            seat_id = roll.seat_id if roll.audience == Audience.PRIVATE else None
            who = "The group" if roll.kind == Kind.STRENGTH else roll.who
            yield _Earned(text, who, roll.audience, seat_id, roll.pk, [] if won else [roll])


def _earned_by_group(call: Call, rolls: list[Entry]) -> Iterator[_Earned]:
    """Yield the text of the group's outcome, for those who are told that outcome."""
    failures = [each for each in rolls if each.outcome not in SUCCESSES]
    won = group_succeeds(len(rolls) - len(failures), len(rolls))
    audience = Audience.EVERYONE if all(each.audience == Audience.EVERYONE for each in rolls) else Audience.GM
    if text := _text(call, won=won):
        yield _Earned(text, "The group", audience, None, None, [] if won else failures)


def _text(call: Call, *, won: bool) -> str:
    return published(call.win_text if won else call.lose_text).strip()


def _give(state: CallState, earned: _Earned, clue: Entry | None) -> None:
    """Put an earned text in the log, or hold it. `clue` is what the log has for the same roll so far."""
    is_held = clue is not None and clue.kind == Kind.HELD_CLUE
    given = clue if clue and not is_held and clue.text == earned.text else None
    # A text that a player has already read has nothing to wait for.
    awaited = [] if given and given.audience != Audience.GM else _awaited(state, earned)
    if given and not awaited:
        _readdress(given, earned)
        return
    if awaited:
        Character.objects.filter(pk__in=[each.character_id for each in awaited]).update(delays_clue=True)
        names = listed([each.who for each in awaited], _MOST_NAMED)
        new = _entry(state.call, earned, Kind.HELD_CLUE, what=f"Held while {names} may add a hero point")
        new.audience, new.seat_id = Audience.GM, None
        if clue and (clue.kind, clue.what, clue.text) == (new.kind, new.what, new.text):
            return
    else:
        new = _entry(state.call, earned, Kind.CLUE, who=earned.who, what="learns")
        if is_held and earned.audience != Audience.GM:
            _set_last_chance(earned.failures, "over")
        if clue and is_held and clue.text == earned.text and clue in _lapsed(clue.campaign_id):
            # The text stays in the session of its roll.
            _readdress(clue, earned)
            return
    if clue:
        erase(clue)
    append(new)


def _entry(call: Call, earned: _Earned, kind: Kind, **fields: Any) -> Entry:
    return Entry(
        campaign_id=call.campaign_id,
        kind=kind,
        call=call,
        hit_id=earned.roll_id,
        audience=earned.audience,
        seat_id=earned.seat_id,
        text=earned.text,
        **fields,
    )


def _readdress(clue: Entry, earned: _Earned) -> None:
    """Give a clue the audience of its roll. A shared clue stays shared."""
    if clue.kind == Kind.SHARED_CLUE and earned.audience != Audience.EVERYONE:
        return
    if (clue.kind, clue.audience, clue.seat_id) == (Kind.CLUE, earned.audience, earned.seat_id):
        return
    to_former_readers = word_of_change(clue)
    clue.kind, clue.audience, clue.seat_id = Kind.CLUE, earned.audience, earned.seat_id
    clue.who, clue.what, clue.author_id = earned.who, "learns", None
    clue.save()
    append(to_former_readers)
    append(word_of_change(clue))


def _awaited(state: CallState, earned: _Earned) -> list[Entry]:
    """List the failed rolls whose hero point the text waits for. A text for the GM alone needn't wait."""
    call = state.call
    if not earned.failures or earned.audience == Audience.GM or state.is_overcome(call):
        return []
    # Only rolls that the text's readers know of may end the wait, or its end would tell of a secret roll.
    readers = Viewer(
        call.campaign_id,
        RULESETS[call.campaign.ruleset],
        earned.seat_id,
        is_gm=earned.audience == Audience.PRIVATE and earned.seat_id is None,
    )
    undecided = (each for each in earned.failures if not Record.load(each.record).last_chance)
    present = (each for each in undecided if each.character and not each.character.is_unavailable)
    return [each for each in present if not state.too_late(call, each) and may_take_hero_point(readers, each)]


def _set_last_chance(rolls: Iterable[Entry], last_chance: Literal["declined", "over"]) -> None:
    """Take the offer of a late hero point on these rolls off the boards."""
    for roll in rolls:
        roll.record = msgspec.structs.replace(Record.load(roll.record), last_chance=last_chance).dump()
        roll.save(update_fields=["record"])
        nudge(roll.campaign_id, topics.OFFERS, [roll.seat_id])


def decline_hero_point(roll: Entry) -> None:
    """Turn down a late hero point on an answer to a call, so that no text waits for that point."""
    if roll.is_roll and roll.call_id and not Record.load(roll.record).last_chance:
        _set_last_chance([roll], "declined")
        follow_clues(call_state(roll.call_id))


def stop_waiting(held: Entry) -> None:
    """Show a held text now, at the GM's word."""
    if held.kind != Kind.HELD_CLUE:
        return
    if held.call_id is None:
        # The call was deleted with its skill.
        erase(held)
        return
    state = call_state(held.call_id)
    for earned in _earned(state):
        if earned.roll_id == held.hit_id:
            _set_last_chance(earned.failures, "over")
    follow_clues(state)


def show_held_clues(campaign_id: str) -> None:
    """Show every held text, so that none is left to turn up in the next session."""
    _show(_held(campaign_id))


def show_lapsed_clues(campaign: Campaign) -> None:
    """Show the texts that were still held when a session that nobody ended fell silent."""
    if not campaign.archived and _lapsed(campaign.pk).exists():
        with writing(campaign):
            _show(_lapsed(campaign.pk))


def _show(held: QuerySet[Entry]) -> None:
    # Showing one text may show others of its call, so the next is looked up afresh.
    for clue_id in list(held.order_by("number").values_list("pk", flat=True)):
        stop_waiting(Entry.objects.get(pk=clue_id))


def share(clue: Entry, by: Member) -> None:
    """Show a clue to everyone, as the newest card. The card says nothing of the roll."""
    if clue.kind != Kind.CLUE or clue.audience == Audience.EVERYONE:
        return
    shared = Entry(
        campaign_id=clue.campaign_id,
        kind=Kind.SHARED_CLUE,
        call_id=clue.call_id,
        hit_id=clue.hit_id,
        author=by,
        who="The GM" if by.is_gm else clue.who,
        what="shares",
        text=clue.text,
    )
    erase(clue)
    append(shared)


def take_back_share(shared: Entry) -> None:
    """Leave a shared clue to those who earned it."""
    if shared.kind != Kind.SHARED_CLUE:
        return
    roll = shared.hit
    # The call is gone if its skill was deleted, so the audience comes from the roll.
    audience = roll.audience if roll else Audience.GM
    seat_id = roll.seat_id if roll and audience == Audience.PRIVATE else None
    who = roll.who if roll and roll.kind != Kind.STRENGTH else "The group"
    shared.kind = Kind.CLUE
    _readdress(shared, _Earned(shared.text, who, audience, seat_id, shared.hit_id, []))


def follow_hiding(state: CallState, roll: Entry) -> None:
    """Hide the clue of a roll that the GM has just hidden, even if that clue was shared."""
    for clue in _clues_of(state.call):
        if clue.hit_id in (roll.pk, None):
            take_back_share(clue)
    follow_clues(state)


def _held(campaign_id: str) -> QuerySet[Entry]:
    # A clue has no outcome. Saying so lets the query use the index `entry_by_kind`.
    return Entry.objects.filter(campaign=campaign_id, outcome="", kind=Kind.HELD_CLUE, call__isnull=False)


def _lapsed(campaign_id: str) -> QuerySet[Entry]:
    """Find the held texts of earlier evenings. A text from just before a session starts has no session."""
    held = _held(campaign_id).filter(Q(session__isnull=False) | Q(created__lt=timezone.now() - SESSION_GAP))
    open_id = open_session_id(campaign_id)
    return held.exclude(session=open_id) if open_id else held


def _review(held: QuerySet[Entry]) -> None:
    for call_id in dict.fromkeys(held.order_by("number").values_list("call", flat=True)):
        follow_clues(call_state(call_id))


@receiver(cast_changed)
def review_held_clues(campaign_id: str, **_: Any) -> None:
    _review(_held(campaign_id))


@receiver(attendance_changed)
def review_after_leaving(campaign: Campaign, **_: Any) -> None:
    _review(_held(campaign.pk))


@receiver(fell)
def review_after_fall(character: Character, **_: Any) -> None:
    if character.delays_clue:
        _review(_held(character.campaign_id))


@receiver(appended)
def review_after_entry(entry: Entry, **_: Any) -> None:
    """Review the held texts after a roll by someone for whom one waits, or a change to their hero points."""
    character = entry.character
    if not (character and character.delays_clue):
        return
    held = _held(entry.campaign_id)
    if entry.is_roll and entry.audience != Audience.EVERYONE:
        _review(held.filter(hit__character=character, hit__audience=Audience.PRIVATE))
    elif entry.is_roll or changes_hero_points(entry):
        # The review marks the character again if a text still waits.
        Character.objects.filter(pk=character.pk).update(delays_clue=False)
        _review(held)
