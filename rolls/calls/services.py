"""The GM's calls: making, repeating, helping with and ending them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from campaigns.models import Character, new_id
from campaigns.writing import writing
from rolls.challenges.state import STRENGTH, challenge_state
from rolls.log.clock import now_after
from rolls.log.entries import announce, append
from rolls.log.record import Record
from rolls.models import Audience, Call, Kind, Part
from rolls.play.odds import cannot_roll, unable
from rolls.play.scene import Scene
from rolls.play.taps import Tap, once, put_record, redraw_boards, require_unused_key
from rolls.rules.dice import RandomDice, pick
from rolls.rules.ruleset import provided
from rolls.rules.values import Refused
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
    scene = tap.scene
    require_unused_key(Call, tap.key)
    if scene.campaign.calls.filter(pending=True).count() + times > MAX_PENDING:
        raise Refused(f"At most {MAX_PENDING} calls can be pending. Cancel some first.")
    left_out = _unable(scene, actors, call.skill_id or call.attribute_id, call.options)
    if call.mode == Call.Mode.SNEAK:
        left_out |= _unable(scene, observers, call.observer_skill_id, {})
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
    scene = tap.scene
    call.pk, call.campaign, call.created = pk, scene.campaign, now_after(scene.campaign.calls)
    call.closed, call.pending, call.reset_at = False, True, None
    call.threshold = pick(scene.ruleset.thresholds, RandomDice()) if scene.ruleset.thresholds else None
    roles = {Part.Role.ACTOR: actors, Part.Role.OBSERVER: observers}
    if call.mode in (Call.Mode.SPLIT, Call.Mode.CONTEST) and len(actors) < 2:
        raise Refused("This takes at least two characters who can roll it.")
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
    scene: Scene, characters: Sequence[Character], subject_id: str | None, options: dict
) -> dict[Character, str]:
    """Those to leave out, since a call that waited for them would never end. Refuses if that is everyone."""
    if not characters:
        raise Refused("There is nobody to ask.")
    refusals = unable(scene, characters, subject_id, options)
    if len(refusals) == len(characters):
        raise Refused(cannot_roll(refusals))
    return refusals


def cancel_call(*, scene: Scene, call_id: str) -> None:
    """Nothing happens if the last answer has come in meanwhile."""
    with writing(scene.campaign):
        state = call_state(call_id)
        if state.call.pending:
            _close(state)


def reveal_outcome(*, scene: Scene, call_id: str) -> None:
    """NPCs who have not rolled yet do so now; players must have."""
    with writing(scene.campaign):
        state = call_state(call_id)
        if not state.is_opposed:
            raise Refused("Only a contest has an outcome to reveal.")
        if state.call.closed:
            return
        if players := [character for character in state.waiting if not character.is_npc]:
            raise Refused(f"Still waiting for {listed(players)}. You can roll for them.")
        roll_for_the_rest(Tap(scene, None), call_id)
        state = call_state(call_id)
        post_outcome(scene, state)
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
        raise Refused("Only an obstacle can be reset.")
    if call.closed:
        raise Refused("This call is over.")
    what = f"Obstacle reset: {call.reason or state.title(tap.scene)}"
    news = announce(
        tap.scene.member, Kind.TABLE, what, text="Its dice and tries are forgotten.", **tap.receipt
    )
    call.reset_at = news.created
    call.save(update_fields=["reset_at"])
    settle_call(call_state(call_id))
    redraw_call(state)


def let_try(*, scene: Scene, call_id: str, character: Character) -> None:
    """Someone who was not asked has a go at an obstacle, on the dice that it remembers."""
    with writing(scene.campaign):
        state = call_state(call_id)
        call = state.call
        if call.mode != Call.Mode.OBSTACLE or not state.is_pending:
            raise Refused("Only an obstacle that still stands can be tried by someone else.")
        _unable(scene, [character], call.skill_id or call.attribute_id, call.options)
        call.parts.get_or_create(character=character, role=Part.Role.ACTOR)
        redraw_call(call_state(call_id))


def set_helping(*, scene: Scene, call_id: str, character: Character, helping: bool) -> None:
    with writing(scene.campaign):
        state = call_state(call_id)
        if helping == (character in state.helpers):
            return
        if not helping:
            state.call.parts.filter(character=character, role=Part.Role.HELPER).delete()
        elif not state.is_open_to(scene.member):
            raise Refused(NO_HELP)
        elif refusal := state.help_refusal(scene, character):
            raise Refused(refusal)
        else:
            Part.objects.create(call=state.call, character=character, role=Part.Role.HELPER)
        redraw_call(state if not helping else call_state(call_id))


def hand_over_lead(*, scene: Scene, call_id: str) -> None:
    """The best helper rolls instead, and the one who was asked helps if they can."""
    with writing(scene.campaign):
        state = call_state(call_id)
        leader = state.better_leader(scene)
        if leader is None:
            raise Refused("The best of them is already leading.")
        former, parts = state.actors[0], state.call.parts
        parts.filter(role=Part.Role.ACTOR).delete()
        parts.filter(character=leader).update(role=Part.Role.ACTOR)
        if not call_state(call_id).help_refusal(scene, former):
            parts.create(character=former, role=Part.Role.HELPER)
        redraw_call(state)


@once
def heave(tap: Tap, *, call_id: str, character: Character) -> None:
    """One of the group rolls their combined strength."""
    state = call_state(call_id)
    call = state.call
    if call.mode != Call.Mode.STRENGTH:
        raise Refused("This call is not for combined strength.")
    state.check_waiting(character)
    if call.challenge_id and (refusal := challenge_state(call.challenge_id).refusal(STRENGTH)):
        raise Refused(refusal)
    strength, dice = strength_of(tap.scene, state), tap.dice(Audience.EVERYONE)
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
            Record.of(provided(tap.scene.ruleset.strength).plan(strength).roll(dice), strength=strength),
            dice,
        )
    )
    settle(tap.scene, entry)
    redraw_boards(entry)
