"""A 2d8 check."""

from functools import cache, partial

from ..checks import Aptitude, Check, Grade, Handicap, Plan, Throw
from ..ruleset import Difficulty, difficulty_name
from ..values import IllegalMove, Modifier, Outcome, if_any, reached, sum_of
from .conditions import check_edge, in_force
from .edge import pips
from .ladder import helpers_bonus, tries_bonus
from .options import House, Options

DIFFICULTIES = (
    Difficulty(3, "No brainer"),
    Difficulty(9, "Easy"),
    Difficulty(11, "General"),
    Difficulty(12, "50 / 50"),
    Difficulty(14, "Tricky"),
    Difficulty(17, "Formidable"),
    Difficulty(19, "Ridiculous"),
    Difficulty(21, "Impossible", {"auto_success": False}),
)
_UNTRAINED = Handicap("1 die", "Untrained: one die, not two.")


def plan(check: Check) -> Plan:
    aptitude, options, house = check.aptitude, Options(**check.options), House(**check.house)
    untrained = not (aptitude.trained or options.save)
    if untrained and not aptitude.usable:
        raise IllegalMove(f"{aptitude.name} needs training.")
    active = in_force(check.conditions, options)
    one_die = _one_die(untrained, "exhausted" in active)
    kept = 1 if one_die else 2
    edge = check_edge(aptitude, check.conditions, options)
    skill = skill_total(aptitude, house)
    flat, extra_dice = check.flat_modifiers("Flat modifier")
    modifiers = (
        *skill,
        *one_die,
        *edge.modifiers(),
        *pips("Situational", options.situational, kept),
        *pips("Flanking", int("flanking" in active), kept),
        *_planning(aptitude, options),
        *_several_actions(check.actions, aptitude.dexterity, house),
        *tries_bonus(check.tries, check.threshold),
        *helpers_bonus(sum_of(skill), check.helpers, check.threshold),
        *flat,
    )
    return Plan(
        Throw(kept + bool(edge.net), 8, kept, edge.net < 0, house.hero_die if check.hero else None),
        _grader(house.automatics, options.auto_success),
        modifiers,
        check.target,
        difficulty=difficulty_name(DIFFICULTIES, check.target, check.options),
        untrained=_UNTRAINED if untrained else None,
        extra_dice=extra_dice,
    )


def skill_total(aptitude: Aptitude, house: House) -> list[Modifier]:
    own = [*if_any(f"{aptitude.name} level", aptitude.level), aptitude.primary]
    if (secondary := aptitude.secondary) and house.secondary == "half":
        own.append(Modifier(secondary.label, secondary.value // 2, f"half of {secondary.value:+}"))
    elif secondary:
        own.append(secondary)
    related = aptitude.related
    if related and not aptitude.trained and related.value > sum_of(own):
        return [Modifier(related.label, related.value, "related skill")]
    return own


def _one_die(untrained: bool, exhausted: bool) -> list[Modifier]:
    reasons = {"Untrained": untrained, "Exhausted": exhausted}
    return [Modifier(label, note="keeps one d8") for label, holds in reasons.items() if holds]


def _planning(aptitude: Aptitude, options: Options) -> list[Modifier]:
    if not options.planning:
        return []
    if not (aptitude.planning_helps or options.allow_planning):
        raise IllegalMove(f"Planning doesn't help with {aptitude.name}.")
    return [Modifier("Planning", aptitude.intelligence)]


def _several_actions(actions: int, dexterity: int, house: House) -> list[Modifier]:
    if actions < 2:
        return []
    each = 3 if house.extra_action == "flat" else max(5 - dexterity, 0)
    return [Modifier(f"{actions} actions this round", -each * (actions - 1))]


@cache
def _grader(automatics: bool, auto_success: bool) -> Grade:
    """Return the same function for the same rules, since chances are cached by that function."""
    return partial(_grade, automatics=automatics, auto_success=auto_success)


def _grade(
    kept: tuple[int, ...], hero: int | None, needed: int | None, *, automatics: bool, auto_success: bool
) -> Outcome | None:
    shown = sum(kept)
    if shown == len(kept) and hero in (None, 1):
        return Outcome.BODGE
    plain = reached(shown + (hero or 0), needed)
    if shown == 16 and (auto_success or plain is not Outcome.FAILURE):
        return Outcome.CRITICAL
    if shown == 15 and automatics and auto_success:
        return Outcome.AUTO_SUCCESS
    if shown == 3 and len(kept) == 2 and automatics and hero is None:
        return Outcome.AUTO_FAILURE
    return plain
