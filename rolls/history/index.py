"""Keeps the search index, a stretch of the log at a time.

Adding an entry does nothing to it: a search indexes what is missing. Changing one drops its stretch.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.models import Campaign
from campaigns.pasted import published
from campaigns.signals import discarding
from campaigns.writing import short_write
from rolls.log.visibility import Viewer
from rolls.models import CARDLESS_KINDS, Audience, Entry, Passage, last_number

from .words import keys_apart_in, keys_in, mark, plain

STRETCH = 2_000
# As many of the newest entries are read from the log itself, so that few searches have to write.
SLACK = 100
# A tsvector holds a megabyte. A passage with more keys has only one, which every search asks for.
MOST_KEYS = 50_000
_SEARCHED = ("who", "what", "text", "words")
MARKED = ("character", "skill", "kind", "outcome")
_READ = ("audience", "seat", *_SEARCHED, *MARKED)
_EVERYONE, _GM = "everyone", "gm"


def stretch_of(number: int) -> int:
    return number // STRETCH


def span_of(stretch: int) -> tuple[int, int]:
    return stretch * STRETCH, (stretch + 1) * STRETCH - 1


def wildcard(campaign_id: str) -> str:
    return f"x{campaign_id}"


def readers_for(viewer: Viewer) -> dict[str, list[str]]:
    """Return a filter that spares a player the passages of others' secrets. It decides nothing they see."""
    return {} if viewer.is_gm else {"readers__in": [_EVERYONE, viewer.member_id or _EVERYONE]}


def read(campaign_id: str, low: int, high: int) -> list[Passage]:
    """Make unsaved passages, without keys, of the entries from `low` to `high`. The first is everyone's."""
    entries = Entry.objects.filter(campaign_id=campaign_id, number__range=(low, high)).order_by("number")
    alike = defaultdict(list)
    for row in entries.exclude(kind__in=CARDLESS_KINDS).values_list("number", *_READ):
        alike[row[1:]].append(str(row[0]))
    plain_once = cache(lambda text: plain(published(text)))
    found: dict[str, dict[str, list[str]]] = {_EVERYONE: {}}
    for (audience, seat_id, *fields), numbers in alike.items():
        texts, marked = fields[: len(_SEARCHED)], fields[len(_SEARCHED) :]
        # No phrase has a tab, so none is found across two fields.
        line = "\t".join([*map(plain_once, filter(None, texts)), *map(mark, filter(None, marked))])
        readers = _EVERYONE if audience == Audience.EVERYONE else seat_id or _GM
        found.setdefault(readers, {}).setdefault(line, []).extend(numbers)
    return [
        Passage(
            campaign_id=campaign_id,
            stretch=stretch_of(low),
            through=high,
            readers=readers,
            lines="\n".join(lines),
            numbers="\n".join(map(" ".join, lines.values())),
        )
        for readers, lines in found.items()
    ]


def catch_up(campaign: Campaign, stretches: range, through: Mapping[int, int], end: int) -> bool:
    """Index those of the stretches that need it, and say whether any did.

    `through` has how far each is indexed, and `end` is the number of the log's last entry.
    """
    behind = [each for each in stretches if _is_behind(each, through.get(each), end)]
    for stretch in behind:
        _write(campaign, stretch, end)
    return bool(behind)


def _is_behind(stretch: int, through: int | None, end: int) -> bool:
    low, high = span_of(stretch)
    missing = min(high, end) - (max(low - 1, 0) if through is None else through)
    return missing > (SLACK if end < high else 0)


def _write(campaign: Campaign, stretch: int, end: int) -> None:
    """Index one stretch of a log that ended at `end` a moment ago. Only the saving holds the campaign."""
    low, high = span_of(stretch)
    high = min(high, end)
    passages = read(campaign.pk, low, high)
    for passage in passages:
        keys = keys_in(campaign.pk, passage.lines) | keys_apart_in(campaign.pk, passage.lines)
        passage.keys = " ".join(keys) if len(keys) <= MOST_KEYS else wildcard(campaign.pk)
    with short_write(campaign):
        # Whatever changes an entry also appends one, for the sake of open pages.
        now = last_number(campaign.pk)
        if now == end or (now > end and _says(read(campaign.pk, low, high)) == _says(passages)):
            Passage.objects.filter(campaign=campaign, stretch=stretch).delete()
            Passage.objects.bulk_create(passages)


def _says(passages: list[Passage]) -> list[tuple[str, str, str]]:
    return [(each.readers, each.lines, each.numbers) for each in passages]


@receiver(post_save, sender=Entry)
def drop_changed(instance: Entry, created: bool, update_fields: Collection[str] | None, **_: Any) -> None:
    if created or (update_fields and not any(name.removesuffix("_id") in _READ for name in update_fields)):
        return
    number = instance.number
    Passage.objects.filter(
        campaign_id=instance.campaign_id, stretch=stretch_of(number), through__gte=number
    ).delete()


@receiver(discarding)
def drop_all(campaign: Campaign, **_: Any) -> None:
    passages = Passage.objects.filter(campaign=campaign)
    for stretch in set(passages.values_list("stretch", flat=True)):
        with short_write(campaign):
            passages.filter(stretch=stretch).delete()


def index_after_migrations(plan: Collection[Any] = (), **_: Any) -> None:
    """Index every log anew, since a migration may have changed entries without a signal."""
    if not plan:
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    Passage.objects.all().delete()
    for campaign in Campaign.objects.all():
        end = last_number(campaign.pk)
        for stretch in range(stretch_of(end) + 1):
            _write(campaign, stretch, end)
