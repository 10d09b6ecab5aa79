"""The forms for initiative and damage."""

from django.http import QueryDict

from campaigns.models import Character
from rolls.log.record import Record
from rolls.models import Entry
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import audience, number, reason, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.visit import Visit
from rolls.rules.ruleset import provided

from .state import critical_damage, unseen_before

MAX_ACTIONS = 9


class InitiativeForm(TableForm):
    everyday = ("actions", "declared", "secret")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        self.fields["actions"] = number("Actions", 1, MAX_ACTIONS, 1)
        self.fields["declared"] = reason("What they are")
        self.fields["declared"].help_text = "Optional, with commas between: stab, run."
        if character.is_npc:
            self.fields["secret"] = tick("Keep it from the players")
            self.initial["secret"] = visit.round and character.pk in unseen_before(visit.round.round)
        self.add_options(Occasion("initiative", visit.member.is_gm, conditions=character.conditions))

    def secret(self) -> bool | None:
        """Say whether to roll in secret: None for one tap, which has no tick box to leave empty."""
        return bool(self.value("secret")) or (False if "all_fields" in self.data else None)

    def declared(self) -> list[str]:
        return [label.strip() for label in (self.value("declared") or "").split(",") if label.strip()]


class DamageForm(TableForm):
    everyday = ("critical", "audience")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character, hit: Entry | None) -> None:
        super().__init__(data, visit)
        attack = Record.load(hit.record).check if hit and hit.is_roll else None
        occasion = Occasion("damage", visit.member.is_gm, conditions=(attack or character).conditions)
        carried = provided(visit.ruleset.damage).carried_over(attack.options) if attack else None
        self.add_options(occasion, carried, unfolded=True)
        if hit is None:
            self.fields["audience"] = audience(visit.member, character)
        if hit is None and visit.member.is_gm:
            self.fields["critical"] = tick(critical_damage(visit.ruleset))
