"""Fits the ready-made characters and foes to a campaign, and makes characters from them.

A sheet is offered only while the campaign has every attribute and skill that the sheet names, and those
skills rest on the same attributes as in the preset. So an offered sheet has all its points, and the totals
that it was written with.
"""

from collections import Counter as Tally
from collections.abc import Iterable
from typing import Any

from django.forms import model_to_dict

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon
from campaigns.models.counters import Counter, store_counters
from campaigns.skills.catalog import catalog_of
from campaigns.starters import closest_preset
from campaigns.starters.ready import ReadySheet, ReadyWeapon, written_sheets
from campaigns.support.attribute_names import meant
from campaigns.support.formulas import read_formula
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

from .services import add_character

_NOT_CONTENT = ("created", "name", "player", "picked", "dice_colour", *Character.GRANT_FIELDS)


def ready_sheets(campaign: Campaign, *, npcs: bool) -> list[ReadySheet]:
    """List the ready foes or characters that fit the campaign's present attributes and skills."""
    return _Fitting(campaign).sheets(npcs=npcs)


def build(
    campaign: Campaign, sheet: ReadySheet, *, pk: str, name: str | None = None
) -> tuple[Character, list[Weapon]]:
    """Return the character that a sheet describes, and its weapons, all unsaved."""
    fitting = _Fitting(campaign)
    is_npc = sheet in written_sheets(fitting.key, npcs=True)
    if sheet not in fitting.sheets(npcs=is_npc):
        raise Refusal(f"{sheet.name} no longer fits this campaign’s skills.")
    character = fitting.character(sheet, pk=pk, campaign=campaign, name=name or sheet.name, is_npc=is_npc)
    return character, [fitting.weapon(each, character) for each in sheet.weapons]


def make_from(by: Member, sheet: ReadySheet, *, pk: str, name: str | None = None) -> Character:
    """Make an NPC from a ready foe, or a party member from a ready character.

    A retry with the same `pk` returns the character that the first try made.
    """
    with writing(by.campaign):
        if made := by.campaign.characters.filter(pk=pk).first():
            return made
        by.campaign.refresh_from_db()
        character, weapons = build(by.campaign, sheet, pk=pk, name=name)
        character.picked = not by.is_gm
        add_character(by, character, {"name": character.name})
        Weapon.objects.bulk_create(weapons)
        return character


def is_as_written(character: Character) -> bool:
    """Say whether a party member still has exactly the sheet and weapons of the ready character it was."""
    sheets = ready_sheets(character.campaign, npcs=False)
    sheet = next((each for each in sheets if each.name == character.made_from), None)
    if sheet is None:
        return False
    fresh, weapons = build(character.campaign, sheet, pk=character.pk)
    return _content(character, character.weapons.all()) == _content(fresh, weapons)


def _content(character: Character, weapons: Iterable[Weapon]) -> list[dict[str, Any]]:
    rows = (character, *sorted(weapons, key=lambda weapon: weapon.name))
    return [
        model_to_dict(row, exclude=_NOT_CONTENT if row is character else ["id", "created"]) for row in rows
    ]


class _Fitting:
    """A campaign's attributes and skills, under the names that its preset gave them."""

    def __init__(self, campaign: Campaign) -> None:
        catalog = catalog_of(campaign)
        active = {skill.name.casefold(): skill for skill in catalog.active_skills}
        self.key, preset = closest_preset(campaign.ruleset, active)
        kept = {row: skill for row in preset.skills if (skill := active.get(row.name.casefold()))}

        self.attributes: dict[str, Attribute] = {}
        for name in (row.name for row in preset.attributes):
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

    def character(self, sheet: ReadySheet, **fields: Any) -> Character:
        character = Character(
            **fields,
            made_from=sheet.name,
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
