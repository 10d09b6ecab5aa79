"""What a roll just made offers next: a hero point, or damage."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.models import Character, Weapon
from rolls.calls.kinds import kind_of
from rolls.fights.state import weapons_for_hit
from rolls.log.cards import Card, cards_for
from rolls.models import Entry
from rolls.play.latest import latest_rolls
from rolls.play.visit import Visit
from rolls.rules.values import SUCCESSES

from .state import late_hero_refusal

# After this long an offer leaves the board, and stays on the roll's own page.
SHOWN_FOR = timedelta(minutes=30)


@dataclass(frozen=True)
class Offer:
    character: Character
    card: Card
    hero: bool
    weapons: list[Weapon]


def offer_for(visit: Visit, entry: Entry, *, pointless: bool = False) -> Offer | None:
    """Find the offer on a character's latest roll.

    A `pointless` hero point, which would change nothing, is left out.
    """
    character = entry.character
    if character is None or visit.campaign.archived:
        return None
    hero = character.hero_points > 0 and not pointless and not late_hero_refusal(visit, entry)
    weapons = weapons_for_hit(visit, entry)
    return Offer(character, cards_for(visit.viewer, [entry])[0], hero, weapons) if hero or weapons else None


def offers(visit: Visit, mine: list[Character], counting_levels: Container[str | None]) -> list[Offer]:
    """List the hero points on offer.

    A success gains from a hero point only with no target, or in a challenge that is `counting_levels`.
    """
    if not (mine and (visit.ruleset.hero_points or visit.ruleset.damage)):
        return []
    since = timezone.now() - SHOWN_FOR
    latest = (entry for entry in latest_rolls(visit.viewer, mine) if entry.created > since)
    rolls = sorted(latest, key=lambda entry: -entry.number)
    if visit.member.is_gm:
        rolls = [entry for entry in rolls if entry.author_id == visit.member.pk][:3]
    made = (offer_for(visit, entry, pointless=_is_enough(entry, counting_levels)) for entry in rolls)
    return [offer for offer in made if offer]


def _is_enough(entry: Entry, counting_levels: Container[str | None]) -> bool:
    if entry.call and kind_of(entry.call.mode).state.is_overcome(entry.call):
        return True
    return (
        entry.outcome in SUCCESSES and entry.level is not None and entry.challenge_id not in counting_levels
    )
