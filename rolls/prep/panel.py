"""Scenes as the GM sees them, in Prep and at the table."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.models import Character
from campaigns.templatetags.prose import prose
from rolls.models import Cue, Scene
from rolls.play.scene import Preparing

from .answers import names_the_absent
from .rehearsal import Rehearsal


@dataclass(frozen=True)
class ScenePanel:
    visit: Preparing
    scene: Scene

    @property
    def text(self) -> str:
        return prose(self.scene.text)

    @property
    def notes(self) -> str:
        return prose(self.scene.notes)

    @cached_property
    def cues(self) -> list[Rehearsal]:
        return [Rehearsal(self.visit, cue) for cue in self.scene.cues.all()]

    @cached_property
    def cast(self) -> list[tuple[Character, int]]:
        """Read its NPCs with their descriptions, which the table leaves to each one's pad."""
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


def scene_lines(visit: Preparing) -> list[dict[str, Any]]:
    """List the scenes, with how many cues each has and how many of those name something that is not here."""
    cues: Counter[str] = Counter()
    to_check: Counter[str] = Counter()
    stored = Cue.objects.filter(scene__campaign=visit.campaign).order_by().values_list("scene", "answers")
    for scene_id, answers in stored.iterator():
        cues[scene_id] += 1
        to_check[scene_id] += names_the_absent(answers, visit)
    scenes = visit.campaign.scenes.values("pk", "position", "name", "is_current")
    return [{**each, "cues": cues[each["pk"]], "to_check": to_check[each["pk"]]} for each in scenes]
