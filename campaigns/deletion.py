"""What a deletion takes with it, read from the models' relations so that other apps' rows count too."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import CASCADE, SET_NULL, ForeignObjectRel, Model, Q, QuerySet
from django.utils import timezone

from .models import Campaign, Member
from .signals import discarding
from .writing import short_write, writing

_BATCH = 500
_LONGEST_IMPORT = timedelta(days=1)


def losses(row: Model) -> list[str]:
    """Such as ["3 characters", "1 weapon"]."""
    found: dict[type[Model], QuerySet] = {}
    for rows in _dependants(type(row)._base_manager.filter(pk=row.pk)):
        found[rows.model] = found.get(rows.model, rows.none()) | rows
    counts = ((rows.count(), model._meta) for model, rows in found.items() if not model._meta.auto_created)
    return [f"{n:,} {meta.verbose_name if n == 1 else meta.verbose_name_plural}" for n, meta in counts if n]


def discard(campaign: Campaign) -> None:
    """Delete a campaign in which nobody has a seat. If this is cut short, `discard_abandoned` ends it."""
    discarding.send(Campaign, campaign=campaign)
    with writing(campaign):
        _purge(Campaign.objects.filter(pk=campaign.pk))


def discard_abandoned() -> None:
    """What is left of imports and deletions during which the server was killed."""
    old = Campaign.objects.filter(created__lt=timezone.now() - _LONGEST_IMPORT)
    in_use = Member.objects.filter(Q(is_gm=True) | Q(user__isnull=False)).values("campaign")
    for campaign in old.exclude(pk__in=in_use):
        discard(campaign)


def purge_in_batches(campaign: Campaign, rows: QuerySet) -> None:
    """Delete rows in their order, which must put each before any that it links to."""
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH]):
        with short_write(campaign):
            _purge(rows.model._base_manager.filter(pk__in=batch))


def is_heavy(row: Model) -> bool:
    """Say whether deleting the row would change more than one short write should."""
    return any(rows[_BATCH:].exists() for _, rows in _links_to(row))


def lighten(campaign: Campaign, row: Model) -> None:
    """Do most of what deleting the row would, in short writes. Retire it first, so nothing new needs it."""
    for relation, rows in _links_to(row):
        while rows[_BATCH:].exists():
            with short_write(campaign):
                batch = rows.model._base_manager.filter(
                    pk__in=list(rows.values_list("pk", flat=True)[:_BATCH])
                )
                if relation.on_delete is SET_NULL:
                    batch.update(**{relation.field.name: None})
                else:
                    batch.delete()


def _links_to(row: Model) -> Iterator[tuple[ForeignObjectRel, QuerySet]]:
    for relation in _relations(type(row)):
        yield relation, relation.field.model._base_manager.filter(**{relation.field.name: row}).order_by()


def _purge(rows: QuerySet) -> None:
    """Delete rows and all that cascades from them, in the database alone.

    `QuerySet.delete` would load a whole log to clear its optional links. So this is only for a campaign,
    where every such link comes from a row that goes too.
    """
    # Later apps' rows go first, which leaves the database fewer references to check.
    for dependants in reversed(list(_dependants(rows))):
        _purge(dependants)
    rows._raw_delete(rows.db)


def _dependants(rows: QuerySet) -> Iterator[QuerySet]:
    for relation in _relations(rows.model):
        if relation.on_delete is CASCADE:
            yield relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})


def _relations(model: type[Model]) -> Iterator[ForeignObjectRel]:
    """List the foreign keys that point at a model."""
    fields = model._meta.get_fields(include_hidden=True)
    return (each for each in fields if isinstance(each, ForeignObjectRel) and not each.many_to_many)
