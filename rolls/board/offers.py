"""What a roll just made offers next: a hero point, or damage."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.models import Character, Weapon

from ..cards import Card, cards_for
from ..models import Entry
from ..rules.values import SUCCESSES
from ..scene import Scene
from ..state.latest import late_hero_refusal, latest_rolls, weapons_for_hit

# After this long an offer leaves the board, and stays on the roll's own page.
SHOWN_FOR = timedelta(minutes=30)


@dataclass(frozen=True)
class Offer:
    character: Character
    card: Card
    hero: bool
    weapons: list[Weapon]


def offer_for(scene: Scene, entry: Entry, *, unasked: bool = False) -> Offer | None:
    """For a character's latest roll. `unasked` leaves out a hero point that would change nothing."""
    character = entry.character
    if character is None or scene.campaign.archived:
        return None
    pointless = unasked and entry.outcome in SUCCESSES and not (entry.challenge_id or entry.level is None)
    hero = character.hero_points > 0 and not pointless and not late_hero_refusal(scene, entry)
    weapons = weapons_for_hit(scene, entry)
    return Offer(character, cards_for(scene.viewer, [entry])[0], hero, weapons) if hero or weapons else None


def offers(scene: Scene, mine: list[Character]) -> list[Offer]:
    if not (mine and (scene.has("hero") or scene.has("damage"))):
        return []
    since = timezone.now() - SHOWN_FOR
    latest = (entry for entry in latest_rolls(scene.viewer, mine) if entry.created > since)
    rolls = sorted(latest, key=lambda entry: -entry.number)
    if scene.member.is_gm:
        rolls = [entry for entry in rolls if entry.author_id == scene.member.pk][:3]
    return [offer for entry in rolls if (offer := offer_for(scene, entry, unasked=True))]
