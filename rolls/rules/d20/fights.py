"""Initiative and damage in d20."""

from ..dice import Dice, keep, kept_faces
from ..inputs import Damage, Initiative
from ..ruleset import DamageRules, InitiativeRules, Rule
from ..values import Die, Modifier, Result, if_any, sum_of
from .options import Options


class D20Initiative(InitiativeRules):
    rule = Rule("initiative", "A d20 plus Dexterity, once for the fight; higher acts first.")
    lasts = True

    def roll(self, initiative: Initiative, source: Dice) -> Result:
        [face] = source.roll([20])
        flat = Options(**initiative.options).flat
        modifiers = (Modifier("Dexterity", initiative.dexterity), *if_any("Modifier", flat))
        total = face + sum_of(modifiers)
        return Result((Die(20, face),), modifiers, total, totals=(total,))


class D20Damage(DamageRules):
    rule = Rule("damage", "Damage is the weapon's dice plus its bonus.")

    def roll(self, damage: Damage, source: Dice) -> Result:
        faces = source.roll([damage.sides] * damage.count)
        dice = keep(damage.sides, faces, damage.keep or damage.count)
        modifiers = [*if_any("Bonus", damage.bonus), *if_any("Modifier", Options(**damage.options).flat)]
        total = sum(kept_faces(dice)) + sum_of(modifiers)
        modifiers += if_any("Never below 0", max(-total, 0))
        return Result(dice, tuple(modifiers), max(total, 0))
