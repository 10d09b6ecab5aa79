"""A character's skills, attributes, weapons and conditions, as buttons."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaigns.models import Character, Weapon
from campaigns.services.members import seat_lock
from rolls.play.scene import Scene, Subject
from rolls.rules.ruleset import Condition

# How many skills lie under a player's thumb. The rest are one tap further.
IN_REACH = 60


@dataclass(frozen=True)
class Key:
    name: str
    total: int
    # The campaign, the character, and the skill or attribute.
    ids: tuple[str, str, str]
    trained: bool
    usable: bool

    @property
    def url(self) -> str:
        return reverse("roll", args=self.ids)


@dataclass(frozen=True)
class Pad:
    scene: Scene
    character: Character

    @cached_property
    def skills(self) -> list[Key]:
        """Trained ones first, then those that can be tried untrained."""
        keys = map(self._key, self.scene.catalog.active_skills)
        return sorted(keys, key=lambda key: (not key.trained, not key.usable))

    @property
    def trained(self) -> list[Key]:
        return [key for key in self.skills if key.trained]

    @property
    def untrained(self) -> list[Key]:
        return [key for key in self.skills if not key.trained]

    @cached_property
    def attributes(self) -> list[Key]:
        return [self._key(attribute) for attribute in self.scene.catalog.attributes.values()]

    @property
    def in_reach(self) -> list[Key]:
        """Only the first few show without scrolling, so the best come first."""
        best = sorted(self.trained, key=lambda key: -key.total)
        return [*best, *(key for key in self.untrained if key.usable)][:IN_REACH]

    @property
    def weapons(self) -> list[Weapon]:
        return self.scene.weapons[self.character.pk]

    @property
    def conditions(self) -> list[Condition]:
        return [self.scene.ruleset.conditions[key] for key in self.character.conditions]

    @property
    def switches(self) -> list[tuple[str, Condition, bool]]:
        """The conditions that the viewer may switch: a player can only choose to aim."""
        return [
            (key, condition, key in self.character.conditions)
            for key, condition in self.scene.ruleset.conditions.items()
            if self.scene.member.is_gm or condition.ends_with_attack
        ]

    @property
    def may_move_seat(self) -> bool:
        """Whether the viewer can give the character's player a link to their seat."""
        member = self.scene.member
        player = self.character.player if member.is_gm else None
        return player is not None and player != member and not seat_lock(member, player)

    def _key(self, subject: Subject) -> Key:
        scene, character = self.scene, self.character
        related = next(iter(scene.related_skills(character, subject)), None)
        aptitude = scene.aptitude(character, subject, related)
        return Key(
            subject.name,
            scene.ruleset.total(aptitude, scene.campaign.house_rules),
            (scene.campaign.pk, character.pk, subject.pk),
            aptitude.trained,
            usable=aptitude.trained or not aptitude.needs_training or related is not None,
        )
