"""Counts what a sheet spends against the campaign's guide."""

from dataclasses import dataclass

from campaigns.models import Campaign, Character
from campaigns.skills.catalog import catalog_of


@dataclass(frozen=True)
class Budget:
    """A sheet's attribute points, or its skill levels."""

    spent: int
    # The guide plus all that the GM has granted. None if the campaign has no guide.
    allowed: int | None

    @property
    def over(self) -> int:
        return 0 if self.allowed is None else max(self.spent - self.allowed, 0)

    @property
    def has_room(self) -> bool:
        return self.allowed is None or self.spent < self.allowed


@dataclass(frozen=True)
class Points:
    attributes: Budget
    skills: Budget
    # Whether the sheet has no attribute but 0 and no trained skill.
    is_blank: bool

    @property
    def is_over(self) -> bool:
        return bool(self.attributes.over or self.skills.over)


def points_of(campaign: Campaign, character: Character) -> Points:
    """Count a sheet's points, with no query once the catalog is loaded.

    A negative attribute gives its points back, and a retired skill costs nothing.
    """
    catalog = catalog_of(campaign)
    scores = [score for key, score in character.scores.items() if key in catalog.attributes]
    levels = [
        level
        for key, level in character.levels.items()
        if key in catalog.skills and not catalog.skills[key].retired
    ]
    return Points(
        attributes=_budget(sum(scores), campaign.guide_points, character.points_granted),
        skills=_budget(sum(levels), campaign.guide_levels, character.levels_granted),
        is_blank=not any(scores) and not any(levels),
    )


def use_up_grants(character: Character, before: Points, after: Points) -> set[str]:
    """Count numbers that were raised on the sheet's form as spent grants, so that none is spent twice.

    Return the `update_fields` to save the character with.
    """
    changed = set()
    for field, old, new in (
        ("points_unspent", before.attributes, after.attributes),
        ("levels_unspent", before.skills, after.skills),
    ):
        unspent = getattr(character, field)
        # What the sheet had left of the guide itself goes first.
        spare = 0 if old.allowed is None else max(old.allowed - unspent - old.spent, 0)
        if used := min(max(new.spent - old.spent - spare, 0), unspent):
            setattr(character, field, unspent - used)
            changed.add(field)
    return changed


def _budget(spent: int, guide: int, granted: int) -> Budget:
    return Budget(spent, guide + granted if guide else None)
