"""The scene that the GM is playing or preparing, as far as the table's forms need to know."""

from collections.abc import Sequence
from functools import cached_property

from campaigns.access import cast_of
from campaigns.models import Campaign, Character
from rolls.models import Scene

from .visit import Visit

_FEW = 8


def current_scene(campaign: Campaign) -> Scene | None:
    """Return the current scene, if any. A campaign without scenes makes no query."""
    if not campaign.has_scenes:
        return None
    return next(iter(campaign.scenes.filter(is_current=True).select_related("posted").order_by()), None)


class Preparing(Visit):
    """A visit for preparing a scene. It leaves out today's fight and that fight's copies of NPCs."""

    def __init__(self, visit: Visit, scene: Scene | None) -> None:
        super().__init__(visit.member, visit.table_data)
        self.scene = scene

    @property
    def fight(self) -> None:
        return None

    @cached_property
    def cast(self) -> list[Character]:
        return [each for each in cast_of(self.campaign.pk) if not each.is_copy]

    @property
    def has_party(self) -> bool:
        return any(each.is_in_party for each in self.cast)

    @cached_property
    def ids_in_play(self) -> set[str]:
        """The ids of the attributes, skills and characters that are neither retired nor deleted."""
        rows = (*self.catalog.attributes.values(), *self.catalog.active_skills, *self.cast)
        return {each.pk for each in rows}


def scene_in_view(visit: Visit) -> Scene | None:
    """Return the scene that is being prepared, or else the one that is being played."""
    return visit.scene if isinstance(visit, Preparing) else current_scene(visit.campaign)


def unlisted_npcs(scene: Scene | None, npc_ids: Sequence[str]) -> list[str]:
    """Return the ids of the NPCs that lists show only when searched for.

    They are those outside the scene's cast, unless there is no cast and only a few NPCs.
    """
    others = [pk for pk in npc_ids if pk not in scene.cast] if scene else []
    return [] if len(others) == len(npc_ids) <= _FEW else others
