"""Giving and clearing conditions, and ending those whose time is up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import filterfalse

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Kind, Round
from rolls.play.conditions import gain, held, keys_in_force
from rolls.play.fight import Fight
from rolls.play.visit import Visit
from rolls.rules.conditions import HeldCondition, Stored, dump_conditions, load_conditions
from rolls.wording import listed

# From this many characters on, the log gets one line for all who lose a condition at once.
CROWD = 13
_FIELDS = ("campaign", "name", "is_npc", "player", "conditions")

# The conditions that change, for each character.
Changes = dict[Character, list[HeldCondition]]


def set_condition(*, visit: Visit, character: Character, name: str, on: bool) -> None:
    """Switch one of the ruleset's conditions on or off, as the ruleset has it."""
    with writing(visit.campaign):
        character.refresh_from_db(fields=["conditions"])
        having = [each for each in held(character) if each.key == name and not each.secret]
        if not on:
            _end(visit, {character: having})
        elif not having:
            gain(character, [HeldCondition(name)])
            _save(visit, {character: [HeldCondition(name)]})
            _announce(visit, [character], HeldCondition(name), on=True)


def loses_turn(visit: Visit, character: Character) -> bool:
    """Tell whether a condition skips the character's turn. The order itself sees to those who are down."""
    known = visit.ruleset.conditions
    return not character.is_down and any(known[key].skips_turn for key in keys_in_force(character))


def follow_turns(visit: Visit) -> None:
    """End the conditions whose last turn has come. If the marker has gone back, bring them back.

    Call this after anything that may have moved the marker.
    """
    if (fight := visit.fight) is None:
        return
    is_over = partial(_has_had_last_turn, fight)
    _bring_back(visit, fight.round, lambda condition: not is_over(condition))
    if ending := _matching((place.character for place in fight.places.values()), is_over):
        _end(visit, ending)
        Round.objects.filter(pk=fight.round.pk).update(ended=_with_ended(fight.round, ending))


def expire_with_round(visit: Visit, *, fight_ends: bool = False) -> dict[str, list[Stored]]:
    """End the conditions that the open round is the last of. Return all that ended in it, by character id."""
    assert visit.fight
    current, known = visit.fight.round, visit.ruleset.conditions

    def is_over(condition: HeldCondition) -> bool:
        return (fight_ends and condition.last_round > 0) or condition.ends_with(current.number, known)

    cast = visit.campaign.characters.exclude(conditions=[]).only(*_FIELDS)
    ending = _matching(cast, is_over)
    _end(visit, ending)
    return _with_ended(current, ending)


def bring_back_conditions(visit: Visit, reopened: Round) -> None:
    """Undo `expire_with_round`, once the round is open again."""
    visit.forget_round()
    fight = visit.fight
    _bring_back(visit, reopened, lambda condition: not (fight and _has_had_last_turn(fight, condition)))


def unwind_round(visit: Visit, taken_back: Round) -> None:
    """Bring back every condition that ended in a round that is about to be deleted."""
    _bring_back(visit, taken_back, lambda condition: True)


def _has_had_last_turn(fight: Fight, condition: HeldCondition) -> bool:
    return condition.last_round == fight.round.number and fight.turn_has_come(condition.last_turn)


def _bring_back(visit: Visit, ended_in: Round, test: Callable[[HeldCondition], bool]) -> None:
    """Give back the conditions that ended in a round and pass the test."""
    ended = {pk: load_conditions(stored) for pk, stored in ended_in.ended.items()}
    if not (ids := [pk for pk, conditions in ended.items() if any(map(test, conditions))]):
        return
    cast = visit.campaign.characters.filter(pk__in=ids).only(*_FIELDS)
    returning = {each: list(filter(test, ended[each.pk])) for each in cast}
    for character, conditions in returning.items():
        gain(character, conditions)
    _save(visit, returning)
    staying = {pk: dump_conditions(filterfalse(test, conditions)) for pk, conditions in ended.items()}
    ended_in.ended = {pk: stored for pk, stored in staying.items() if stored}
    ended_in.save(update_fields=["ended"])


def _matching(characters: Iterable[Character], test: Callable[[HeldCondition], bool]) -> Changes:
    return {each: found for each in characters if (found := list(filter(test, held(each))))}


def _with_ended(current: Round, ending: Changes) -> dict[str, list[Stored]]:
    return current.ended | {
        character.pk: [*current.ended.get(character.pk, ()), *dump_conditions(conditions)]
        for character, conditions in ending.items()
    }


def _end(visit: Visit, ending: Changes) -> None:
    freed: dict[tuple[HeldCondition, bool], list[Character]] = defaultdict(list)
    for character, conditions in ending.items():
        character.conditions = dump_conditions(each for each in held(character) if each not in conditions)
        for condition in conditions:
            freed[condition, character.is_npc].append(character)
    _save(visit, ending)
    for (condition, _), characters in freed.items():
        for group in [characters] if len(characters) >= CROWD else ([each] for each in characters):
            _announce(visit, group, condition, on=False)


def _save(visit: Visit, changes: Changes) -> None:
    """Save the characters' conditions, and redraw the boards of those who may know of the changes."""
    alike: dict[tuple[HeldCondition, ...], list[str]] = defaultdict(list)
    for character in changes:
        alike[tuple(held(character))].append(character.pk)
    for conditions, ids in alike.items():
        Character.objects.filter(pk__in=ids).update(conditions=dump_conditions(conditions))
    if not any(changes.values()):
        return
    in_the_open = [each for each, changed in changes.items() if not all(one.secret for one in changed)]
    fight = visit.fight
    is_on_show = fight and any(each.pk in fight.places and fight.is_seen(each) for each in in_the_open)
    players = [each.player_id for each in in_the_open if each.player_id]
    nudge(visit.campaign.pk, topics.BOARD, None if is_on_show else players)
    visit.forget_round()


def _announce(visit: Visit, group: Sequence[Character], condition: HeldCondition, *, on: bool) -> None:
    """Log that characters of one side have gained or lost a condition."""
    label = condition.label(visit.ruleset.conditions).lower()
    what = f"{'are' if len(group) > 1 else 'is'} {'' if on else 'no longer '}{label}"
    post_news(
        visit.member,
        Kind.CONDITION,
        what,
        who=listed(group, 3),
        character=group[0] if len(group) == 1 else None,
        audience=Audience.GM if condition.secret or group[0].is_npc else Audience.EVERYONE,
    )
