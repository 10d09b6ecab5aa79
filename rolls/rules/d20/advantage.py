"""The house rule of advantage, which checks and initiative share."""

from collections.abc import Iterable

from ..checks import Throw
from ..ruleset import Switch
from ..values import Modifier
from .options import House, Options

SWITCHES = (
    Switch("advantage", "Advantage", house_rule="advantage", helps=True),
    Switch("disadvantage", "Disadvantage", house_rule="advantage", helps=False),
)


def switched_on(options: Options) -> list[Switch]:
    return [each for each in SWITCHES if getattr(options, each.option) > 0]


def throw(
    options: Options, house: House, conditions: Iterable[tuple[str, bool]] = ()
) -> tuple[Throw, list[Modifier]]:
    """Choose the dice, and say why. Advantage never stacks, and any advantage cancels any disadvantage.

    `conditions` has the label of each condition that counts, and whether it helps.
    """
    sources = [(each.label, each.helps) for each in switched_on(options)]
    sources += [
        (f"{'Advantage' if helps else 'Disadvantage'}: {label}", helps) for label, helps in conditions
    ]
    directions = {helps for _, helps in sources}
    if house.advantage and len(directions) == 1:
        [helps] = directions
        dice, why = Throw(2, 20, 1, keep_low=not helps), f"the {'higher' if helps else 'lower'} of two d20s"
    else:
        dice = Throw(1, 20, 1)
        why = "the two cancel out" if house.advantage else "switched off in the house rules"
    return dice, [Modifier(label, note=why) for label, _ in sources]
