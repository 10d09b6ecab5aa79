"""Saves a checked document as a new campaign, in short transactions so that other tables play on."""

import re
from collections.abc import Generator, Iterator
from typing import Any

import msgspec
from django.db.models import AutoField, JSONField
from django.utils import timezone

from campaigns.models import Campaign, User, new_id
from campaigns.support.deletion import discard, discard_abandoned
from campaigns.support.writing import writing
from rolls.calls.loading import call_states
from rolls.calls.settling import settle_call
from rolls.models import Entry, JournalPage
from rolls.models.calls import PENDING
from rolls.models.search_text import SEARCHED_FIELDS, search_texts
from rolls.planner import measure_now
from rolls.prep.services import tidy_scenes

from .document import Document
from .inserting import Batch, insert
from .schema import CAMPAIGN, ID, SECTIONS
from .upgrading import upgrade_campaign, upgraded_batches

# In a JSON value, an id is a whole string.
_QUOTED_ID = re.compile(f'(?<="){ID}(?=")')
# The fields that make up the `search_text` of each model that has one.
_SEARCHED = {Entry: SEARCHED_FIELDS, JournalPage: JournalPage.SEARCHED_FIELDS}


class Import:
    """One import.

    Nobody has a seat in the new campaign until the last step, so nobody sees it half imported.
    """

    def __init__(self, document: Document, *, user: User | None, pk: str = "", gm_name: str = "GM") -> None:
        self.document = document
        self.user, self.gm_name = user, gm_name
        self.ids = {old: new_id() for old in document.ids}
        self.campaign = Campaign(pk=pk or new_id(), **msgspec.structs.asdict(document.campaign))
        for name in CAMPAIGN.json_names:
            setattr(self.campaign, name, msgspec.json.decode(getattr(document.campaign, name)))

    def steps(self) -> Generator[int, None, None]:
        """Save the campaign, yielding how many rows each step saved.

        If a step fails or the generator is closed early, the saved rows are removed.
        """
        discard_abandoned()
        # Outside the `try`: if the id is taken, that campaign is another import's and must stay.
        with writing(self.campaign):
            self.campaign.save(force_insert=True)
        try:
            yield from insert(self.campaign, self._batches())
            measure_now()
            self._settle_calls()
            with writing(self.campaign):
                upgrade_campaign(self.campaign, self.document)
                tidy_scenes(self.campaign)
            self._seat_gms()
        except BaseException:
            discard(self.campaign)
            raise

    def _batches(self) -> Iterator[Batch]:
        for section in SECTIONS:
            meta = section.model._meta
            fields = [field for field in meta.concrete_fields if not isinstance(field, AutoField)]
            for columns in upgraded_batches(self.document, section):
                count = len(columns[section.fields[0].name])
                if names := _SEARCHED.get(section.model):
                    searched = zip(*(columns[name] for name in names), strict=True)
                    columns["search_text"] = search_texts(searched)
                values = {field: self._column(field, columns.get(field.name), count) for field in fields}
                yield Batch(meta.db_table, values)

    def _column(self, field: Any, values: list[Any] | None, count: int) -> list[Any]:
        """Return one field of each row, with the new campaign's ids."""
        if field.name == "campaign":
            return [self.campaign.pk] * count
        if values is None or field.name == "is_gm":
            return [field.get_default()] * count
        if field.primary_key or field.is_relation:
            return list(map(self.ids.get, values))
        if isinstance(field, JSONField):
            texts = [None if raw == b"null" else raw.decode() for raw in values]
            # A roll's record has names and never ids, and records are most of a file.
            if field.model is Entry and field.name == "record":
                return texts
            return [text and _QUOTED_ID.sub(self._new_id, text) for text in texts]
        return values

    def _new_id(self, match: re.Match[str]) -> str:
        return self.ids.get(match[0], match[0])

    def _settle_calls(self) -> None:
        """End the calls that the file says are pending, but whose rolls say otherwise."""
        for state in call_states(self.campaign.calls.filter(PENDING)):
            with writing(self.campaign):
                settle_call(state)

    def _seat_gms(self) -> None:
        """Give the importer the exporter's seat, as the GM who is senior to all others."""
        gms = self.document.gms
        present = sorted((row for row in gms if not row.removed), key=self._claim)
        with writing(self.campaign):
            seats = self.campaign.members
            seats.filter(pk__in=[self.ids[row.id] for row in gms]).update(is_gm=True)
            seats.filter(is_gm=True, promoted=None).update(promoted=timezone.now())
            if present:
                seats.filter(pk=self.ids[present[0].id]).update(user=self.user, promoted=None)
            else:
                seats.create(name=self.gm_name, is_gm=True, user=self.user)

    def _claim(self, seat: Any) -> tuple[bool, bool]:
        return seat.id != self.document.exported_by, seat.promoted is not None
