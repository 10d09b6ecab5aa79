"""A campaign's attributes and skills, cached until one of them changes."""

from dataclasses import dataclass
from functools import lru_cache

from campaigns.models import Attribute, Campaign, Skill, new_id


@dataclass(frozen=True)
class Catalog:
    """The model instances are shared between requests, so never change them."""

    attributes: dict[str, Attribute]
    skills: dict[str, Skill]

    @property
    def active_skills(self) -> list[Skill]:
        return [skill for skill in self.skills.values() if not skill.retired]

    @property
    def groups(self) -> dict[str, list[Skill]]:
        """The related skills, by their group's name."""
        groups: dict[str, list[Skill]] = {}
        for skill in sorted(self.skills.values(), key=lambda skill: skill.group.casefold()):
            if skill.group:
                groups.setdefault(skill.group, []).append(skill)
        return groups


def catalog_of(campaign: Campaign) -> Catalog:
    return _load(campaign.pk, campaign.catalog_stamp)


def catalog_changed(campaign: Campaign) -> None:
    """Invalidate the cached catalog, in every process.

    Call this after adding, editing or deleting attributes or skills, in the same transaction.
    """
    campaign.catalog_stamp = new_id()
    campaign.save(update_fields=["catalog_stamp"])


@lru_cache(maxsize=256)
def _load(campaign_id: str, stamp: str) -> Catalog:
    skills = sorted(Skill.objects.filter(campaign_id=campaign_id), key=lambda skill: skill.name.casefold())
    return Catalog(
        attributes={row.pk: row for row in Attribute.objects.filter(campaign_id=campaign_id)},
        skills={skill.pk: skill for skill in skills},
    )
