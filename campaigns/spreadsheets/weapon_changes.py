"""What an import would do to weapons. Weapons are matched by name, and none is deleted."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Attribute, Character, Skill, Weapon
from campaigns.support.formulas import attribute_called, stored_formula
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.problems import BadFile, quoted

from . import cells, weapons
from .columns import WEAPONS
from .existing import Existing
from .parsing import ParsedRow

# A file is saved in one transaction, which on SQLite makes every campaign wait.
MAX_CHANGED = 5000


class WeaponChanges:
    def __init__(self, existing: Existing) -> None:
        self._existing = existing
        self.changed: list[Weapon] = []
        self.unknown_skills: set[str] = set()

    def apply(self, character: Character, parsed: ParsedRow) -> list[str]:
        """Give a character the row's weapons, and describe the changes."""
        written = parsed.values.get(WEAPONS)
        if not written:
            return []
        unmatched, details = list(self._owned[character.pk]), []
        for each in written:
            weapon = next((old for old in unmatched if cells.key(old.name) == cells.key(each.name)), None)
            before = weapons.write([weapon]) if weapon else ""
            lacked_skill = bool(weapon and weapon.lost_skill)
            if weapon:
                unmatched.remove(weapon)
            else:
                self._owned[character.pk].append(weapon := Weapon(character=character, name=each.name))
            try:
                self._fill(weapon, each)
            except ValueError as error:
                raise BadFile(f"{parsed.place}, the weapon {quoted(each.name)}: {error}") from error
            if (after := weapons.write([weapon])) != before:
                self.changed.append(weapon)
                details.append(f"{before} → {after}" if before else after)
            elif lacked_skill and weapon.skill:
                self.changed.append(weapon)
                details.append(f"{after}, a skill that the campaign now has")
        if len(self._owned[character.pk]) > MAX_WEAPONS:
            raise BadFile(f"{parsed.place}: a character has at most {MAX_WEAPONS} weapons and spells.")
        if len(self.changed) > MAX_CHANGED:
            raise BadFile(f"One import adds or changes at most {MAX_CHANGED:,} weapons. Bring fewer rows.")
        return details

    def _fill(self, weapon: Weapon, written: weapons.WrittenWeapon) -> None:
        # A cell that gives a weapon's kind describes all of the weapon, as a download does.
        plain = {"effect": Weapon.Effect.ATTACK, "to_hit": 0} if "kind" in written.fields else {}
        for field, value in (plain | written.fields).items():
            setattr(weapon, field, value)
        weapon.formula = stored_formula(weapon.formula, self._existing.attributes)
        if weapon.effect != Weapon.Effect.SAVE:
            weapon.save_subject = None
        elif written.skill:
            weapon.save_subject = self._save_subject(written.skill)
        if weapon.effect != Weapon.Effect.ATTACK:
            weapon.kind = Weapon.Kind.SPELL
            weapon.skill, weapon.lost_skill, weapon.to_hit, weapon.thrusts = None, "", 0, False
        elif written.skill:
            weapon.skill = self._skills.get(cells.key(written.skill))
            weapon.lost_skill = "" if weapon.skill else written.skill
            if weapon.lost_skill:
                self.unknown_skills.add(written.skill)

    def _save_subject(self, name: str) -> Skill | Attribute:
        if subject := self._skills.get(cells.key(name)) or attribute_called(name, self._existing.attributes):
            return subject
        raise ValueError(f"Its save is with {quoted(name)}, which is no skill or attribute of the campaign.")

    @cached_property
    def _skills(self) -> dict[str, Skill]:
        return {cells.key(skill.name): skill for skill in self._existing.skills}

    @cached_property
    def _owned(self) -> dict[str, list[Weapon]]:
        owned = defaultdict(list)
        rows = Weapon.objects.filter(character__campaign=self._existing.campaign)
        for weapon in rows.select_related("skill", "save_skill", "save_attribute").order_by(
            "name", "created"
        ):
            owned[weapon.character_id].append(weapon)
        return owned
