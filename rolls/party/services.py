"""What the GM hands out during play: hero points and tactics."""

from campaigns.access import party_of
from campaigns.models import Character
from campaigns.support.limits import HERO_POINT_RANGE
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Kind
from rolls.play.taps import Tap, once, redraw_sheet
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted, signed

MAX_HERO_POINTS = HERO_POINT_RANGE[1]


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
    party_of(campaign).filter(hero_points__lt=to).update(hero_points=to)
    post_news(tap.visit.member, Kind.HERO, f"The party's hero points are refilled to {to}", **tap.receipt)
    nudge(campaign.pk, topics.BOARD)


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
