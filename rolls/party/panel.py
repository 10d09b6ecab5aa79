"""A character's skills, attributes, weapons and conditions, as buttons."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaigns.models import Character, Skill, Weapon
from campaigns.models.counters import Counter, read_counters
from campaigns.seats.seniority import seat_lock
from campaigns.sheets.points import points_of
from campaigns.support.pasted import published
from rolls.play.conditions import ConditionTag, tags_of
from rolls.play.rounds import Fighter
from rolls.play.visit import Subject, Visit
from rolls.rules.checks import Handicap
from rolls.rules.ruleset import untrained_handicap
from rolls.wording import counted, listed

# How many skills get a tile on the pad. The other skills are one tap further.
IN_REACH = 60


@dataclass(frozen=True)
class Tile:
    name: str
    description: str
    total: int
    # The ids of the campaign, the character, and the skill or attribute.
    ids: tuple[str, str, str]
    trained: bool
    usable: bool

    @property
    def url(self) -> str:
        return reverse("roll", args=self.ids)


@dataclass(frozen=True)
class Pad:
    visit: Visit
    character: Character

    @cached_property
    def skills(self) -> list[Tile]:
        """The character's skills: trained ones first, then those that can be tried untrained."""
        tiles = map(self._tile, self.visit.catalog.active_skills)
        return sorted(tiles, key=lambda tile: (not tile.trained, not tile.usable))

    @property
    def trained(self) -> list[Tile]:
        return [tile for tile in self.skills if tile.trained]

    @property
    def untrained(self) -> list[Tile]:
        return [tile for tile in self.skills if not tile.trained]

    @cached_property
    def handicap(self) -> Handicap | None:
        return untrained_handicap(self.visit.ruleset, self.visit.campaign.house_rules)

    @cached_property
    def attributes(self) -> list[Tile]:
        return [self._tile(attribute) for attribute in self.visit.catalog.attributes.values()]

    @property
    def in_reach(self) -> list[Tile]:
        """The skills on tiles: trained and then best first, since only a few show without scrolling."""
        usable = (tile for tile in self.skills if tile.trained or tile.usable)
        return sorted(usable, key=lambda tile: (not tile.trained, -tile.total))[:IN_REACH]

    @property
    def weapons(self) -> list[Weapon]:
        return self.visit.weapons_of(self.character.pk)

    @cached_property
    def counters(self) -> list[Counter]:
        return read_counters(self.character.counters)

    @property
    def counter_keys(self) -> list[str]:
        return [each.key for each in self.counters]

    @property
    def fighter(self) -> Fighter | None:
        return self.visit.round.fighters.get(self.character.pk) if self.visit.round else None

    @property
    def conditions(self) -> list[ConditionTag]:
        return tags_of(self.character, self.visit.viewer)

    @property
    def unspent(self) -> str:
        """The grants that the character has yet to spend, in words. It is empty if there are none."""
        left = {
            "skill level": self.character.levels_unspent,
            "attribute point": self.character.points_unspent,
        }
        return listed(counted(number, noun) for noun, number in left.items() if number)

    @property
    def is_blank(self) -> bool:
        """Whether the sheet is blank, under rules that give an untrained character little chance."""
        return (
            not self.trained
            and self.handicap is not None
            and points_of(self.visit.campaign, self.character).is_blank
        )

    @property
    def may_move_seat(self) -> bool:
        """Whether the viewer can give the character's player a link to their seat."""
        member = self.visit.member
        player = self.character.player if member.is_gm else None
        return player is not None and player != member and not seat_lock(member, player)

    def _tile(self, subject: Subject) -> Tile:
        visit, character = self.visit, self.character
        aptitude = visit.best_aptitude(character, subject)
        return Tile(
            subject.name,
            published(subject.description) if isinstance(subject, Skill) else "",
            visit.ruleset.total(aptitude, visit.campaign.house_rules),
            (visit.campaign.pk, character.pk, subject.pk),
            aptitude.trained,
            aptitude.usable,
        )
