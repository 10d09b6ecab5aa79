"""The house rule of advantage, which checks and initiative share."""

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


def throw(options: Options, house: House) -> tuple[Throw, list[Modifier]]:
    """Choose the dice, and say why. Advantage never stacks, and any advantage cancels any disadvantage."""
    chosen = switched_on(options)
    if house.advantage and len(chosen) == 1:
        [only] = chosen
        note = f"the {'higher' if only.helps else 'lower'} of two d20s"
        return Throw(2, 20, 1, keep_low=not only.helps), [Modifier(only.label, note=note)]
    why = "the two cancel out" if house.advantage else "switched off in the house rules"
    return Throw(1, 20, 1), [Modifier(each.label, note=why) for each in chosen]
