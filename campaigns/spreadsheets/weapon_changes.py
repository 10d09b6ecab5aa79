"""What an import would do to weapons. Weapons are matched by name, and none is deleted."""

import re
from collections import defaultdict
from functools import cached_property

from campaigns.models import Attribute, Character, Skill, Weapon
from campaigns.sheets.totals import attack_total_of, set_attack_total
from campaigns.support.formulas import attribute_called, read_formula, stored_formula
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.problems import BadFile, quoted
from campaigns.support.refusal import Refusal

from . import cells, fitting, weapons
from .changes import Change
from .existing import Existing
from .parsing import ParsedRow
from .weapons import WrittenWeapon

# A file is saved in one transaction, which on SQLite makes every campaign wait.
MAX_CHANGED = 5000
_NO_ROOM = f"A character has at most {MAX_WEAPONS} weapons and spells."


class WeaponChanges:
    def __init__(self, existing: Existing) -> None:
        self._existing = existing
        self.changed: list[Weapon] = []
        self.unknown_skills: set[str] = set()

    def apply(self, character: Character, before: Character, parsed: ParsedRow, change: Change) -> None:
        """Give a character the row's weapons. `before` has the character's numbers before the import."""
        if not parsed.long.weapons:
            return
        owned = self._owned[character.pk]
        unmatched = list(owned)
        for each in parsed.long.weapons:
            weapon = next((old for old in unmatched if cells.key(old.name) == cells.key(each.name)), None)
            try:
                if not weapon and len(owned) >= MAX_WEAPONS:
                    raise ValueError(_NO_ROOM)
                formula = self._formula(each, change)
                subject = self._save_subject(each)
            except ValueError as error:
                if not each.is_printed:
                    raise BadFile(f"{parsed.place}, the weapon {quoted(each.name)}: {error}") from error
                change.not_taken.append(f"{each.name} ({error})")
                continue
            stored, old = (_stored(weapon), _shown(before, weapon, each)) if weapon else (None, "")
            if weapon:
                unmatched.remove(weapon)
            else:
                owned.append(weapon := Weapon(character=character, name=each.name))
                if each.total is not None:
                    weapon.kind = fitting.kind_of(each.name)
            self._fill(character, weapon, each, formula, subject, change)
            new = _shown(character, weapon, each)
            if _stored(weapon) != stored:
                self.changed.append(weapon)
            if old != new:
                change.lines["Weapons"].append(f"{old} → {new}" if old else new)
            elif stored and stored[1] != weapon.skill_id:
                change.lines["Weapons"].append(f"{new}, a skill that the campaign now has")
            elif _stored(weapon) != stored:
                change.lines["Weapons"].append(new)
        if len(self.changed) > MAX_CHANGED:
            raise BadFile(f"One import adds or changes at most {MAX_CHANGED:,} weapons. Bring fewer rows.")

    def _formula(self, written: WrittenWeapon, change: Change) -> str:
        """Return the formula to store. A printed one loses each word that is no attribute, like "poison"."""
        formula, attributes = written.fields["formula"], self._existing.attributes
        for _, name in read_formula(formula).names if written.is_printed else ():
            if not attribute_called(name, attributes):
                formula = re.sub(rf"[+-]{re.escape(name)}(?=[+-]|$)", "", formula)
                change.not_taken.append(f"{quoted(name)} in {written.name}’s damage, which is no attribute")
        return stored_formula(formula, attributes)

    def _fill(
        self,
        character: Character,
        weapon: Weapon,
        written: WrittenWeapon,
        formula: str,
        subject: Skill | Attribute | None,
        change: Change,
    ) -> None:
        if written.total is not None and written.fields.get("kind", weapon.kind) != weapon.kind:
            weapon.skill = None
        # A cell that gives a weapon's kind describes all of the weapon, as a download does.
        is_whole = "kind" in written.fields or written.total is not None
        plain = {"effect": Weapon.Effect.ATTACK, "to_hit": 0} if is_whole else {}
        for field, value in (plain | written.fields | {"formula": formula}).items():
            setattr(weapon, field, value)
        if weapon.effect != Weapon.Effect.SAVE or subject:
            weapon.save_subject = subject
        elif written.skill and not weapon.save_subject:
            change.not_taken.append(
                f"{weapon.name}’s save with {written.skill}, which the campaign lacks (pick one on the sheet)"
            )
        if weapon.effect != Weapon.Effect.ATTACK:
            weapon.kind = Weapon.Kind.SPELL
            weapon.skill, weapon.lost_skill, weapon.to_hit, weapon.thrusts = None, "", 0, False
        elif written.total is not None:
            self._set_total(character, weapon, written.total, written.skill, change)
        elif written.skill:
            weapon.skill = self._skills.get(cells.key(written.skill))
            weapon.lost_skill = "" if weapon.skill else written.skill
            if weapon.lost_skill:
                self.unknown_skills.add(written.skill)

    def _set_total(
        self, character: Character, weapon: Weapon, total: int, skill: str, change: Change
    ) -> None:
        """A total needs a skill: the one that the file names, or else the weapon's own or a fitting one."""
        named = self._skills.get(cells.key(skill))
        if skill and not named:
            change.not_taken.append(f"{weapon.name}’s skill {skill}, which is no skill of the campaign")
        usable = (each for each in (named, weapon.skill) if each and not each.retired)
        weapon.skill = next(usable, None) or fitting.attack_skill(character, weapon, self._existing.skills)
        weapon.lost_skill = ""
        try:
            set_attack_total(character, weapon, total)
        except Refusal as refusal:
            reason = refusal if weapon.skill else "The campaign has no attack skill."
            change.not_taken.append(f"{weapon.name}’s {total:+} to hit ({reason})")

    def _save_subject(self, written: WrittenWeapon) -> Skill | Attribute | None:
        name = written.skill
        if not name or written.fields.get("effect") != Weapon.Effect.SAVE:
            return None
        skill = self._skills.get(cells.key(name))
        if written.is_printed:
            return skill or fitting.save_subject(name, self._existing)
        if subject := skill or attribute_called(name, self._existing.attributes):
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


def _stored(weapon: Weapon) -> tuple[str, str | None]:
    return weapons.write([weapon]), weapon.skill_id


def _shown(character: Character, weapon: Weapon, written: WrittenWeapon) -> str:
    """Describe a weapon in the way that the file does: by its printed numbers, or as in a download."""
    damage = weapon.formula or "no damage"
    if written.is_printed and weapon.effect == Weapon.Effect.SAVE:
        subject = str(weapon.save_subject or written.skill)
        save = subject if fitting.is_save_heading(subject) else f"{subject} save".strip()
        share = f" for {weapon.save_share}" if weapon.formula else ""
        return f"{weapon.name}: {save} {weapon.save_target}{share}, {damage}"
    if written.total is not None and (total := attack_total_of(character, weapon)) is not None:
        return f"{weapon.name}: {total:+} to hit, {damage}, {weapon.kind} with {weapon.skill}"
    return weapons.write([weapon])
