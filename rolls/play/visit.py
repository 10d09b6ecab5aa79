"""A visit is one member's view of a campaign during one request: its ruleset, catalog and round."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import cached_property

from campaigns.models import Attribute, Character, Member, Skill, Weapon
from campaigns.skills.catalog import catalog_of
from rolls.log.visibility import Viewer
from rolls.rules.checks import Aptitude
from rolls.rules.values import Modifier

from .conditions import held
from .fight import Fight
from .rounds import RoundState, round_for
from .table_data import TableData

# The skill or attribute that a check is made on.
Subject = Skill | Attribute


class Visit:
    def __init__(self, member: Member, table_data: TableData | None = None) -> None:
        self.member = member
        self.campaign = member.campaign
        self.viewer = Viewer.of(member)
        self.ruleset = self.viewer.ruleset
        self.catalog = catalog_of(self.campaign)
        self.table_data = table_data or TableData(member.campaign_id)

    @property
    def fight(self) -> Fight | None:
        """The current fight, secrets included. Use `round` for anything that is shown or refused."""
        return self.table_data.fight(self.ruleset)

    @cached_property
    def round(self) -> RoundState | None:
        return round_for(self.viewer, self.fight)

    def forget_round(self) -> None:
        """Drop the cached fight, so that it is read again after a change."""
        self.__dict__.pop("round", None)
        self.table_data.forget_fight()

    def is_seen(self, character: Character) -> bool:
        """Tell whether the players know of the character.

        They know an NPC only while they see it in the order.
        """
        return not character.is_npc or (self.fight is not None and self.fight.is_seen(character))

    def weapons_of(self, character_id: str) -> list[Weapon]:
        return self.table_data.weapons_of(character_id) if self.ruleset.damage else []

    def subject(self, subject_id: str | None) -> Subject | None:
        return self.catalog.skills.get(subject_id or "") or self.catalog.attributes.get(subject_id or "")

    def with_attribute(self, subject: Subject, attribute_id: str | None) -> Subject:
        """Return a copy of the skill with another primary attribute. An attribute is returned as it is."""
        if isinstance(subject, Attribute) or attribute_id not in self.catalog.attributes:
            return subject
        skill = copy(subject)
        skill.primary = self.catalog.attributes[attribute_id]
        return skill

    def swapped_in(self, subject: Subject) -> str | None:
        """Return the id of the attribute that `with_attribute` has put in place of the usual one, if any."""
        usual = self.catalog.skills.get(subject.pk)
        if usual and isinstance(subject, Skill) and subject.primary_id != usual.primary_id:
            return subject.primary_id
        return None

    def score(self, character: Character, role: str) -> int:
        """Return the character's score in the attribute that has this role, such as Strength."""
        found = (pk for pk, attribute in self.catalog.attributes.items() if attribute.role == role)
        return character.scores.get(next(found, ""), 0)

    def total(self, character: Character, subject: Subject) -> int:
        """Return what the character's sheet adds to a check, without related skills."""
        return self.ruleset.total(self.aptitude(character, subject), self.campaign.house_rules)

    def labelled_total(self, character: Character, skill: Subject) -> Modifier:
        return Modifier(skill.name, self.total(character, skill))

    def trained_skills(self, character: Character) -> list[Skill]:
        return [skill for skill in self.catalog.active_skills if character.levels.get(skill.pk)]

    def related_skills(self, character: Character, subject: Subject) -> list[Skill]:
        """List the trained skills that can stand in for an untrained one, best first."""
        if not isinstance(subject, Skill) or not subject.group or not self.ruleset.related_skills:
            return []
        if character.levels.get(subject.pk):
            return []
        related = [
            skill for skill in self._groups[subject.group.casefold()] if character.levels.get(skill.pk)
        ]
        swapped = self.swapped_in(subject)
        return sorted(related, key=lambda skill: -self.total(character, self.with_attribute(skill, swapped)))

    @cached_property
    def _groups(self) -> dict[str, list[Skill]]:
        groups = defaultdict(list)
        for skill in self.catalog.active_skills:
            groups[skill.group.casefold()].append(skill)
        return groups

    def aptitude(self, character: Character, subject: Subject, related: Skill | None = None) -> Aptitude:
        dexterity = self.score(character, Attribute.Role.DEXTERITY)
        intelligence = self.score(character, Attribute.Role.INTELLIGENCE)
        if isinstance(subject, Attribute):
            score = self._attribute(character, subject.pk)
            return Aptitude(
                subject.name,
                0,
                score,
                bare=True,
                intelligence=intelligence,
                dexterity=dexterity,
                role=subject.role,
            )
        swapped = self.swapped_in(subject)
        has_conditions = any(not each.secret for each in held(character))
        return Aptitude(
            subject.name,
            character.levels.get(subject.pk, 0),
            self._attribute(character, subject.primary_id),
            self._attribute(character, subject.secondary_id) if subject.secondary_id else None,
            needs_training=subject.needs_training,
            planning_helps=subject.planning_helps,
            # Only conditions use `attack`, so a character without any is spared the query for weapons.
            attack=self.is_attack(character, subject) if has_conditions else subject.is_attack,
            brawling=subject.use == Skill.Use.BRAWLING,
            related=self.labelled_total(character, self.with_attribute(related, swapped))
            if related
            else None,
            intelligence=intelligence,
            dexterity=dexterity,
            swapped=swapped is not None,
            save=subject.is_save,
            role=self.catalog.attributes[subject.primary_id].role,
            offset=character.offsets.get(subject.pk, 0),
        )

    def best_aptitude(self, character: Character, subject: Subject, related: Skill | None = None) -> Aptitude:
        """Return the aptitude with the given related skill or, given none, with the character's best."""
        related = related or next(iter(self.related_skills(character, subject)), None)
        return self.aptitude(character, subject, related)

    def _attribute(self, character: Character, attribute_id: str) -> Modifier:
        return Modifier(self.catalog.attributes[attribute_id].name, character.scores.get(attribute_id, 0))

    def is_attack(self, character: Character, subject: Subject) -> bool:
        if not isinstance(subject, Skill):
            return False
        return subject.is_attack or bool(self.attack_skills(character, [subject]))

    def attack_skills(self, character: Character, among: Iterable[Skill]) -> list[Skill]:
        """Pick the skills that are attacks for everyone, and those that the character's weapons use."""
        armed = {each.skill_id for each in self.weapons_of(character.pk)}
        return [skill for skill in among if skill.is_attack or skill.pk in armed]
