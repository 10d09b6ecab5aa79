"""Builds the rules' inputs from the plain numbers of a case."""

from rolls.rules.checks import Aptitude, Check
from rolls.rules.d20 import PERCEPTION
from rolls.rules.values import Modifier


def number(value):
    return None if value is None else Modifier("Given", value)


def numbers(values):
    return tuple(map(number, values or ()))


def check_2d8(
    level,
    primary,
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
        house=house or {},
        conditions=("exhausted",) if exhausted else (),
        helpers=numbers(helpers),
        actions=actions,
        tries=tries,
        threshold=threshold,
        hero=hero,
    )


def perception_options(values):
    """The rows of the perception table that have these modifiers."""
    options = {"noticing": []}
    for value in sorted(values or ()):
        group, key = next(
            (group, key)
            for group, rows in PERCEPTION.items()
            for key, row in rows.items()
            if row.value == value and not isinstance(options.get(group), str)
        )
        options[group] = [*options[group], key] if group == "noticing" else key
    return options


def check_d20(
    level, characteristic, target=None, *, helpers=None, complementary=None, perception=None, **options
):
    return Check(
        Aptitude("Skill", level, number(characteristic)),
        target,
        options={**options, **perception_options(perception)},
        helpers=numbers(helpers),
        complementary=numbers(complementary),
    )
