"""Finds the open round and its fighters for a move."""

from campaigns.models import Character
from rolls.models import Audience
from rolls.play.fight import Fight
from rolls.play.rounds import FIGHT_OVER, Fighter, RoundState
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove


def open_round(visit: Visit) -> RoundState:
    if visit.round is None:
        raise IllegalMove(FIGHT_OVER)
    return visit.round


def fight_that_is_on(visit: Visit) -> Fight:
    if visit.fight is None:
        raise IllegalMove(FIGHT_OVER)
    return visit.fight


def fighter_of(visit: Visit, character: Character) -> Fighter:
    if fighter := open_round(visit).fighters.get(character.pk):
        return fighter
    raise IllegalMove(f"{character.name} is not in the fight.")


def audience_about(visit: Visit, character: Character) -> Audience:
    return Audience.EVERYONE if visit.is_seen(character) else Audience.GM
