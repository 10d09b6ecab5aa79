"""What a deletion takes with it, read from the models' relations so that other apps' rows count too."""

from collections.abc import Iterator

from django.db.models import CASCADE, ForeignObjectRel, Model, QuerySet


def losses(row: Model) -> list[str]:
    """Such as ["3 characters", "1 weapon"]."""
    found: dict[type[Model], QuerySet] = {}
    for rows in _dependants(type(row)._base_manager.filter(pk=row.pk)):
        found[rows.model] = found.get(rows.model, rows.none()) | rows
    counts = ((rows.count(), model._meta) for model, rows in found.items() if not model._meta.auto_created)
    return [f"{n:,} {meta.verbose_name if n == 1 else meta.verbose_name_plural}" for n, meta in counts if n]


def purge(rows: QuerySet) -> None:
    """Delete rows and all that cascades from them, in the database alone.

    `QuerySet.delete` would load a whole log to clear its optional links. So this is only for a campaign,
    where every such link comes from a row that goes too.
    """
    # Later apps' rows go first, which leaves the database fewer references to check.
    for dependants in reversed(list(_dependants(rows))):
        purge(dependants)
    rows._raw_delete(rows.db)


def _dependants(rows: QuerySet) -> Iterator[QuerySet]:
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is CASCADE:
            yield relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})
