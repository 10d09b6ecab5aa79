"""Changing a counter at the table, and the party's rests."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from campaigns.models import Campaign, Character
from campaigns.models.counters import Counter, Rest, find_counter, read_counters, store_counters
from rolls.health.services import restore, void_changed
from rolls.log.entries import append, post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Entry, Kind
from rolls.play.taps import Tap, once
from rolls.rules.values import IllegalMove

from .state import RestRecord, plan_rest


def counter_of(character: Character, key: str) -> Counter:
    if counter := find_counter(character.counters, key):
        return counter
    raise IllegalMove("That counter has been renamed or deleted.")


@once
def change_counter(tap: Tap, *, character: Character, key: str, change: int) -> None:
    """Add to a counter, as far as its full number, or take from it. Taking more than it holds is refused."""
    character.refresh_from_db(fields=["counters"])
    before = counter_of(character, key)
    after = before.plus(change)
    if before.number + change < 0:
        left = f"only {before.number}" if before.number else "none"
        raise IllegalMove(f"{before.name}: {character.name} has {left} left.")
    if after == before:
        raise IllegalMove(f"{before.name}: {character.name} has {before.number}, which is the full number.")
    _add(character, {before.name: change})
    audience = Audience.GM if character.is_npc else Audience.PRIVATE
    what = f"{before.name} {before.number} → {after.number}"
    append(tap.entry(character, audience, kind=Kind.SHEET, what=what))


def party_of(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(is_npc=False, retired=False).defer(*Character.prose_fields())


@once
def take_rest(tap: Tap, *, rest: Rest) -> None:
    plan = plan_rest(party_of(tap.visit.campaign), rest)
    if not plan.changes_anything:
        raise IllegalMove(f"Nobody in the party has anything to gain from a {rest} rest.")
    refills = {each.pk: _add(each, amounts) for each, amounts in plan.refilled.items()}
    # The words name no counter, since everyone reads them.
    what, move = f"takes a {rest} rest", RestRecord(refills=refills)
    entry = post_news(tap.visit.member, Kind.HEALTH, what, who="The party", move=move, **tap.receipt)
    for character in plan.healed:
        restore(tap.visit, entry, character)


@receiver(void_changed)
def follow_rest(entry: Entry, **_: Any) -> None:
    """Take a rest's refills off again when it is taken back, and give back as much when it is put back."""
    if not entry.move:
        return
    refills = entry.move["refills"]
    sign = -1 if entry.voided else 1
    for character in Character.objects.filter(campaign=entry.campaign_id, pk__in=refills):
        added = _add(character, {name: sign * amount for name, amount in refills[character.pk].items()})
        refills[character.pk] = {name: abs(amount) for name, amount in added.items()}
    entry.save(update_fields=["move"])


def _add(character: Character, amounts: Mapping[str, int]) -> dict[str, int]:
    """Add to the counters with these names, and return how much of each amount there was room for."""
    before = read_counters(character.counters)
    after = [each.plus(amounts.get(each.name, 0)) for each in before]
    character.counters = store_counters(after)
    character.save(update_fields=["counters"])
    if character.player_id:
        nudge(character.campaign_id, topics.SKILLS, [character.player_id])
    if not character.is_npc:
        nudge(character.campaign_id, topics.PARTY, [])
    return {old.name: new.number - old.number for old, new in zip(before, after, strict=True) if new != old}
