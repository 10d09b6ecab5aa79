"""The forms for starting a fight, initiative, attacks and damage."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaigns.models import Character
from campaigns.sheets.ready import ready_sheets
from rolls.checks.forms import CheckForm
from rolls.log.record import Record
from rolls.models import Strike
from rolls.order.state import fighter_of, open_round
from rolls.play.conditions import held, keys_in_force
from rolls.play.forms.base import TableForm
from rolls.play.forms.casting import CountingForm
from rolls.play.forms.fields import any_of, audience, number, reason, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.scene import Preparing
from rolls.play.setups import FightSetup, Foe
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from rolls.rules.conditions import modifiers_on
from rolls.rules.ruleset import provided

from .danger import Danger, FoeGroup, dangers_of, joining
from .draft import NOBODY_TO_FIGHT, FightDraft, starting_conditions
from .extras import Extra, extras_of
from .state import Arm, pack_of


class FightForm(CountingForm):
    """Starts a fight, or adds to the one that is on. A prepared fight doesn't ask for the party."""

    everyday = ("party",)
    always_folds = True
    edits = True

    def __init__(self, data: QueryDict | None, visit: Visit, start: FightSetup | None = None) -> None:
        super().__init__(data, visit)
        # This makes the form's version change when a fight starts or ends.
        self.initial["is_on"] = visit.round is not None
        if start:
            self.add_counts({each.npc: each.count for each in start.foes})
            self.initial.update(
                unseen=start.unseen,
                actions=start.actions,
                foe_conditions=list(start.foe_conditions),
                party_conditions=list(start.party_conditions),
            )
        else:
            self.add_counts(self.roster.counts if self.is_preparing else {})
        usual = FightDraft(FightSetup(), self.roster)
        if not self.is_preparing and (
            choices := [(each.pk, self.label_of(each)) for each in usual.bystanders()]
        ):
            self.fields["party"] = any_of("The party", choices, initial=[each.pk for each in usual.allies()])
        if self.npcs or ready_sheets(visit.campaign, npcs=True):
            self.fields["unseen"] = tick(
                "These foes are unseen", "Players learn nothing of them until you show them."
            )
            if (most := provided(visit.ruleset.initiative).most_actions) > 1:
                self.fields["actions"] = number("Actions for each foe", 1, most, 1)
        if conditions := starting_conditions(visit.ruleset).items():
            self.fields["foe_conditions"] = any_of("The foes start", conditions)
            self.fields["party_conditions"] = any_of("The party starts", conditions)
        self.open_filled_folds()

    def clean(self) -> None:
        super().clean()
        draft = FightDraft(self.setup(), self.roster)
        self.add_problems(draft.problems())
        # One tap may start a fight with nobody in it.
        needs_someone = self.visit.round or "all_fields" in self.data or self.is_preparing
        has_someone = draft.setup.foes or (not self.is_preparing and draft.allies())
        if needs_someone and not (has_someone or self.errors):
            self.add_error(None, NOBODY_TO_FIGHT)

    def setup(self) -> FightSetup:
        # One tap sends no party, and so takes the usual one.
        has_picked = "party" in self.fields and (self.data.get("party") or "all_fields" in self.data)
        counts = sorted(self.counts().items())
        return FightSetup(
            foes=tuple(Foe(npc=pk, count=count) for pk, count in counts),
            unseen=bool(self.value("unseen")),
            actions=self.value("actions") or 1,
            foe_conditions=self._picks("foe_conditions"),
            party=self._picks("party") if has_picked else None,
            party_conditions=self._picks("party_conditions"),
        )

    def danger(self) -> Danger | None:
        """Say how hard the fight would be with the form's picks, and with those who are fighting already."""
        if not (self.is_valid() and self.has_picks):
            return None
        setup, counts = self.setup(), self.counts()
        # The estimate takes no account of whose turn it is.
        visit = Preparing(self.visit, None)
        picked = [
            *(each for each in self.npcs if each.pk in counts),
            *(each.unsaved(visit) for each in self.new_foes()),
        ]
        party = FightDraft(setup, self.roster).allies()
        foes = joining({each: counts[each.pk] for each in picked}, setup.actions)
        for fighter in self.visit.round.fighters.values() if self.visit.round else ():
            if fighter.character.is_npc:
                foes.append(FoeGroup(fighter.character, actions=fighter.place.actions))
            else:
                party.append(fighter.character)
        return dangers_of(visit, party, [foes])[0]

    def _picks(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.value(name) or ()))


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
        self.add_options(Occasion("initiative", visit.member.is_gm, conditions=keys_in_force(character)))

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


class ExtrasForm(TableForm):
    """The form of a weapon's roll, to which its owner's saved rolls can be added."""

    def add_extras(self, character: Character) -> None:
        self._offered = {each.id: each for each in extras_of(self.visit, character)}
        # A roll that was forgotten after it was ticked gets an error.
        if self._offered or self.data.get("extras"):
            self.fields["extras"] = any_of("Add", [(pk, str(each)) for pk, each in self._offered.items()])
            self.everyday = ("extras", *self.everyday)

    def extras(self) -> list[Extra]:
        return [each for pk, each in self._offered.items() if pk in (self.value("extras") or ())]


class DamageForm(ExtrasForm):
    everyday = ("critical", "audience")

    def __init__(
        self, data: QueryDict | None, visit: Visit, character: Character, strike: Strike | None
    ) -> None:
        super().__init__(data, visit)
        rules = provided(visit.ruleset.damage)
        attack = Record.load(strike.entry.record).check if strike else None
        conditions = attack.conditions if attack else keys_in_force(character)
        modifiers = modifiers_on(held(character), visit.ruleset.conditions, "damage")
        occasion = Occasion(
            "damage", visit.member.is_gm, conditions=conditions, condition_modifiers=modifiers
        )
        self.add_options(occasion, rules.carried_over(attack.options) if attack else None, unfolded=True)
        self.add_extras(character)
        if not (strike and strike.foe):
            self.add_foe(character, "To")
        if strike is None:
            self.fields["audience"] = audience(visit, character)
        critical = visit.ruleset.critical_damage(visit.campaign.house_rules)
        if strike is None and visit.member.is_gm and critical:
            self.fields["critical"] = tick(critical)
