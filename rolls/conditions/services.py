"""Giving and clearing conditions, and ending those whose time is up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Kind, Round
from rolls.play.conditions import describe_terms, gain, held
from rolls.play.fight import Fight
from rolls.play.taps import Tap, once
from rolls.play.visit import Visit
from rolls.rules.conditions import (
    MAX_CONDITIONS,
    HeldCondition,
    Stored,
    dump_conditions,
    load_conditions,
    require_room_for_dice,
)
from rolls.rules.values import IllegalMove
from rolls.wording import listed

_FIELDS = ("campaign", "name", "is_npc", "player", "conditions")

# The conditions that change, for each character.
Changes = dict[Character, list[HeldCondition]]


@once
def give_condition(tap: Tap, *, characters: Sequence[Character], condition: HeldCondition) -> None:
    """Give the characters a condition, in place of any that they have of the same name."""
    visit, timed = tap.visit, _starting_now(tap.visit.fight, condition)
    condition.require_fit()
    changes: Changes = {}
    for character in characters:
        character.refresh_from_db(fields=["conditions"])
        others = [each for each in held(character) if each.name != condition.name]
        if len(others) >= MAX_CONDITIONS:
            raise IllegalMove(f"{character.name} has {MAX_CONDITIONS} conditions, which is the limit.")
        require_room_for_dice([*others, timed])
        changes[character] = [timed, *(each for each in held(character) if each not in others)]
        character.conditions = dump_conditions([*others, timed])
    _save(visit, changes)
    sides = ([each for each in characters if each.is_npc == is_npc] for is_npc in (False, True))
    for side, its_tap in zip(filter(None, sides), tap.for_each_roll(), strict=False):
        # A condition of the ruleset's with nothing added is always on offer, so the entry need not keep it.
        move = stored if isinstance(stored := condition.dump(), dict) else None
        text = describe_terms(condition)
        _announce(visit, side, condition, on=True, text=text, move=move, **its_tap.receipt)


def set_condition(*, visit: Visit, character: Character, name: str, on: bool) -> None:
    """Switch one of the ruleset's conditions on or off in the open. A secret one is left as it is."""
    with writing(visit.campaign):
        character.refresh_from_db(fields=["conditions"])
        having = [each for each in held(character) if each.key == name and not each.secret]
        if not on:
            _end(visit, {character: having})
        elif not having:
            gain(character, [HeldCondition(name)])
            _save(visit, {character: [HeldCondition(name)]})
            _announce(visit, [character], HeldCondition(name), on=True)


def clear_condition(*, visit: Visit, character: Character, name: str, secret: bool) -> None:
    with writing(visit.campaign):
        character.refresh_from_db(fields=["conditions"])
        _end(visit, _matching([character], lambda each: (each.name, each.secret) == (name, secret)))


def _starting_now(fight: Fight | None, condition: HeldCondition) -> HeldCondition:
    """Work out when a condition's rounds run out."""
    if not (condition.rounds and fight):
        return replace(condition, last_round=condition.rounds)
    last_round = fight.round.number + condition.rounds
    if fight.rules.takes_turns and not fight.is_gathering:
        return replace(condition, last_round=last_round, last_turn=fight.turn_of)
    # The present round counts as the first.
    return replace(condition, last_round=last_round - 1)


def follow_turns(visit: Visit) -> None:
    """End the conditions whose last turn has come. If the marker has gone back, bring them back.

    Call this after anything that may have moved the marker.
    """
    if (fight := visit.fight) is None:
        return
    is_over = partial(_has_had_last_turn, fight)
    _bring_back(visit, fight.round, partial(_has_time_left, fight))
    if ending := _matching((place.character for place in fight.places.values()), is_over):
        _end(visit, ending)
        Round.objects.filter(pk=fight.round.pk).update(ended=_with_ended(fight.round, ending))


