"""The form for a weapon or spell. static/js/weapon-form.js shows the fields that its effect uses."""

from typing import Any

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict

from campaigns.models import Attribute, Member, Skill, Weapon
from campaigns.models.weapons import FORMULA_LENGTH, SAVE_TARGET_RANGE, TO_HIT_RANGE
from campaigns.skills.catalog import catalog_of
from campaigns.support.forms import EditForm, NameField, NumberField, OptionalIdField
from campaigns.support.formulas import stored_formula
from campaigns.support.layout import Chips, Included, Stepper

from .values import LOST_SKILL, read_weapon

# The fields that each effect uses, beside the name and the formula.
_USED = {
    "attack": ("kind", "skill_id", "to_hit", "thrusts"),
    "save": ("save_id", "save_target", "save_share"),
    "heal": (),
}


class WeaponForm(EditForm):
    name = NameField()
    effect = forms.ChoiceField(
        label="What it does", choices=Weapon.Effect.choices, widget=forms.RadioSelect, required=False
    )
    formula = forms.CharField(
        label="Damage or healing",
        max_length=FORMULA_LENGTH,
        required=False,
        help_text="Dice, numbers and attributes, as in 1d8+Dex+1d6.",
        widget=forms.TextInput({"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}),
    )
    kind = forms.ChoiceField(choices=Weapon.Kind.choices, widget=forms.RadioSelect, required=False)
    skill_id = OptionalIdField("Skill")
    to_hit = NumberField(
        "Bonus to hit", TO_HIT_RANGE, help_text="On top of the skill’s total, as for a magic sword."
    )
    save_id = OptionalIdField("Victims save with")
    save_target = forms.IntegerField(
        label="Target", min_value=SAVE_TARGET_RANGE[0], max_value=SAVE_TARGET_RANGE[1], required=False
    )
    save_share = forms.ChoiceField(
        label="A success takes", choices=Weapon.Share.choices, widget=forms.RadioSelect, required=False
    )

    def __init__(self, data: QueryDict | None, member: Member, weapon: Weapon) -> None:
        super().__init__(data, read_weapon(weapon))
        # The form opens over the sheet, whose fields would otherwise have the same ids.
        self.auto_id = "weapon_%s"
        self.catalog = catalog_of(member.campaign)
        self._offer_subjects(weapon)
        attack: list[Any] = [Chips("kind"), "skill_id", Stepper("to_hit")]
        if member.campaign.starter.has.printed_totals:
            attack.insert(2, Included("campaigns/sheets/_attack_total.html"))
        if member.campaign.starter.has.thrusts:
            self.fields["thrusts"] = forms.BooleanField(
                label="It thrusts",
                help_text="Advantage against someone whom another is grappling.",
                required=False,
            )
            attack.append("thrusts")
        self.lay_out(
            "name",
            Chips("effect"),
            "formula",
            Div(*attack, data_effect="attack"),
            Div("save_id", Stepper("save_target"), Chips("save_share"), data_effect="save"),
        )

    def _offer_subjects(self, weapon: Weapon) -> None:
        kept = (weapon.skill_id, weapon.save_id, self.data.get("skill_id"), self.data.get("save_id"))
        skills = [skill for skill in self.catalog.skills.values() if not skill.retired or skill.pk in kept]
        attacks_first = sorted(skills, key=lambda skill: not skill.is_attack)
        choices = [("", "Any attack"), *((skill.pk, skill.name) for skill in attacks_first)]
        if weapon.lost_skill:
            choices.insert(0, (LOST_SKILL, f"None: {weapon.lost_skill} was deleted"))
        self.offer("skill_id", choices)
        saves = [skill for skill in skills if skill.is_save]
        subjects: list[Skill | Attribute] = [
            *saves,
            *self.catalog.attributes.values(),
            *(each for each in skills if each not in saves),
        ]
        self.offer("save_id", [("", "Choose…"), *((each.pk, each.name) for each in subjects)])

    def clean_formula(self) -> str:
        try:
            return stored_formula(self.cleaned_data["formula"], list(self.catalog.attributes.values()))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> None:
        """Require what the effect needs, and give the fields that it doesn't use their defaults."""
        values, blank = self.cleaned_data, read_weapon(Weapon())
        for name in ("effect", "kind", "save_share"):
            values[name] = values.get(name) or self.initial[name]
        effect = values["effect"]
        for name in {*_USED["attack"], *_USED["save"]}.difference(_USED[effect]) & self.fields.keys():
            self.errors.pop(name, None)
            values[name] = blank[name]
        if effect != Weapon.Effect.ATTACK:
            values["kind"] = Weapon.Kind.SPELL
        if effect == Weapon.Effect.HEAL:
            self._require("formula", "Write how much it heals, such as 1d8+2.")
        elif effect == Weapon.Effect.SAVE:
            self._require("save_id", "Pick a skill or an attribute.")
            self._require("save_target", "Give the number that a save must reach.")

    def _require(self, name: str, message: str) -> None:
        if name not in self.errors and not self.cleaned_data[name]:
            self.add_error(name, message)
