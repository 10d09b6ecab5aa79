"""Counts and deletes the rows that depend on a row, found through the models' relations in every app."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import CASCADE, SET_NULL, ForeignObjectRel, Model, Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member

from .signals import discarding, listing_losses
from .writing import short_write, writing

_BATCH = 500
_LONGEST_IMPORT = timedelta(days=1)
# The things that a GM knows by name. A row such as a character's part in a call would only puzzle them.
_WORTH_TELLING = {
    *("Member", "Character", "Skill", "Weapon"),
    *("PlaySession", "Entry", "Call", "Challenge", "JournalPage", "Scene", "Picture"),
}


def losses(row: Model) -> list[str]:
    """List what deleting the row would also delete, such as ["3 characters", "1 weapon"]."""
    found: dict[type[Model], QuerySet] = {}
    for rows in _dependants(_only(row)):
        found[rows.model] = found.get(rows.model, rows.none()) | rows
    counts = (
        (rows.count(), model._meta) for model, rows in found.items() if model.__name__ in _WORTH_TELLING
    )
    return [f"{n:,} {meta.verbose_name if n == 1 else meta.verbose_name_plural}" for n, meta in counts if n]


def losses_told_to(member: Member, row: Model) -> list[str]:
    """List the losses from deleting a character, skill or attribute. A GM is also told of losses in Prep."""
    answers = listing_losses.send(type(row), campaign=member.campaign, row=row) if member.is_gm else []
    return [*losses(row), *(line for _, line in answers if line)]


def discard(campaign: Campaign) -> None:
    """Delete a campaign in which nobody has a seat. If interrupted, `discard_abandoned` finishes the job."""
    discarding.send(Campaign, campaign=campaign)
    with writing(campaign):
        _purge(Campaign.objects.filter(pk=campaign.pk))


def discard_abandoned() -> None:
    """Delete the campaigns left behind when the server was killed during an import or a deletion."""
    old = Campaign.objects.filter(created__lt=timezone.now() - _LONGEST_IMPORT)
    in_use = Member.objects.filter(Q(is_gm=True) | Q(user__isnull=False)).values("campaign")
    for campaign in old.exclude(pk__in=in_use):
        discard(campaign)


def purge_in_batches(campaign: Campaign, rows: QuerySet) -> None:
    """Delete rows in short transactions.

    Order the queryset so that a row comes before the rows it links to.
    """
    while rows.exists():
        with short_write(campaign):
            _purge(_batch_to_delete(rows))


def is_heavy(row: Model) -> bool:
    """Say whether deleting the row would change too many rows for one short transaction."""
    return any(_is_too_much(relation, rows) for relation, rows in _links_to(_only(row)))


def lighten(campaign: Campaign, row: Model) -> None:
    """Delete or unlink most of the row's dependants, in short transactions.

    Retire the row first, if you can.
    """
    for relation, rows in _links_to(_only(row)):
        while _is_too_much(relation, rows):
            with short_write(campaign):
                if relation.on_delete is SET_NULL:
                    _first(rows, _BATCH).update(**{relation.field.name: None})
                else:
                    _batch_to_delete(rows).delete()


def _is_too_much(relation: ForeignObjectRel, rows: QuerySet) -> bool:
    return rows[_BATCH:].exists() or (relation.on_delete is CASCADE and _has_many_links(rows))


def _has_many_links(rows: QuerySet) -> bool:
    return any(linked[_BATCH:].exists() for _, linked in _links_to(rows))


def _batch_to_delete(rows: QuerySet) -> QuerySet:
    """Pick the next batch. It is smaller if each row has many dependants, as a call has parts and answers."""
    size = _BATCH
    while _has_many_links(batch := _first(rows, size)) and size > 1:
        size = max(size // 4, 1)
    return batch


def _first(rows: QuerySet, count: int) -> QuerySet:
    return rows.model._base_manager.filter(pk__in=list(rows.values_list("pk", flat=True)[:count]))


def _only(row: Model) -> QuerySet:
    return type(row)._base_manager.filter(pk=row.pk)


def _links_to(rows: QuerySet) -> Iterator[tuple[ForeignObjectRel, QuerySet]]:
    """For each relation, yield the rows that deleting `rows` would delete or unlink."""
    for relation in _relations(rows.model):
        if relation.on_delete in (CASCADE, SET_NULL):
            linked = relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})
            yield relation, linked.order_by()


def _purge(rows: QuerySet) -> None:
    """Delete rows and everything that cascades from them, without loading any.

    `QuerySet.delete` would load a whole log just to clear its SET_NULL links. This function leaves such links
    alone, so use it only when deleting a campaign, where the rows that hold the links are deleted too.
    """
    # Later apps' rows go first, which leaves the database fewer references to check.
    for dependants in reversed(list(_dependants(rows))):
        _purge(dependants)
    rows._raw_delete(rows.db)


def _dependants(rows: QuerySet) -> Iterator[QuerySet]:
    return (linked for relation, linked in _links_to(rows) if relation.on_delete is CASCADE)


def _relations(model: type[Model]) -> Iterator[ForeignObjectRel]:
    """List the foreign keys that point at a model."""
    fields = model._meta.get_fields(include_hidden=True)
    return (each for each in fields if isinstance(each, ForeignObjectRel) and not each.many_to_many)
