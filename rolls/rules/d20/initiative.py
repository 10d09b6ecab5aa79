"""Initiative in d20."""

from ..dice import Dice, kept_faces
from ..inputs import Initiative
from ..modifiers import read_modifier
from ..ruleset import InitiativeRules, Rule
from ..values import Modifier, Result, sum_of
from . import advantage
from .options import House, Options


class D20Initiative(InitiativeRules):
    rule = Rule("initiative", "A d20 plus Dexterity, once for the fight; higher acts first.")
    lasts = True
    takes_turns = True

    def roll(self, initiative: Initiative, source: Dice) -> Result:
        options = Options(**initiative.options)
        throw, reasons = advantage.throw(options, House(**initiative.house))
        dice = throw.read(source.roll([throw.sides] * throw.count))
        flat = read_modifier(options.flat).extras("Modifier")
        modifiers = (Modifier("Dexterity", initiative.dexterity), *reasons, *flat)
        total = sum(kept_faces(dice)) + sum_of(modifiers)
        return Result(dice, modifiers, total, totals=(total,))
