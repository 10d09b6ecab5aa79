"""Whom a repeated call asks."""

from campaigns.models import Character
from campaigns.models.absences import was_away
from rolls.models import Audience
from rolls.play.visit import Visit

from .state import CallState, Cast


def picked_again(visit: Visit, state: CallState, cast: list[Character]) -> Cast:
    """Return the call's characters, less dead heroes. If they were the whole party, it is today's party."""
    call = state.call
    picked: Cast = {}
    for role, group in state.picked.items():
        picked[role] = [each for each in group if each.is_npc or not each.is_dead]
        if _was_whole_party(visit, state, role, cast):
            # An NPC, or someone who was away at the time, was picked by name as well.
            named = [each for each in picked[role] if each.is_npc or was_away(each.absences, call.created)]
            others = {each for its_role, side in state.picked.items() if its_role != role for each in side}
            picked[role] = [
                each for each in cast if each.is_in_party and each not in {*named, *others}
            ] + named
    return picked


def _was_whole_party(visit: Visit, state: CallState, role: str, cast: list[Character]) -> bool:
    """Tell whether the role went to everyone who was in the party at the time and could roll.

    A call stores only its characters, so this is a guess. It must not show a private call to anyone new.
    A duel, and a secret call for one character, count as picked by name however small the party was.
    """
    call, asked = state.call, {*state.picked[role], *state.characters(role)}
    if call.audience != Audience.EVERYONE and not call.secret:
        return False
    party = [
        each
        for each in cast
        if not each.is_npc and each.created < call.created and not was_away(each.absences, call.created)
    ]
    fewest = 3 if state.judged_by == "rivals" else 2 if call.secret else 1
    left_out = [each for each in party if each not in asked and not each.is_dead]
    is_enough = len(asked) >= fewest and any(each in asked for each in party)
    return is_enough and all(state.unable(visit, [each], role) for each in left_out)
