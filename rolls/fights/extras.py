"""A character's saved rolls as extras on damage, such as a rogue's sneak attack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.models import Character
from rolls.models import SavedRoll
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage
from rolls.rules.notation.damage import DamageFormula, read_damage
from rolls.rules.values import ExtraDice, if_any

# A saved roll with a larger die, such as 1d20+5, is a check or a table's roll.
_MOST_SIDES = 12


@dataclass(frozen=True)
class Extra:
    # The saved roll's id and label.
    id: str
    label: str
    formula: DamageFormula

    def __str__(self) -> str:
        return f"{self.label} +{self.formula.written()}".strip()


def extras_of(visit: Visit, character: Character) -> list[Extra]:
    """List the saved rolls that can be added to damage: the plain sums of damage dice and numbers."""
    return list(filter(None, map(_as_extra, visit.table_data.saved_rolls_of(character.pk))))


def _as_extra(saved: SavedRoll) -> Extra | None:
    try:
        formula = read_damage(saved.formula)
    except ValueError:
        return None
    is_plain = all(each.sides <= _MOST_SIDES and not each.keep for each in formula.dice)
    return Extra(saved.pk, saved.label, formula) if is_plain else None


def with_extras(damage: Damage, extras: Iterable[Extra]) -> Damage:
    for extra in extras:
        label = extra.label or "Saved roll"
        dice = (ExtraDice(label, each.count, each.sides) for each in extra.formula.dice)
        numbers = if_any(label, extra.formula.bonus)
        damage = replace(damage, extras=(*damage.extras, *numbers), extra_dice=(*damage.extra_dice, *dice))
    return damage
