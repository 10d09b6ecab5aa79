"""The GM's calls: making, repeating, helping with and ending them."""

from copy import copy
from dataclasses import replace

from django.db.models import Sum

from campaigns.access import cast_of
from campaigns.models import Character, new_id
from campaigns.support.writing import writing
from rolls.log.clock import now_after
from rolls.log.live import topics
from rolls.models import Alternative, Call, Part, Scene
from rolls.models.calls import PENDING
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.odds import cannot_roll
from rolls.play.roster import Roster
from rolls.play.setups import CallSetup
from rolls.play.taps import Tap, once, require_unused_key
from rolls.play.visit import Visit
from rolls.rules.dice import RandomDice, pick
from rolls.rules.values import IllegalMove

from .answers import roll_for_the_rest
from .clues import follow_clues
from .draft import who_can_roll
from .kinds import draft_of, kind_of
from .loading import call_state
from .repeating import picked_again
from .settling import close_call, redraw_call
from .state import NO_HELP, CallState, Cast, parts_for

MAX_PENDING = 20
# The most characters in one new call, in all the calls of one setup, and in all pending calls.
MAX_CAST = 120
MAX_CAST_AT_ONCE = 240
MAX_PENDING_CAST = 1000
_PENDING_IDS = Call.objects.filter(PENDING).order_by().values_list("pk", flat=True)


@once
def make_call(tap: Tap, *, setup: CallSetup, scene: Scene | None = None) -> str:
    """Make the setup's call or calls. Return a notice about anyone who was left out, or is yet to roll.

    The NPCs' counts come from `scene`, or else from the current scene.
    """
    draft = draft_of(setup, Roster(tap.visit, scene))
    for problem in draft.problems():
        raise IllegalMove(problem.message)
    return _make_calls(tap, draft.state({}), draft.picked(), setup.times)


@once
def repeat_call(tap: Tap, *, call_id: str) -> str:
    """Make a call again, for today's party or else the same living characters, and as many of each NPC."""
    state = call_state(call_id)
    if not kind_of(state.call.mode).is_the_gms:
        raise IllegalMove("That can't be done with this kind of call.")
    picked = picked_again(tap.visit, state, list(cast_of(state.call.campaign_id)))
    return _make_calls(tap, replace(state, parts=[], rolls=[]), picked, state.call.places)


def _make_calls(tap: Tap, pattern: CallState, picked: Cast, times: int) -> str:
    visit, call = tap.visit, pattern.call
    require_unused_key(Call, tap.key)
    require_room(visit, sum(map(len, picked.values())), times)
    able, left_out = who_can_roll(visit, pattern, picked)
    call.digest, call.places, call.offers_choice = tap.digest, times, bool(pattern.alternatives)
    # The first call takes the tap's key as its id.
    ids = (tap.key or new_id(), *(new_id() for _ in range(times - 1)))
    # A board has the newest call on top, so the places count down.
    places = zip(ids, range(times, 0, -1), strict=True)
    unrolled = sum(_open(replace(tap, key=None), pattern, pk, place, able) for pk, place in places)
    notices = (
        f"Sent, but {cannot_roll(left_out)}" if left_out else "",
        f"{MOST_AT_ONCE} have rolled. Roll for the other {unrolled} on the board." if unrolled else "",
    )
    return " ".join(filter(None, notices))


def require_room(visit: Visit, cast: int, times: int) -> None:
    if cast > MAX_CAST:
        raise IllegalMove(f"A call can ask at most {MAX_CAST} characters. Make it several calls.")
    if cast * times > MAX_CAST_AT_ONCE:
        raise IllegalMove(f"With {cast} characters, send at most {MAX_CAST_AT_ONCE // cast} at a time.")
    pending = list(_PENDING_IDS.filter(campaign=visit.campaign.pk))
    if len(pending) + times > MAX_PENDING:
        raise IllegalMove(f"At most {MAX_PENDING} calls can be pending. Cancel some first.")
    asked = (
        Part.objects.filter(call__in=pending).aggregate(sum=Sum("count", default=0))["sum"] if pending else 0
    )
    if asked + cast * times > MAX_PENDING_CAST:
        limit = f"Pending calls can ask at most {MAX_PENDING_CAST:,} characters in all."
        raise IllegalMove(f"{limit} Ask fewer, or cancel some.")


def _open(tap: Tap, pattern: CallState, pk: str, place: int, picked: Cast) -> int:
    """Save a call and roll it if it is secret. Return how many secret rolls are left for another tap."""
    visit, call = tap.visit, copy(pattern.call)
    call.pk, call.campaign, call.created = pk, visit.campaign, now_after(visit.campaign.calls)
    call.closed, call.pending, call.reset_at, call.place = False, True, None, place
    call.threshold = pick(visit.ruleset.thresholds, RandomDice()) if visit.ruleset.thresholds else None
    cast = pattern.cast(picked)
    call.save(force_insert=True)
    Alternative.objects.bulk_create(
        Alternative(call=call, skill_id=each.skill_id, target=each.target, position=each.position)
        for each in pattern.alternatives
    )
    parts = Part.objects.bulk_create(parts_for(call, cast))
    state = replace(pattern, call=call, parts=parts)
    _, unrolled = roll_for_the_rest(tap, state) if call.secret else (0, 0)
    redraw_call(state, topics.call(call.pk))
    return unrolled


def cancel_call(*, visit: Visit, call_id: str) -> None:
    """Close a call, unless its last answer has come in meanwhile."""
    with writing(visit.campaign):
        state = call_state(call_id)
        if state.call.pending:
            close_call(state)
            state.after_cancelling()
            follow_clues(state)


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
    """Have the best helper roll instead. The former leader becomes a helper, if able to help."""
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