def expire_with_round(visit: Visit, *, fight_ends: bool = False) -> dict[str, list[Stored]]:
    """End the conditions that the open round is the last of. Return all that ended in it, by character id."""
    assert visit.fight
    fight, current, known = visit.fight, visit.fight.round, visit.ruleset.conditions

    def is_over(condition: HeldCondition) -> bool:
        return (fight_ends and condition.last_round > 0) or condition.ends_with(current.number, known)

    cast = visit.campaign.characters.exclude(conditions=[]).only(*_FIELDS)
    ending = _matching(cast, is_over)
    _end(visit, ending)
    # One whose fighter has left has lasted to the round's end, and so returns if the round is reopened.
    as_ended = {
        character: [
            each if _has_time_left(fight, each) else replace(each, last_turn="") for each in conditions
        ]
        for character, conditions in ending.items()
    }
    return _with_ended(current, as_ended)


def bring_back_conditions(visit: Visit, reopened: Round) -> None:
    """Undo `expire_with_round`, once the round is open again."""
    visit.forget_round()
    assert visit.fight
    _bring_back(visit, reopened, partial(_has_time_left, visit.fight))


def unwind_round(visit: Visit, taken_back: Round) -> None:
    """Bring back every condition that ended in a round that is about to be deleted."""
    _bring_back(visit, taken_back, lambda condition: True)


def _has_had_last_turn(fight: Fight, condition: HeldCondition) -> bool:
    return condition.last_round == fight.round.number and fight.turn_has_come(condition.last_turn)


def _has_time_left(fight: Fight, ended: HeldCondition) -> bool:
    """Tell whether a condition that ended in the open round did so at a moment that is now still to come."""
    if not ended.last_turn or ended.last_round != fight.round.number:
        return True
    # A fighter who has left since their turn ended it will have no other.
    return ended.last_turn in fight.order.actions and not fight.turn_has_come(ended.last_turn)


def _bring_back(visit: Visit, ended_in: Round, test: Callable[[HeldCondition], bool]) -> None:
    """Give back the conditions that ended in a round and pass the test."""
    ended = {pk: load_conditions(stored) for pk, stored in ended_in.ended.items()}
    if not (ids := [pk for pk, conditions in ended.items() if any(map(test, conditions))]):
        return
    cast = visit.campaign.characters.filter(pk__in=ids).only(*_FIELDS)
    returning = {each: list(filter(test, ended[each.pk])) for each in cast}
    regained: Changes = {}
    for character, conditions in returning.items():
        before = held(character)
        gain(character, conditions)
        regained[character] = [each for each in held(character) if each not in before]
    _save(visit, returning)
    # The log has said that they ended.
    _announce_all(visit, regained, on=True)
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
    for character, conditions in ending.items():
        character.conditions = dump_conditions(each for each in held(character) if each not in conditions)
    _save(visit, ending)
    _announce_all(visit, ending, on=False)


def _announce_all(visit: Visit, changes: Changes, *, on: bool) -> None:
    """Log one line for all of a side who gain or lose the same condition."""
    groups: dict[tuple[HeldCondition, bool], list[Character]] = defaultdict(list)
    for character, conditions in changes.items():
        for each in conditions:
            groups[HeldCondition(each.key, each.words, secret=each.secret), character.is_npc].append(
                character
            )
    for (condition, _), characters in groups.items():
        _announce(visit, characters, condition, on=on)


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


def _announce(
    visit: Visit, group: Sequence[Character], condition: HeldCondition, *, on: bool, **fields: object
) -> None:
    """Log that characters of one side have gained or lost a condition."""
    label, are_several = condition.label(visit.ruleset.conditions), len(group) > 1
    no_longer = "" if on else "no longer "
    is_, has = ("are", "have") if are_several else ("is", "has")
    if not condition.key:
        what = f"{no_longer}{has} the condition “{label}”"
    elif visit.ruleset.conditions[condition.key].is_noun:
        what = f"{no_longer}{has} the {label.lower()}"
    else:
        what = f"{is_} {no_longer}{label.lower()}"
    post_news(
        visit.member,
        Kind.CONDITION,
        what,
        who=listed(group, 3),
        character=None if are_several else group[0],
        audience=Audience.GM if condition.secret or group[0].is_npc else Audience.EVERYONE,
        **fields,
    )
