"""The characters whom a GM can pick, and how many there are of each NPC."""

from functools import cached_property

from campaigns.access import cast_of
from campaigns.models import Character
from rolls.models import Scene

from .scene import Preparing, scene_in_view
from .setups import Who
from .visit import Visit


class Roster:
    def __init__(self, visit: Visit, scene: Scene | None = None) -> None:
        """The NPCs' counts come from `scene`, or else from the scene that is being prepared or played."""
        self.visit, self._scene = visit, scene

    @cached_property
    def everyone(self) -> list[Character]:
        return self.visit.cast if isinstance(self.visit, Preparing) else cast_of(self.visit.campaign.pk)

    @cached_property
    def scene(self) -> Scene | None:
        return self._scene or scene_in_view(self.visit)

    @property
    def counts(self) -> dict[str, int]:
        return self.scene.cast if self.scene else {}

    def picked(self, who: Who) -> list[Character]:
        return [
            each for each in self.everyone if each.pk in who.characters or (who.party and each.is_in_party)
        ]

    def named(self, who: Who) -> list[Character]:
        """List the characters who are picked by name, and not only as members of the party."""
        return [each for each in self.everyone if each.pk in who.characters] if who.characters else []

    def name_of(self, character: Character, *, all_take_part: bool) -> str:
        """Name a character, and say how many take part if the scene has several of them."""
        if (count := self.counts.get(character.pk, 1)) > 1:
            return f"{character.name} ×{count}" if all_take_part else f"{character.name} (one of {count})"
        return character.name

    def problem_with(self, who: Who) -> str:
        """Say why this pick is not enough to start with, or return an empty string."""
        if who.needs_new_pick:
            return "It was for a character of another group. Pick who it is for now."
        return "" if who.party or self.named(who) else "Pick at least one character."
