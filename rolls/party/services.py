"""What the GM hands out during play: hero points, conditions and tactics."""

from collections import defaultdict
from itertools import product

from campaigns.models import Character
from campaigns.support.limits import HERO_POINT_RANGE
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Kind
from rolls.play.taps import Tap, once, redraw_sheet
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted, listed, signed

MAX_HERO_POINTS = HERO_POINT_RANGE[1]
CROWD = 13


@once
def change_hero_points(tap: Tap, *, character: Character, change: int) -> None:
    character.refresh_from_db(fields=["hero_points"])
    if character.hero_points + change > MAX_HERO_POINTS:
        raise IllegalMove(f"{character.name} has {MAX_HERO_POINTS} hero points, which is the limit.")
    add_hero_points(character, change)
    what = f"{'gains' if change > 0 else 'loses'} {counted(abs(change), 'hero point')}"
    _post_about(tap.visit, character, Kind.HERO, what, **tap.receipt)


def add_hero_points(character: Character, change: int) -> None:
    """Add or take hero points. Call inside `writing`, with the balance freshly read."""
    if character.hero_points + change < 0:
        raise IllegalMove(f"{character.name} has no hero point left.")
    character.hero_points = min(character.hero_points + change, MAX_HERO_POINTS)
    character.save(update_fields=["hero_points"])
    redraw_sheet(character)


@once
def refill_hero_points(tap: Tap, *, to: int) -> None:
    # The news names nobody, since naming those who had fewer points would give away a private spend.
    campaign = tap.visit.campaign
    campaign.characters.filter(is_npc=False, retired=False, hero_points__lt=to).update(hero_points=to)
    post_news(tap.visit.member, Kind.HERO, f"The party's hero points are refilled to {to}", **tap.receipt)
    nudge(campaign.pk, topics.BOARD)


def set_condition(*, visit: Visit, character: Character, name: str, on: bool) -> None:
    with writing(visit.campaign):
        character.refresh_from_db(fields=["conditions"])
        _set_condition(visit, character, name, on)


def expire_with_round(visit: Visit) -> dict[str, list[str]]:
    """End the conditions that last one round, and return them by character id.

    If many characters are affected, the log gets one line for all of them.
    """
    ending = [name for name, condition in visit.ruleset.conditions.items() if condition.ends_with_round]
    cast = visit.campaign.characters.defer("scores", "levels") if ending else ()
    affected = [each for each in cast if set(ending) & set(each.conditions)]
    ended = {each.pk: [name for name in each.conditions if name in ending] for each in affected}
    for is_npc in (False, True):
        group = [each for each in affected if each.is_npc == is_npc]
        if len(group) >= CROWD:
            _expire_for_crowd(visit, group, ending)
            continue
        for character, name in product(group, ending):
            _set_condition(visit, character, name, False)
    return ended


def bring_back_conditions(visit: Visit, ended: dict[str, list[str]]) -> None:
    """Undo `expire_with_round`."""
    affected = list(visit.campaign.characters.filter(pk__in=ended).only("conditions"))
    for character in affected:
        character.gain_conditions(ended[character.pk])
    Character.objects.bulk_update(affected, ["conditions"])


def _expire_for_crowd(visit: Visit, crowd: list[Character], ending: list[str]) -> None:
    for name in ending:
        if freed := [each for each in crowd if name in each.conditions]:
            label = visit.ruleset.conditions[name].label.lower()
            what = f"{'are' if len(freed) > 1 else 'is'} no longer {label}"
            post_news(visit.member, Kind.CONDITION, what, who=listed(freed, 3), audience=_audience(crowd[0]))
    by_remaining = defaultdict(list)
    for character in crowd:
        by_remaining[tuple(key for key in character.conditions if key not in ending)].append(character.pk)
    for remaining, ids in by_remaining.items():
        Character.objects.filter(pk__in=ids).update(conditions=list(remaining))
    nudge(visit.campaign.pk, topics.BOARD, [each.player_id for each in crowd])


def _set_condition(visit: Visit, character: Character, name: str, on: bool) -> None:
    if on == (name in character.conditions):
        return
    character.conditions = (
        [*character.conditions, name] if on else [k for k in character.conditions if k != name]
    )
    character.save(update_fields=["conditions"])
    label = visit.ruleset.conditions[name].label.lower()
    _post_about(visit, character, Kind.CONDITION, f"is {label}" if on else f"is no longer {label}")
    redraw_sheet(character)


@once
def set_tactics(tap: Tap, *, modifier: int) -> None:
    campaign = tap.visit.campaign
    campaign.party_modifier = modifier
    campaign.save(update_fields=["party_modifier"])
    what = f"Tactics: {signed(modifier)} on the party's checks" if modifier else "The party's tactics end"
    post_news(tap.visit.member, Kind.TABLE, what, **tap.receipt)
    nudge(campaign.pk, topics.BOARD)


def _post_about(visit: Visit, character: Character, kind: Kind, what: str, **fields: object) -> None:
    audience = _audience(character)
    post_news(visit.member, kind, what, who=character.name, character=character, audience=audience, **fields)


def _audience(character: Character) -> Audience:
    return Audience.GM if character.is_npc else Audience.EVERYONE
