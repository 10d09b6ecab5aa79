"""Changing a counter at the table, and the party's rests."""

from collections.abc import Mapping
from typing import Any, cast

from django.db.models import QuerySet
from django.dispatch import receiver

from campaigns.access import party_of
from campaigns.models import Character
from campaigns.models.counters import Counter, Rest, find_counter, read_counters, store_counters
from campaigns.support.signals import counter_renamed
from rolls.health.services import restore, void_changed
from rolls.log.entries import append, post_news
from rolls.log.live import nudge, topics
from rolls.models import Audience, Entry, Kind, Wound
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


@once
def take_rest(tap: Tap, *, rest: Rest) -> None:
    plan = plan_rest(party_of(tap.visit.campaign), rest)
    if not plan.changes_anything:
        raise IllegalMove(f"Nobody in the party has anything to gain from a {rest} rest.")
    for character in plan.refilled:
        _add(character, plan.refills[character])
    # The words name no counter, since everyone reads them.
    what = f"takes a {rest} rest"
    move = RestRecord(refills={each.pk: amounts for each, amounts in plan.refills.items() if amounts})
    entry = post_news(tap.visit.member, Kind.HEALTH, what, who="The party", move=move, **tap.receipt)
    if rest == "long":
        # The rest also heals the unhurt of any earlier damage that a later fix gives them.
        wounded = set(Wound.objects.filter(character__in=plan.refills).values_list("character", flat=True))
        for character in plan.refills:
            if character in plan.healed or character.pk in wounded:
                restore(tap.visit, entry, character)


def _rests(campaign_id: str) -> QuerySet[Entry]:
    # Naming the outcome lets the database use its index of kinds.
    changes_of_health = Entry.objects.filter(campaign=campaign_id, outcome="", kind=Kind.HEALTH)
    return changes_of_health.filter(move__isnull=False).order_by("number")


@receiver(void_changed)
def follow_rest(entry: Entry, **_: Any) -> None:
    """Take a rest's refills off again when it is taken back, and give back as much when it is put back.

    A counter that a later rest refills stays as it is, and the amount moves between the two rests' records.
    """
    if not entry.move:
        return
    refills = entry.move["refills"]
    later = list(_rests(entry.campaign_id).filter(number__gt=entry.number, voided=False))
    sign = -1 if entry.voided else 1
    for character in Character.objects.filter(campaign=entry.campaign_id, pk__in=refills):
        amounts, later_amounts = refills[character.pk], [_amounts(each, character) for each in later]
        for name, amount in amounts.items():
            if next_amounts := next((each for each in later_amounts if name in each), None):
                amounts[name] = amount if entry.voided else min(amount, next_amounts[name])
                next_amounts[name] -= sign * amounts[name]
            elif amount:
                amounts[name] = abs(_add(character, {name: sign * amount}).get(name, 0))
    Entry.objects.bulk_update([entry, *later], ["move"])


@receiver(counter_renamed)
def rename_in_rests(character: Character, before: str, after: str, **_: Any) -> None:
    rests = [each for each in _rests(character.campaign_id) if before in _amounts(each, character)]
    for amounts in (_amounts(each, character) for each in rests):
        amounts[after] = amounts.pop(before)
    Entry.objects.bulk_update(rests, ["move"])


def _amounts(rest: Entry, character: Character) -> dict[str, int]:
    """Return the part of a rest's record that is about this character's counters."""
    return cast(RestRecord, rest.move)["refills"].get(character.pk, {})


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
