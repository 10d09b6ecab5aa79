"""The attributes, skills and characters that a campaign already has, which a file may name or change."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models.deletion import get_candidate_relations_to_delete

from campaigns.models import Attribute, Campaign, Character, Skill, Weapon
from campaigns.skills.catalog import Catalog
from campaigns.support.attribute_names import USUAL

from .choices import SKILLS
from .columns import Column, character_columns, skill_columns


@dataclass
class Existing:
    """Holds fresh model instances, not the cached catalog's, because an import plan changes them."""

    campaign: Campaign | None
    attributes: list[Attribute]
    skills: list[Skill]

    @classmethod
    def of(cls, campaign: Campaign | None) -> "Existing":
        """Load a campaign's attributes and skills. Without a campaign, use the usual attributes."""
        if campaign is None:
            return cls(None, [Attribute(name=name) for name in USUAL.values()], [])
        skills = campaign.skills.select_related("primary", "secondary")
        return cls(campaign, list(campaign.attributes.all()), list(skills))

    @cached_property
    def characters(self) -> list[Character]:
        return list(self.campaign.characters.filter(is_copy=False)) if self.campaign else []

    def columns(self, kind: str) -> list[Column]:
        if kind == SKILLS:
            return skill_columns(self.campaign)
        catalog = Catalog({row.pk: row for row in self.attributes}, {row.pk: row for row in self.skills})
        return character_columns(self.campaign, catalog)


def unplayed(characters: list[Character]) -> list[Character]:
    """Return the characters that have no player, and that no roll, call or other stored row refers to."""
    ids = {each.pk for each in characters if not each.player_id}
    for relation in get_candidate_relations_to_delete(Character._meta):
        link: Any = relation.remote_field
        if ids and link.model is not Weapon:
            rows = link.model._base_manager.filter(**{f"{link.name}__in": ids})
            ids -= set(rows.order_by().values_list(link.name, flat=True).distinct())
    return [each for each in characters if each.pk in ids]
