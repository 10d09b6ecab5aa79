"""Scenes as the GM sees them, in Prep and at the table."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count

from campaigns.models import Character
from campaigns.templatetags.prose import private_prose, prose
from rolls.models import Scene
from rolls.play.scene import Preparing

from .fight_chances import fight_chances
from .prepared import PreparedCue, prepared

# The list of scenes checks this many cues before it answers, and those of later scenes when their lines come
# into view.
CHECKED_AT_ONCE = 150


@dataclass(frozen=True)
class ScenePanel:
    visit: Preparing
    scene: Scene

    @property
    def text(self) -> str:
        return prose(self.scene.text)

    @property
    def notes(self) -> str:
        return private_prose(self.scene.notes)

    @property
    def is_posted(self) -> bool:
        """Tell whether the players have the scene's text and picture as they are now."""
        card = self.scene.posted
        return card is not None and (card.text, card.picture_id) == (self.scene.text, self.scene.picture_id)

    @cached_property
    def cues(self) -> list[PreparedCue]:
        return [prepared(self.visit, cue) for cue in self.scene.cues.all()]

    @property
    def cues_with_chances(self) -> list[tuple[PreparedCue, list[tuple[str, str]]]]:
        of_fights = fight_chances(self.visit, self.cues)
        return [(each, of_fights.get(each) or each.chances) for each in self.cues]

    @property
    def to_check(self) -> int:
        return sum(each.is_to_check for each in self.cues)

    @cached_property
    def cast(self) -> list[tuple[Character, int]]:
        """Read the scene's NPCs with their descriptions, which the table shows only on an NPC's pad."""
        counts = self.scene.cast
        npcs = self.visit.campaign.characters.filter(pk__in=counts, retired=False)
        return [(each, counts[each.pk]) for each in npcs]

    @cached_property
    def before(self) -> Scene | None:
        return self._at(self.scene.position - 1)

    @cached_property
    def after(self) -> Scene | None:
        return self._at(self.scene.position + 1)

    def _at(self, position: int) -> Scene | None:
        return self.visit.campaign.scenes.filter(position=position).only("campaign", "name").first()


@dataclass(frozen=True)
class SceneLine:
    """A scene in the list of scenes."""

    scene: Scene
    cues: int
    # How many of the scene's cues show a warning, or None if the page asks for the count later.
    to_check: int | None


def scene_lines(visit: Preparing) -> list[SceneLine]:
    scenes = visit.campaign.scenes.defer("text", "notes").annotate(cue_count=Count("cues"))
    lines, cues_so_far = [], 0
    for scene in scenes.order_by("position"):
        cues_so_far += scene.cue_count
        to_check: int | None = 0
        if scene.cue_count and cues_so_far > CHECKED_AT_ONCE:
            to_check = None
        elif scene.cue_count:
            # The copy keeps the characters that were read for the scenes before.
            visit = copy(visit)
            visit.scene = scene
            to_check = ScenePanel(visit, scene).to_check
        lines.append(SceneLine(scene, scene.cue_count, to_check))
    return lines
