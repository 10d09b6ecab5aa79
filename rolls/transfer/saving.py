"""Saves a checked document as a new campaign, in short transactions so that other tables play on."""

import re
from collections.abc import Generator, Iterable
from typing import Any

import msgspec
from django.db import connection
from django.db.models import AutoField, DateTimeField, JSONField
from django.utils import timezone

from campaigns.deletion import discard, discard_abandoned
from campaigns.models import Campaign, User, new_id
from campaigns.writing import writing
from rolls.calls.loading import call_states
from rolls.calls.settling import settle_call
from rolls.models.calls import PENDING
from rolls.planner import measure_now

from .document import Columns, Document
from .inserting import Inserter, inserting
from .schema import CAMPAIGN, ID, SECTIONS, Section

_QUOTED_ID = re.compile(f'"({ID})"')


class Import:
    """Until its last step the campaign has no GM and nobody has a seat, so nobody sees half of it."""

    def __init__(self, document: Document, *, user: User | None, pk: str = "") -> None:
        self.document = document
        self.user = user
        self.ids = {old: new_id() for old in document.ids}
        self.campaign = Campaign(pk=pk or new_id(), **msgspec.structs.asdict(document.campaign))
        for name in CAMPAIGN.json_names:
            setattr(self.campaign, name, msgspec.json.decode(getattr(document.campaign, name)))

    def steps(self) -> Generator[int, None, None]:
        """Save the campaign, yielding the size of each batch.

        Failing, or closing it early, removes what was saved.
        """
        discard_abandoned()
        # Outside the `try`: if the id is taken, that campaign is another import's and must stay.
        with writing(self.campaign):
            self.campaign.save(force_insert=True)
        try:
            with inserting(self.campaign) as inserter:
                for section in SECTIONS:
                    for columns in self.document.batches(section):
                        yield self._save(inserter, section, columns)
            measure_now()
            self._settle_calls()
            self._seat_gms()
        except BaseException:
            discard(self.campaign)
            raise

    def _save(self, inserter: Inserter, section: Section, columns: Columns) -> int:
        count = len(columns[section.fields[0].name])
        fields = [field for field in section.model._meta.concrete_fields if not isinstance(field, AutoField)]
        values = {field.column: self._column(field, columns.get(field.name), count) for field in fields}
        inserter.insert(section.model._meta.db_table, values)
        return count

    def _column(self, field: Any, values: list[Any] | None, count: int) -> Iterable[Any]:
        """Return one field of each row, as the database takes it."""
        if field.name == "campaign":
            return [self.campaign.pk] * count
        if values is None or field.name == "is_gm":
            return [field.get_default() for _ in range(count)]
        if field.primary_key or field.is_relation:
            return map(self.ids.get, values)
        if isinstance(field, JSONField):
            return (None if raw == b"null" else _QUOTED_ID.sub(self._new_id, raw.decode()) for raw in values)
        if isinstance(field, DateTimeField):
            return map(connection.ops.adapt_datetimefield_value, values)
        return values

    def _new_id(self, match: re.Match[str]) -> str:
        return f'"{self.ids.get(match[1], match[1])}"'

    def _settle_calls(self) -> None:
        """End the calls that the file says are pending, but whose rolls say otherwise."""
        for state in call_states(self.campaign.calls.filter(PENDING)):
            with writing(self.campaign):
                settle_call(state)

    def _seat_gms(self) -> None:
        """The importer takes the exporter's seat, and is senior to every other GM."""
        gms = self.document.gms
        present = sorted((row for row in gms if not row.removed), key=self._claim)
        with writing(self.campaign):
            seats = self.campaign.members
            seats.filter(pk__in=[self.ids[row.id] for row in gms]).update(is_gm=True)
            seats.filter(is_gm=True, promoted=None).update(promoted=timezone.now())
            if present:
                seats.filter(pk=self.ids[present[0].id]).update(user=self.user, promoted=None)
            else:
                seats.create(name="GM", is_gm=True, user=self.user)

    def _claim(self, seat: Any) -> tuple[bool, bool]:
        return seat.id != self.document.exported_by, seat.promoted is not None
