"""Fits the ready-made characters and foes to a campaign, and makes characters from them.

A sheet is offered only while the campaign has every attribute and skill that the sheet names, and those
skills rest on the same attributes as in the preset. So an offered sheet has all its points, and the totals
that it was written with.
"""

from collections import Counter as Tally

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon
from campaigns.models.counters import Counter, store_counters
from campaigns.skills.catalog import catalog_of
from campaigns.starters import Preset, presets, starters
from campaigns.starters.ready import ReadySheet, ReadyWeapon, written_sheets
from campaigns.support.attribute_names import meant
from campaigns.support.formulas import read_formula
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

from .services import add_character


def preset_of(campaign: Campaign) -> Preset:
    """Return the starter or preset whose skills the campaign's skills most resemble."""
    return _Fitting(campaign).preset


def ready_sheets(campaign: Campaign, *, npcs: bool) -> list[ReadySheet]:
    """List the ready foes or characters that fit the campaign's present attributes and skills."""
    return _Fitting(campaign).sheets(npcs=npcs)


def make_from(by: Member, sheet: ReadySheet, *, pk: str, name: str | None = None) -> Character:
    """Make an NPC from a ready foe, or a party member from a ready character.

    A retry with the same `pk` returns the character that the first try made.
    """
    with writing(by.campaign):
        if made := by.campaign.characters.filter(pk=pk).first():
            return made
        by.campaign.refresh_from_db()
        fitting = _Fitting(by.campaign)
        is_npc = sheet in fitting.sheets(npcs=True)
        if not is_npc and sheet not in fitting.sheets(npcs=False):
            raise Refusal(f"{sheet.name} no longer fits this campaign's skills.")
        character = fitting.character(sheet, pk=pk, is_npc=is_npc)
        add_character(by, character, {"name": name or sheet.name})
        Weapon.objects.bulk_create(fitting.weapon(each, character) for each in sheet.weapons)
        return character


class _Fitting:
    """A campaign's attributes and skills, under the names that its preset gave them."""

    def __init__(self, campaign: Campaign) -> None:
        catalog = catalog_of(campaign)
        active = {skill.name.casefold(): skill for skill in catalog.active_skills}
        choices: dict[str, Preset] = {campaign.ruleset: starters()[campaign.ruleset]}
        choices |= presets(campaign.ruleset)
        self.key, self.preset = max(
            choices.items(), key=lambda choice: sum(row.name.casefold() in active for row in choice[1].skills)
        )
        kept = {row: skill for row in self.preset.skills if (skill := active.get(row.name.casefold()))}

        self.attributes: dict[str, Attribute] = {}
        for name in (row.name for row in self.preset.attributes):
            # A renamed attribute is recognised by the skills that rest on it.
            bases = Tally(skill.primary_id for row, skill in kept.items() if row.primary == name)
            found = meant(name, list(catalog.attributes.values()))
            if found is None and bases:
                found = catalog.attributes[bases.most_common(1)[0][0]]
            if found and found not in self.attributes.values():
                self.attributes[name] = found

        names: dict[str | None, str | None] = {each.pk: name for name, each in self.attributes.items()}
        names[None] = None
        self.skills: dict[str, Skill] = {
            row.name: skill
            for row, skill in kept.items()
            if (names.get(skill.primary_id), names.get(skill.secondary_id, ""))
            == (row.primary, row.secondary)
        }

    def sheets(self, *, npcs: bool) -> list[ReadySheet]:
        known = self.attributes.keys() | self.skills.keys()
        return [sheet for sheet in written_sheets(self.key, npcs=npcs) if _names_in(sheet) <= known]

    def character(self, sheet: ReadySheet, *, pk: str, is_npc: bool) -> Character:
        character = Character(
            pk=pk,
            is_npc=is_npc,
            scores={self.attributes[name].pk: score for name, score in sheet.scores.items() if score},
            levels={self.skills[name].pk: level for name, level in sheet.levels.items()},
            health=sheet.health,
            defence=sheet.defence,
            armour=sheet.armour,
            attacks_a_turn=sheet.attacks_a_turn,
            hero_points=sheet.hero_points,
            counters=store_counters(
                Counter(row.name, row.full, row.full, row.rest) for row in sheet.counters
            ),
        )
        setattr(character, character.prose_field, sheet.about)
        return character

    def weapon(self, written: ReadyWeapon, character: Character) -> Weapon:
        weapon = Weapon(
            character=character,
            name=written.name,
            formula=read_formula(written.formula).written(lambda name: self.attributes[name].name),
            effect=written.effect,
            skill=self.skills.get(written.skill),
            kind=written.kind if written.effect == Weapon.Effect.ATTACK else Weapon.Kind.SPELL,
            to_hit=written.to_hit,
            thrusts=written.thrusts,
            save_target=written.save_target,
            save_share=written.save_share,
        )
        weapon.save_subject = self.skills.get(written.save) or self.attributes.get(written.save)
        return weapon


def _names_in(sheet: ReadySheet) -> set[str]:
    """Collect the names of the attributes and skills that a sheet needs."""
    names = {*sheet.scores, *sheet.levels}
    for weapon in sheet.weapons:
        names |= {weapon.skill, weapon.save, *(name for _, name in read_formula(weapon.formula).names)}
    return names - {""}
