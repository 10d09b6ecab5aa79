"""Which rolls count towards a fighter's action or turn. Such a roll is stored with the open round.

Where actions are counted, nearly every roll uses one, and is refused without one. Where fighters take turns,
nothing is refused for that, and only what an NPC does in its own turn counts.
"""

from typing import Literal

from campaigns.models import Attribute, Character, Skill
from rolls.models import Round
from rolls.rules.values import IllegalMove

from .rounds import Fighter, RoundState
from .visit import Visit

# Whether a check is meant as an action. "together" is an NPC's attack in the turn of one of its own sort.
ActionUse = Literal["yes", "if_attack", "no", "together"]


def actions_declared(
    visit: Visit, character: Character, subject: Skill | Attribute, *, action: ActionUse, is_save: bool
) -> int:
    """Return how many actions the character has this round, or 0 if this check counts towards none.

    Raises `IllegalMove` if the check needs an action and the character has none.
    """
    if action == "no" or visit.round is None:
        return 0
    fighter = visit.round.fighters.get(character.pk)
    if visit.is_attack(character, subject):
        return _for_attack(visit, visit.round, character, "An attack", is_together=action == "together")
    is_save = is_save or (isinstance(subject, Skill) and subject.is_save)
    if is_save or action == "if_attack" or not (visit.round.counts_actions and fighter and fighter.actions):
        return 0
    return _require_action(visit, character, fighter)


def round_for_cast(visit: Visit, character: Character, *, forces_save: bool) -> Round | None:
    """Return the round in which forcing a save, or healing, uses the caster's action or ends their turn."""
    state = visit.round
    if state is None:
        return None
    counts = _for_attack(visit, state, character, "Forcing a save" if forces_save else "Healing")
    return state.round if counts and (forces_save or state.counts_actions) else None


def _for_attack(
    visit: Visit, state: RoundState, character: Character, deed: str, *, is_together: bool = False
) -> int:
    fighter = state.fighters.get(character.pk)
    if not state.counts_actions:
        _require_up(character)
        is_its_turn = fighter and (fighter.is_acting or (is_together and fighter.waiting))
        return 1 if character.is_npc and is_its_turn else 0
    if not (fighter and fighter.actions):
        _require_up(character)
        raise IllegalMove(f"{deed} is an action, so {character.name} must roll initiative first.")
    return _require_action(visit, character, fighter)


def _require_action(visit: Visit, character: Character, fighter: Fighter) -> int:
    if fighter.actions_left:
        return len(fighter.actions)
    _require_up(character)
    if fighter.is_cancelled:
        cause = visit.ruleset.bodge_name.lower()
        raise IllegalMove(f"{character.name}'s {cause} cancelled their remaining actions this round.")
    if any(each.cause == "away" for each in fighter.actions):
        raise IllegalMove(f"{character.name} has been skipped for being away.")
    if all(each.cause == "late" for each in fighter.actions):
        raise IllegalMove(f"{character.name} joined late, and first acts in the next round.")
    raise IllegalMove(f"{character.name} has no action left this round.")


def _require_up(character: Character) -> None:
    if character.is_down:
        raise IllegalMove(f"{character.name} is down.")
