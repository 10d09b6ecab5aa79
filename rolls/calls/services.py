"""The GM's calls: making, repeating, helping with and ending them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from campaigns.models import Character, new_id
from campaigns.writing import writing
from rolls.challenges.state import STRENGTH, challenge_state
from rolls.log.clock import now_after
from rolls.log.entries import append, post_news
from rolls.log.record import Record
from rolls.models import Audience, Call, Kind, Part
from rolls.play.odds import cannot_roll, unable
from rolls.play.taps import Tap, once, put_record, redraw_boards, require_unused_key
from rolls.play.visit import Visit
from rolls.rules.dice import RandomDice, pick
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove
from rolls.wording import listed

from .answers import roll_for_the_rest
from .outcomes import post_outcome
from .settling import redraw_call, settle, settle_call
from .state import NO_HELP, CallState, call_state
from .teamwork import strength_of

MAX_PENDING = 40


@once
def make_call(
    tap: Tap, *, call: Call, actors: Sequence[Character], observers: Sequence[Character] = (), times: int = 1
) -> str:
    """`call` is an unsaved pattern. Returns a line on whoever was left out, since they can't roll it."""
    visit = tap.visit
    require_unused_key(Call, tap.key)
    if visit.campaign.calls.filter(pending=True).count() + times > MAX_PENDING:
        raise IllegalMove(f"At most {MAX_PENDING} calls can be pending. Cancel some first.")
    left_out = _unable(visit, actors, call.skill_id or call.attribute_id, call.options)
    if call.mode == Call.Mode.SNEAK:
        left_out |= _unable(visit, observers, call.observer_skill_id, {})
    actors, observers = ([each for each in side if each not in left_out] for side in (actors, observers))
    call.digest = tap.digest
    # The first call takes the tap's key as its id.
    for pk in (tap.key or new_id(), *(new_id() for _ in range(times - 1))):
        _open(replace(tap, key=None), copy(call), pk, actors, observers)
    return f"Sent, but {cannot_roll(left_out)}" if left_out else ""


def repeat_call(tap: Tap, *, call_id: str) -> str | None:
    state = call_state(call_id)
    actors = state.characters(Part.Role.ACTOR, Part.Role.SHARER)
    return make_call(tap, call=state.call, actors=actors, observers=state.observers)


def _open(tap: Tap, call: Call, pk: str, actors: Sequence[Character], observers: Sequence[Character]) -> None:
    visit = tap.visit
    call.pk, call.campaign, call.created = pk, visit.campaign, now_after(visit.campaign.calls)
    call.closed, call.pending, call.reset_at = False, True, None
    call.threshold = pick(visit.ruleset.thresholds, RandomDice()) if visit.ruleset.thresholds else None
    roles = {Part.Role.ACTOR: actors, Part.Role.OBSERVER: observers}
    if call.mode in (Call.Mode.SPLIT, Call.Mode.CONTEST) and len(actors) < 2:
        raise IllegalMove("This takes at least two characters who can roll it.")
    if call.mode == Call.Mode.SPLIT:
        picked = pick(actors, RandomDice())
        roles = {Part.Role.ACTOR: [picked], Part.Role.SHARER: [each for each in actors if each != picked]}
    call.save(force_insert=True)
    Part.objects.bulk_create(
        Part(call=call, character=character, role=role)
        for role, group in roles.items()
        for character in group
    )
    if call.secret:
        roll_for_the_rest(tap, call.pk)
    redraw_call(call_state(call.pk))


def _unable(
    visit: Visit, characters: Sequence[Character], subject_id: str | None, options: dict
) -> dict[Character, str]:
    """Those to leave out, since a call that waited for them would never end. Refuses if that is everyone."""
    if not characters:
        raise IllegalMove("There is nobody to ask.")
    refusals = unable(visit, characters, subject_id, options)
    if len(refusals) == len(characters):
        raise IllegalMove(cannot_roll(refusals))
    return refusals


def cancel_call(*, visit: Visit, call_id: str) -> None:
    """Nothing happens if the last answer has come in meanwhile."""
    with writing(visit.campaign):
        state = call_state(call_id)
        if state.call.pending:
            _close(state)


