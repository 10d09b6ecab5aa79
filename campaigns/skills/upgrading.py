"""Marks the saves among skills that were stored before a skill could be one."""

from typing import Any

from django.db.models import QuerySet

# The saves of the d20 presets, by the names that those presets gave them.
_PRESET_SAVES = [
    f"{name} Save"
    for name in (
        *("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
        *("Fortitude", "Reflex", "Will"),
    )
]


def mark_preset_saves(skills: QuerySet[Any]) -> None:
    """Mark each d20 skill that still has the name of a preset's save. A migration calls this too."""
    skills.filter(campaign__ruleset="d20", name__in=_PRESET_SAVES, use="").update(use="save")
