"""A third ruleset, with every optional part and none of 2d8's dice or words. It needs nothing else."""

from dataclasses import dataclass

from rolls.play.forms.fields import number
from rolls.rules.checks import Plan, Throw
from rolls.rules.ruleset import (
    DamageRules,
    Difficulty,
    InitiativeRules,
    Natural,
    Rule,
    Ruleset,
    StrengthRules,
)
from rolls.rules.values import Die, Modifier, Outcome, Result, if_any, reached, sum_of


@dataclass(frozen=True)
class Options:
    luck: int = 0


@dataclass(frozen=True)
class House:
    pass


def luck(options):
    return tuple(if_any("Luck", Options(**options).luck))


def add_up(source, sides, modifiers):
    dice = tuple(Die(*each) for each in zip(sides, source.roll(sides), strict=True))
    return dice, sum(die.face for die in dice) + sum_of(modifiers)


def grade(kept, hero, needed):
    return {20: Outcome.CRITICAL, 1: Outcome.BODGE}.get(kept[0]) or reached(kept[0] + (hero or 0), needed)


class Speed(InitiativeRules):
    rule = Rule("initiative", "A d12 for each action.")
    most_actions = 3

    def roll(self, initiative, source):
        modifiers = luck(initiative.options)
        dice, _ = add_up(source, [12] * initiative.actions, modifiers)
        totals = tuple(die.face + sum_of(modifiers) for die in dice)
        return Result(dice, modifiers, max(totals), totals=totals)


class Harm(DamageRules):
    rule = Rule("damage", "Harm is the dice and the bonus.")

    def critical_effect(self, house):
        return "twice the dice"

    def roll(self, damage, source):
        modifiers = (*if_any("Bonus", damage.bonus), *luck(damage.options))
        dice, total = add_up(source, [damage.sides] * damage.count * (1 + damage.critical), modifiers)
        return Result(dice, modifiers, total)


class Might(StrengthRules):
    rule = Rule("combined-strength", "Every pair of hands counts in full.")
    difficulties = (Difficulty(4, "Heavy"),)

    def plan(self, group):
        return Plan(
            Throw(1, 6, 1), lambda kept, _, needed: reached(kept[0], needed), group.strengths, group.target
        )


class RollHigh(Ruleset):
    name = "roll-high"
    difficulties = (Difficulty(11, "Even"),)
    options_type = Options
    house_type = House
    naturals = {
        Outcome.CRITICAL: Natural("Triumph", Rule("checks", "A 20 is a triumph.")),
        Outcome.BODGE: Natural("Mishap", Rule("checks", "A 1 is a mishap.")),
    }
    initiative = Speed()
    damage = Harm()
    strength = Might()
    thresholds = (2, 3)
    split_bonus = Modifier("Many eyes", 3)
    hero_points = True

    def total(self, aptitude, house):
        return aptitude.level

    def rank(self, level):
        return "adept" if level else "novice"

    def can_help(self, aptitude):
        return True

    def describe(self, options, *, with_target):
        return [str(each) for each in luck(options)]

    def plan(self, check):
        persists = check.threshold is not None and check.tries >= check.threshold
        modifiers = (
            Modifier("Level", check.aptitude.level),
            *luck(check.options),
            *if_any("Helpers", len(check.helpers)),
            *if_any("Persistence", 5 * persists),
            *check.extras,
        )
        return Plan(Throw(1, 20, 1, hero_die=6 if check.hero else None), grade, modifiers, check.target)


class RollHighForm:
    everyday = ("luck",)
    against_observers = {}
    niches = for_untrained = ()

    def fields(self, occasion):
        return {"luck": number("Luck", 0, 3)} if occasion.sets_modifiers else {}