def reveal_outcome(*, visit: Visit, call_id: str) -> None:
    """NPCs who have not rolled yet do so now; players must have."""
    with writing(visit.campaign):
        state = call_state(call_id)
        if not state.is_opposed:
            raise IllegalMove("Only a contest has an outcome to reveal.")
        if state.call.closed:
            return
        if players := [character for character in state.waiting if not character.is_npc]:
            raise IllegalMove(f"Still waiting for {listed(players)}. You can roll for them.")
        roll_for_the_rest(Tap(visit, None), call_id)
        state = call_state(call_id)
        post_outcome(visit, state)
        _close(state)


def _close(state: CallState) -> None:
    state.call.closed = True
    state.call.save(update_fields=["closed"])
    settle_call(state)
    redraw_call(state)


@once
def reset_obstacle(tap: Tap, *, call_id: str) -> None:
    state = call_state(call_id)
    call = state.call
    if call.mode != Call.Mode.OBSTACLE:
        raise IllegalMove("Only an obstacle can be reset.")
    if call.closed:
        raise IllegalMove("This call is over.")
    what = f"Obstacle reset: {call.reason or state.title(tap.visit)}"
    news = post_news(
        tap.visit.member, Kind.TABLE, what, text="Its dice and tries are forgotten.", **tap.receipt
    )
    call.reset_at = news.created
    call.save(update_fields=["reset_at"])
    settle_call(call_state(call_id))
    redraw_call(state)


def let_try(*, visit: Visit, call_id: str, character: Character) -> None:
    """Someone who was not asked has a go at an obstacle, on the dice that it remembers."""
    with writing(visit.campaign):
        state = call_state(call_id)
        call = state.call
        if call.mode != Call.Mode.OBSTACLE or not state.is_pending:
            raise IllegalMove("Only an obstacle that still stands can be tried by someone else.")
        _unable(visit, [character], call.skill_id or call.attribute_id, call.options)
        call.parts.get_or_create(character=character, role=Part.Role.ACTOR)
        redraw_call(call_state(call_id))


def set_helping(*, visit: Visit, call_id: str, character: Character, helping: bool) -> None:
    with writing(visit.campaign):
        state = call_state(call_id)
        if helping == (character in state.helpers):
            return
        if not helping:
            state.call.parts.filter(character=character, role=Part.Role.HELPER).delete()
        elif not state.is_open_to(visit.member):
            raise IllegalMove(NO_HELP)
        elif refusal := state.help_refusal(visit, character):
            raise IllegalMove(refusal)
        else:
            Part.objects.create(call=state.call, character=character, role=Part.Role.HELPER)
        redraw_call(state if not helping else call_state(call_id))


def hand_over_lead(*, visit: Visit, call_id: str) -> None:
    """The best helper rolls instead, and the one who was asked helps if they can."""
    with writing(visit.campaign):
        state = call_state(call_id)
        leader = state.better_leader(visit)
        if leader is None:
            raise IllegalMove("The best of them is already leading.")
        former, parts = state.actors[0], state.call.parts
        parts.filter(role=Part.Role.ACTOR).delete()
        parts.filter(character=leader).update(role=Part.Role.ACTOR)
        if not call_state(call_id).help_refusal(visit, former):
            parts.create(character=former, role=Part.Role.HELPER)
        redraw_call(state)


@once
def roll_strength(tap: Tap, *, call_id: str, character: Character) -> None:
    """One of the group rolls their combined strength."""
    state = call_state(call_id)
    call = state.call
    if call.mode != Call.Mode.STRENGTH:
        raise IllegalMove("This call is not for combined strength.")
    state.check_waiting(character)
    if call.challenge_id and (refusal := challenge_state(call.challenge_id).refusal(STRENGTH)):
        raise IllegalMove(refusal)
    strength, dice = strength_of(tap.visit, state), tap.dice(Audience.EVERYONE)
    names = [each.label for each in strength.strengths]
    entry = tap.entry(
        character,
        Audience.EVERYONE,
        kind=Kind.STRENGTH,
        who=listed(names, 3),
        what="Combined strength",
        text=call.reason,
        hidden_target=call.hidden_target and call.target is not None,
        call=call,
        challenge_id=call.challenge_id,
    )
    append(
        put_record(
            entry,
            Record.of(provided(tap.visit.ruleset.strength).plan(strength).roll(dice), strength=strength),
            dice,
        )
    )
    settle(tap.visit, entry)
    redraw_boards(entry)
