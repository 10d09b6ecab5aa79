"""The forms that pick whom a spell is cast on."""

from django.http import QueryDict

from campaigns.models import Character, Weapon
from rolls.applying.state import other_npcs, within_reach
from rolls.fights.damage import damage_of
from rolls.fights.extras import with_extras
from rolls.fights.forms import ExtrasForm
from rolls.models import Audience
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.forms.fields import any_of, audience, one_of
from rolls.play.forms.rulesets import Occasion
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage

_GONE = "Someone whom you picked is dead or has left the fight. Pick again."


class SpellForm(ExtrasForm):
    always_folds = True

    def __init__(self, data: QueryDict | None, visit: Visit, weapon: Weapon) -> None:
        super().__init__(data, visit)
        self.weapon, caster = weapon, weapon.character
        known = [*within_reach(visit), *([] if visit.round else other_npcs(visit))]
        self.within_reach = [each for each in known if not each.is_dead]
        if weapon.formula:
            plain = damage_of(visit, weapon)
            occasion = Occasion(
                "damage",
                visit.member.is_gm,
                conditions=plain.conditions,
                condition_modifiers=plain.condition_modifiers,
            )
            self.add_options(occasion)
            self.add_extras(caster)
        self.fields["audience"] = audience(visit, caster)
        # The GM should see that an unseen NPC's spell is secret, since no player is then asked to save.
        if self.fields["audience"].initial != Audience.EVERYONE:
            self.everyday += ("audience",)

    def is_ally(self, character: Character) -> bool:
        return character.is_npc == self.weapon.character.is_npc

    def damage(self) -> Damage:
        damage = damage_of(self.visit, self.weapon, options=self.options())
        return with_extras(damage, self.extras()) if self.weapon.formula else damage


class SaveForm(SpellForm):
    def __init__(self, data: QueryDict | None, visit: Visit, weapon: Weapon) -> None:
        super().__init__(data, visit, weapon)
        self.everyday = ("victims", *self.everyday)
        in_order = sorted(self.within_reach, key=lambda each: (self.is_ally(each), each.is_down))
        choices = [(each.pk, f"{each.name} (down)" if each.is_down else each.name) for each in in_order]
        self.fields["victims"] = any_of("Who must save", choices, error_messages={"invalid_choice": _GONE})
        if not visit.round:
            self.fields["victims"].help_text = "If your victim isn’t listed, pick nobody and tell the GM."

    def clean(self) -> None:
        super().clean()
        if "victims" in self.errors:
            return
        if len(self.victims) > MOST_AT_ONCE:
            self.add_error("victims", f"Pick at most {MOST_AT_ONCE}.")
        elif self.visit.round and not self.victims:
            self.add_error("victims", "Pick at least one.")

    @property
    def victims(self) -> list[Character]:
        return [each for each in self.within_reach if each.pk in self.value("victims")]


class HealForm(SpellForm):
    # The template draws a button for each friend, so that picking one also rolls.
    apart = ("friend",)

    def __init__(self, data: QueryDict | None, visit: Visit, weapon: Weapon) -> None:
        super().__init__(data, visit, weapon)
        self.friends = sorted(self.within_reach, key=lambda each: (not self.is_ally(each), not each.is_down))
        errors = {"invalid_choice": _GONE, "required": "Tap whom to heal."}
        choices = [(each.pk, each.name) for each in self.friends]
        self.fields["friend"] = one_of("Whom to heal", choices, required=True, error_messages=errors)

    @property
    def friend(self) -> Character:
        return next(each for each in self.friends if each.pk == self.value("friend"))
