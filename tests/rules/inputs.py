"""Builds the rules' inputs from the plain numbers of a case."""

from rolls.rules.checks import Aptitude, Check
from rolls.rules.d20.options import PERCEPTION
from rolls.rules.two_d8 import TwoD8
from rolls.rules.values import ExtraDice, Modifier

DAMAGE, INITIATIVE, STRENGTH = TwoD8.damage, TwoD8.initiative, TwoD8.strength


def given(inputs):
    """A null input takes its default, like one that is left out."""
    return {name: value for name, value in (inputs or {}).items() if value is not None}


def number(value):
    return None if value is None else Modifier("Given", value)


def numbers(values):
    return tuple(map(number, values or ()))


def extra_dice(terms):
    return tuple(ExtraDice("Given", count, sides) for count, sides in terms or ())


def check_2d8(
    level=0,
    primary=0,
    target=None,
    *,
    secondary=None,
    needs_training=False,
    related_total=None,
    exhausted=False,
    planning=None,
    actions=1,
    dexterity=0,
    tries=1,
    helpers=None,
    threshold=11,
    hero=False,
    extra=None,
    house=None,
    **options,
):
    aptitude = Aptitude(
        "Skill",
        level,
        number(primary),
        number(secondary),
        needs_training=needs_training,
        related=number(related_total),
        intelligence=planning or 0,
        dexterity=dexterity,
    )
    return Check(
        aptitude,
        target,
        options={**options, "planning": planning is not None},
        house=given(house),
        conditions=("exhausted",) if exhausted else (),
        helpers=numbers(helpers),
        actions=actions,
        tries=tries,
        threshold=threshold,
        hero=hero,
        extra_dice=extra_dice(extra),
    )


def perception_options(values):
    """The rows of the perception table that have these modifiers, and the sum of those that no row has."""
    left, options = list(values or ()), {"noticing": []}
    for group, rows in PERCEPTION.items():
        for key, row in rows.items():
            if row.value in left and not isinstance(options.get(group), str):
                left.remove(row.value)
                options[group] = [*options[group], key] if group == "noticing" else key
    return options, sum(left)


def check_d20(
    level=0,
    characteristic=0,
    target=None,
    *,
    helpers=None,
    complementary=None,
    perception=None,
    house=None,
    attack=False,
    extra=None,
    **options,
):
    picked, typed = perception_options(perception)
    # A circumstance that the table lacks is typed in, as the GM would.
    if options.get("opposes_perception"):
        options["flat"] = options.get("flat", 0) + typed
    elif target is not None:
        target += typed
    return Check(
        Aptitude("Skill", level, number(characteristic), attack=attack),
        target,
        options=options | picked,
        house=given(house),
        helpers=numbers(helpers),
        complementary=numbers(complementary),
        extra_dice=extra_dice(extra),
    )
