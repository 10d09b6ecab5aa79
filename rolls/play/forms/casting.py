"""Picking skills and characters in the GM's forms."""

from functools import cached_property

from campaigns.access import cast_of
from campaigns.models import Character

from . import fields
from .base import TableForm

PARTY = "all"


class CastingForm(TableForm):
    @cached_property
    def cast(self) -> list[Character]:
        return cast_of(self.visit.campaign.pk)

    def skill_choices(self) -> list[tuple[str, str]]:
        return [(skill.pk, skill.name) for skill in self.visit.catalog.active_skills]

    def add_characters(self, name: str, label: str, *, party: bool = True) -> None:
        choices = [(each.pk, f"{each.name} (NPC)" if each.is_npc else each.name) for each in self.cast]
        self.fields[name] = fields.any_of(
            label,
            [(PARTY, "Whole party"), *choices],
            initial=[PARTY] if party else [],
            # A dialog starts with the party ticked, so nobody ticked is a slip.
            required=not party or "all_fields" in self.data,
            error_messages={"required": "Pick at least one."},
        )

    def characters(self, name: str) -> list[Character]:
        picked = self.value(name) or [PARTY]
        return [each for each in self.cast if each.pk in picked or (PARTY in picked and not each.is_npc)]

    def picked_by_name(self, name: str) -> list[Character]:
        return [each for each in self.cast if each.pk in self.value(name)]
