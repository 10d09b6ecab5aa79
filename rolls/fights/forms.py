"""The forms for starting a fight, initiative, attacks, damage and health."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaigns.models import Character
from campaigns.support.limits import FIGHT_RANGES
from rolls.checks.forms import CheckForm
from rolls.log.record import Record
from rolls.models import Strike
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.forms.base import TableForm
from rolls.play.forms.casting import CountingForm
from rolls.play.forms.fields import any_of, audience, number, reason, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from rolls.rules.ruleset import provided

from .places import Foes
from .state import Arm, fighter_of, open_round, pack_of


class FightForm(CountingForm):
    """Starts a fight, or adds to the one that is on. A prepared one is for the party of its day."""

    everyday = ("party",)
    always_folds = True
    edits = True

    def __init__(self, data: QueryDict | None, visit: Visit) -> None:
        super().__init__(data, visit)
        fighting = visit.round.fighters if visit.round else {}
        # It makes the form's version change when a fight starts or ends.
        self.initial["is_on"] = visit.round is not None
        party = [] if self.is_preparing else self.cast
        self.party = [each for each in party if not each.is_npc and each.pk not in fighting]
        self.add_counts(self.in_scene if self.is_preparing else {})
        if self.party:
            played = [each.pk for each in self.party if each.player_id] or [each.pk for each in self.party]
            choices = [(each.pk, each.name) for each in self.party]
            self.fields["party"] = any_of("The party", choices, initial=[] if visit.round else played)
        if self.npcs:
            self.fields["unseen"] = tick(
                "These foes are unseen", "Players learn nothing of them until you show them."
            )
            if (most := provided(visit.ruleset.initiative).most_actions) > 1:
                self.fields["actions"] = number("Actions for each foe", 1, most, 1)
        self._add_conditions()

    def _add_conditions(self) -> None:
        """Offer those that befall someone for a round, such as surprise."""
        known = self.visit.ruleset.conditions
        choices = [
            (key, each.label) for key, each in known.items() if each.ends_with_round and not each.is_chosen
        ]
        if choices:
            self.fields["foe_conditions"] = any_of("The foes start", choices)
            self.fields["party_conditions"] = any_of("The party starts", choices)

    def clean(self) -> None:
        super().clean()
        asked = sum(self.counts().values())
        if asked > MOST_AT_ONCE:
            self.add_error(None, f"At most {MOST_AT_ONCE} foes come in at once. Add the others afterwards.")
        elif not (asked or self.errors or self.allies()) and (self.visit.round or "all_fields" in self.data):
            self.add_error(None, "Pick someone to fight.")

    def foes(self) -> Foes:
        conditions = self.value("foe_conditions") or ()
        return Foes(self.counts(), bool(self.value("unseen")), self.value("actions") or 1, conditions)

    def allies(self) -> list[Character]:
        if not self.party:
            return []
        picked = self.value("party") or ([] if "all_fields" in self.data else self.fields["party"].initial)
        return [each for each in self.party if each.pk in picked]


class InitiativeForm(TableForm):
    everyday = ("actions", "declared")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        fighter = visit.round.fighters.get(character.pk) if visit.round else None
        most = provided(visit.ruleset.initiative).most_actions
        if most > 1:
            usual = min(fighter.place.actions, most) if fighter else 1
            self.fields["actions"] = number("Actions", 1, most, usual)
            self.fields["declared"] = reason("What they are")
            self.fields["declared"].help_text = "Optional, with commas between: stab, run."
        self.add_options(Occasion("initiative", visit.member.is_gm, conditions=character.conditions))

    def declared(self) -> list[str]:
        return [label.strip() for label in (self.value("declared") or "").split(",") if label.strip()]


class AttackForm(CheckForm):
    def __init__(self, data: QueryDict | None, visit: Visit, character: Character, arm: Arm) -> None:
        super().__init__(data, visit, character, arm.skill, None)
        self.arm = arm
        self.fields["arm"] = forms.CharField(widget=forms.HiddenInput, initial=arm.id, required=False)
        self.everyday += ("arm",)
        if (pack := len(pack_of(open_round(visit), fighter_of(visit, character)))) > 1:
            self.fields["together"] = tick(f"All {pack} at once")
            self.everyday = ("together", *self.everyday)

    @property
    def title(self) -> str:
        return f"{self.character.name}: {self.arm.name}"

    def terms(self) -> Terms:
        return replace(super().terms(), weapon=self.arm.weapon)


class DamageForm(TableForm):
    everyday = ("critical", "audience")

    def __init__(
        self, data: QueryDict | None, visit: Visit, character: Character, strike: Strike | None
    ) -> None:
        super().__init__(data, visit)
        rules = provided(visit.ruleset.damage)
        attack = Record.load(strike.entry.record).check if strike else None
        occasion = Occasion("damage", visit.member.is_gm, conditions=(attack or character).conditions)
        self.add_options(occasion, rules.carried_over(attack.options) if attack else None, unfolded=True)
        if not (strike and strike.foe):
            self.add_foe(character, "To")
        if strike is None:
            self.fields["audience"] = audience(visit, character)
        critical = visit.ruleset.critical_damage(visit.campaign.house_rules)
        if strike is None and visit.member.is_gm and critical:
            self.fields["critical"] = tick(critical)


class HealthForm(TableForm):
    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        self.fields["amount"] = number("How much", 1, FIGHT_RANGES["health"][1], None)
        self.fields["amount"].required = True
        if character.armour:
            self.fields["through_armour"] = tick(f"Take armour ({character.armour}) off the damage")
