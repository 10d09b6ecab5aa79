"""What a roll just made offers next: a hero point, or damage."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from django.utils import timezone

from campaigns.models import Character, Member, Weapon
from rolls.calls.kinds import kind_of
from rolls.fights.state import weapons_for_hit
from rolls.log.cards import Card, cards_for
from rolls.models import Challenge, Entry, Kind
from rolls.play.latest import latest_rolls
from rolls.play.visit import Visit
from rolls.rules.values import SUCCESSES

from .state import late_hero_refusal

# After this long an offer leaves the board, and stays on the roll's own page.
SHOWN_FOR = timedelta(minutes=30)
MOST_FOR_GM = 3


@dataclass(frozen=True)
class Offer:
    character: Character
    card: Card
    hero: bool
    weapons: list[Weapon]
    # If the roll was an attempt at one.
    challenge_id: str


def offer_for(visit: Visit, entry: Entry, *, pointless: bool = False) -> Offer | None:
    """Find the offer on a character's latest roll.

    A `pointless` hero point, which would change nothing, is left out.
    """
    character = entry.character
    if character is None or visit.campaign.archived:
        return None
    hero = character.hero_points > 0 and not pointless and not late_hero_refusal(visit, entry)
    weapons = weapons_for_hit(visit, entry)
    if not (hero or weapons):
        return None
    return Offer(character, cards_for(visit.viewer, [entry])[0], hero, weapons, entry.challenge_id or "")


def offers(visit: Visit, mine: list[Character]) -> list[Offer]:
    """List what the latest rolls of these characters offer. A GM gets only their own rolls."""
    if not (visit.ruleset.hero_points or visit.ruleset.damage):
        return []
    since, member = timezone.now() - SHOWN_FOR, visit.member
    characters = _rolled_for(member, mine, since) if member.is_gm else mine
    latest = latest_rolls(visit.viewer, characters)
    rolls = (
        each for each in latest if each.created > since and (each.author_id == member.pk or not member.is_gm)
    )
    made = (offer_for(visit, entry, pointless=_is_enough(entry)) for entry in rolls)
    return list(islice(filter(None, made), MOST_FOR_GM if member.is_gm else None))


def _rolled_for(gm: Member, characters: list[Character], since: datetime) -> list[Character]:
    """Pick those of the GM's own last few rolls, newest first."""
    own = gm.campaign.entries.filter(created__gt=since, author=gm, kind=Kind.CHECK, voided=False)
    ids = own.order_by("-created").values_list("character", flat=True)[: 10 * MOST_FOR_GM]
    by_id = {each.pk: each for each in characters}
    return [by_id[pk] for pk in dict.fromkeys(ids) if pk in by_id]


def _is_enough(entry: Entry) -> bool:
    """Tell whether a hero point would gain nothing. A success gains with no target, or if levels add up."""
    if entry.call and kind_of(entry.call.mode).state.is_overcome(entry.call):
        return True
    fed = entry.challenge
    adds_up = fed and (fed.mode, fed.state) == (Challenge.Mode.LEVELS, Challenge.State.PENDING)
    return entry.outcome in SUCCESSES and entry.level is not None and not adds_up
