"""Saves a checked document as a new campaign, in short transactions so that other tables play on."""

import re
from collections.abc import Generator
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Member, User, new_id
from campaigns.writing import writing

from .schema import CAMPAIGN, ID, SECTIONS, Section

_BATCH = 200
_QUOTED_ID = re.compile(f'"({ID})"')


class Import:
    """Until its last step the campaign has no GM and nobody has a seat, so nobody sees half of it."""

    def __init__(self, document: Any, *, user: User | None) -> None:
        self.document = document
        self.user = user
        rows = (row for section in SECTIONS for row in getattr(document, section.name))
        self.ids = {row.id: new_id() for row in rows if hasattr(row, "id")}
        self.campaign = Campaign(**self._values(CAMPAIGN, document.campaign))

    def steps(self) -> Generator[int, None, None]:
        """Yields the size of each saved batch. Failing, or closing it early, removes what was saved."""
        _discard_abandoned()
        try:
            with writing(self.campaign):
                self.campaign.save(force_insert=True)
            for section in SECTIONS:
                rows = getattr(self.document, section.name)
                for start in range(0, len(rows), _BATCH):
                    yield self._save(section, rows[start : start + _BATCH])
            self._seat_gms()
        except BaseException:
            _discard(self.campaign)
            raise

    def _save(self, section: Section, rows: list[Any]) -> int:
        own: dict[str, Any] = {"campaign_id": self.campaign.pk} if section.path == "campaign" else {}
        if section.model is Member:
            own["is_gm"] = False
        batch = [section.model(**self._values(section, row) | own) for row in rows]
        with writing(self.campaign):
            section.model.objects.bulk_create(batch)
        return len(batch)

    def _values(self, section: Section, row: Any) -> dict[str, Any]:
        values = msgspec.structs.asdict(row)
        if "id" in values:
            values["id"] = self.ids[values["id"]]
        for link in section.links:
            values[link.attname] = self.ids.get(values.pop(link.name))
        for name in section.json_names:
            values[name] = msgspec.json.decode(_QUOTED_ID.sub(self._new_id, str(values[name], "utf-8")))
        return values

    def _new_id(self, match: re.Match[str]) -> str:
        return f'"{self.ids.get(match[1], match[1])}"'

    def _seat_gms(self) -> None:
        """The importer takes the exporter's seat, and is senior to every other GM."""
        gms = [row for row in self.document.members if row.is_gm]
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


def _discard_abandoned() -> None:
    """What is left of imports during which the server was killed."""
    old = Campaign.objects.filter(created__lt=timezone.now() - timedelta(days=1))
    in_use = Member.objects.filter(Q(is_gm=True) | Q(user__isnull=False)).values("campaign")
    for campaign in old.exclude(pk__in=in_use):
        _discard(campaign)


def _discard(campaign: Campaign) -> None:
    while last := list(campaign.entries.order_by("-number").values_list("pk", flat=True)[:_BATCH]):
        with writing(campaign):
            campaign.entries.model.objects.filter(pk__in=last).only("pk").delete()
    with writing(campaign):
        Campaign.objects.filter(pk=campaign.pk).delete()
