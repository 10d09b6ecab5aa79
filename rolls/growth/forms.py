from collections.abc import Sequence
from copy import copy

from django.http import QueryDict
from django.utils.html import format_html

from campaigns.access import party_of
from campaigns.models import Attribute, Character, Skill, Weapon
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import any_of, number, tick
from rolls.play.visit import Subject, Visit
from rolls.wording import counted, listed, signed

from .state import can_raise_attribute, can_raise_skill

# The most levels, or points, in one grant.
MOST_AT_ONCE = 30
_MOST_NAMED = 6


class GrantForm(TableForm):
    edits = True
    stale_message = (
        "The party’s grants have changed since you opened this. To grant this as well, send it again."
    )

    def __init__(self, data: QueryDict | None, visit: Visit) -> None:
        super().__init__(data, visit)
        self.party = list(party_of(visit.campaign))
        self.started_from = [
            sum(getattr(each, field) for each in self.party) for field in ("levels_granted", "points_granted")
        ]
        self.fields["levels"] = number("Skill levels", 0, MOST_AT_ONCE)
        self.fields["points"] = number("Attribute points", 0, MOST_AT_ONCE)
        self.fields["every_skill"] = tick("Raise every trained skill by one", self._what_rises())
        self.fields["who"] = any_of(
            "Who gets it",
            [(each.pk, each.name) for each in self.party],
            required=True,
            error_messages={"required": "Pick at least one character."},
        )
        self.initial["who"] = [each.pk for each in self.party if not each.is_dead]

    def _what_rises(self) -> str:
        """Explain the raise of every skill. A spell's save target follows no skill, and so stays."""
        rises = "Attacks and saves rise with their skills, and nothing needs spending."
        casters = [
            each
            for each in self.party
            if any(weapon.effect == Weapon.Effect.SAVE for weapon in self.visit.weapons_of(each.pk))
        ]
        if not casters:
            return rises
        sheets = listed(casters, _MOST_NAMED)
        return format_html("{} Spells’ save targets don’t rise: edit those yourself for {}.", rises, sheets)

    def clean(self) -> None:
        if not self.errors and not any(map(self.value, ("levels", "points", "every_skill"))):
            self.add_error(None, "Give some skill levels or attribute points, or raise every trained skill.")

    @property
    def characters(self) -> list[Character]:
        return [each for each in self.party if each.pk in self.value("who")]


class SpendForm(TableForm):
    """Picks the skills and attributes to raise by 1. Untrained skills fold away."""

    everyday = ("attributes", "raised_skills")
    fold_summary = "Learn a new skill"
    edits = True

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        self.character = character
        # A grant that arrives while the form is open changes nothing that the form shows to be raised.
        self.started_from = sorted(character.levels.items()), sorted(character.scores.items())
        catalog = visit.catalog
        if character.points_unspent:
            attributes = [
                row for key, row in catalog.attributes.items() if can_raise_attribute(character, key)
            ]
            self._offer("attributes", f"Attributes: pick {_up_to(character.points_unspent)}", attributes)
        if character.levels_unspent:
            skills = [each for each in catalog.active_skills if can_raise_skill(character, each.pk)]
            trained = [each for each in skills if character.levels.get(each.pk)]
            untrained = [each for each in skills if not character.levels.get(each.pk)]
            label = f"Skills: pick {_up_to(character.levels_unspent)}"
            self._offer("raised_skills", label, trained or untrained)
            self._offer("new_skills", "Untrained skills", untrained if trained else [])

    def _offer(self, name: str, label: str, subjects: Sequence[Subject]) -> None:
        if subjects:
            self.fields[name] = any_of(label, [(each.pk, self._chip(each)) for each in subjects])

    def _chip(self, subject: Subject) -> str:
        """Name a skill or attribute, with its total now and after the raise."""
        raised, field = copy(self.character), "levels" if isinstance(subject, Skill) else "scores"
        numbers = getattr(raised, field)
        setattr(raised, field, numbers | {subject.pk: numbers.get(subject.pk, 0) + 1})
        totals = (signed(self.visit.total(each, subject)) for each in (self.character, raised))
        return format_html("{} <small>{} → {}</small>", subject.name, *totals)

    def clean(self) -> None:
        if self.errors:
            return
        if not self.skills and not self.attributes:
            self.add_error(None, "Pick what to raise.")
        for picked, left, noun in (
            (self.skills, self.character.levels_unspent, "skill level"),
            (self.attributes, self.character.points_unspent, "attribute point"),
        ):
            if len(picked) > left:
                self.add_error(None, f"You picked {len(picked)}, and have {counted(left, noun)} to spend.")

    @property
    def skills(self) -> list[Skill]:
        picked = {*(self.value("raised_skills") or ()), *(self.value("new_skills") or ())}
        return [each for each in self.visit.catalog.active_skills if each.pk in picked]

    @property
    def attributes(self) -> list[Attribute]:
        picked = self.value("attributes") or ()
        return [each for each in self.visit.catalog.attributes.values() if each.pk in picked]


def _up_to(most: int) -> str:
    return "one" if most == 1 else f"up to {most}"
