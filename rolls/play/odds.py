"""The odds that a viewer is shown before a check. They use only what that viewer may know."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from campaigns.access import sheet_lock
from campaigns.models import Character
from campaigns.sheets.points import points_of
from rolls.rules import Ruleset
from rolls.rules.checks import Handicap
from rolls.rules.forecast import Forecast, forecast, thresholds_allowed
from rolls.rules.modifiers import with_dice
from rolls.rules.ruleset import Switch
from rolls.rules.values import BODGES, CRITICALS, IllegalMove, Outcome
from rolls.wording import figure, listed

from .terms import Choices, Terms, may_use_hero_point, prepare
from .visit import Visit

_FAILS_ANYWAY = (Outcome.BODGE, Outcome.AUTO_FAILURE)
# Each critical outcome's name and chance, the better first.
Degrees = tuple[tuple[str, Fraction | None], ...]


@dataclass(frozen=True)
class Remedies:
    """What a player can do about a check that has no chance, or is made from a blank sheet."""

    character_id: str
    # The chance with a hero point, if the player may use one and it gives any.
    hero_chance: Fraction | None
    # How the skill can be trained now: with a level that the GM has granted, or on the sheet.
    training: Literal["grant", "sheet", ""]


@dataclass(frozen=True)
class Odds:
    # Such as "+3" or "+1d4+3", or "+5 to +7" while a secret threshold decides.
    bonus: str = ""
    dice: str = ""
    chance: Fraction | None = None
    # The number to reach, circumstances included.
    target: int | None = None
    hidden: bool = False
    # What is known of the result beforehand, as a sentence: that a condition makes the check fail, or what
    # another try would total on an obstacle's remembered dice.
    outlook: str = ""
    refusal: str = ""
    untrained: Handicap | None = None
    degrees: Degrees = ()
    # The switches that a player can turn on in the tap that rolls, each with the odds that it gives.
    boosts: tuple[tuple[Switch, "Odds"], ...] = ()
    remedies: Remedies | None = None

    @property
    def is_out_of_reach(self) -> bool:
        """Whether the viewer knows that no roll reaches the target, and `outlook` doesn't say so already."""
        return self.chance == 0 and not self.outlook


def odds(visit: Visit, character: Character, terms: Terms, choices: Choices | None = None) -> Odds:
    """Work out a check's odds for the viewer.

    With no `choices`, they are the odds of a one-tap roll, and for a player they include the boosts.
    """
    plain = _odds(visit, character, terms, choices or Choices())
    if plain.refusal or visit.member.is_gm:
        return plain
    if plain.is_out_of_reach or (plain.untrained and not character.levels):
        plain = replace(plain, remedies=_remedies(visit, character, terms, choices or Choices(), plain))
    if choices:
        return plain
    boosts = tuple(
        (each, _odds(visit, character, terms, Choices(terms.options | {each.option: 1})))
        for each in visit.ruleset.boosts_under(visit.campaign.house_rules)
        if not terms.options.get(each.option)
    )
    return replace(plain, boosts=boosts) if boosts else plain


def _odds(visit: Visit, character: Character, terms: Terms, choices: Choices) -> Odds:
    try:
        ahead = foresee(visit, character, terms, choices)
    except IllegalMove as refusal:
        return Odds(refusal=str(refusal))
    worst = ahead.worst
    hidden = terms.hidden_target and not visit.member.is_gm
    target = None if hidden else worst.target
    chance = None if hidden else ahead.chance()
    failed_by = worst.failed_by
    return Odds(
        bonus=" to ".join(
            with_dice(each, worst.extra_dice) for each in sorted({worst.bonus, ahead.best.bonus})
        ),
        dice=str(worst.throw),
        chance=Fraction(0) if failed_by else chance,
        target=target,
        hidden=hidden,
        outlook=_must_fail(failed_by) if failed_by else _reach(visit.ruleset, ahead, target),
        untrained=worst.untrained,
        degrees=() if target is None else degrees(visit, ahead),
    )


def _remedies(visit: Visit, character: Character, terms: Terms, choices: Choices, plain: Odds) -> Remedies:
    hero_chance = None
    if plain.is_out_of_reach and may_use_hero_point(visit, character, terms.audience):
        hero_chance = _odds(visit, character, terms, replace(choices, hero=True)).chance or None
    if plain.untrained and character.levels_unspent:
        return Remedies(character.pk, hero_chance, "grant")
    # A player who has spent all their levels is not invited to go over the guide.
    has_room = points_of(visit.campaign, character).skills.has_room
    may_train = plain.untrained and has_room and not sheet_lock(visit.member)
    return Remedies(character.pk, hero_chance, "sheet" if may_train else "")


def degrees(visit: Visit, ahead: Forecast) -> Degrees:
    """Work out the chances of a critical and a bodge, if a house rule decides them by the margin."""
    ruleset = visit.ruleset
    if not ruleset.margin_rule(visit.campaign.house_rules):
        return ()
    return (ruleset.critical_name, ahead.chance(CRITICALS)), (ruleset.bodge_name, ahead.chance(BODGES))


def unable(
    visit: Visit, characters: Iterable[Character], subject_id: str | None, options: dict[str, Any]
) -> dict[Character, str]:
    """Map each character who may not make a called check to the reason."""
    subject = visit.subject(subject_id)
    if subject is None:
        return {}
    terms = Terms(subject, options=options, action="no")
    return {each: refusal for each in characters if (refusal := refusal_of(visit, each, terms))}


def refusal_of(visit: Visit, character: Character, terms: Terms) -> str:
    """Say why a one-tap check may not be made, or return an empty string. It is cheaper than `odds`."""
    try:
        prepare(visit, character, terms, Choices())
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def cannot_roll(refusals: dict[Character, str]) -> str:
    return f"{listed(refusals)} can't roll that: {next(iter(refusals.values()))}"


def foresee(visit: Visit, character: Character, terms: Terms, choices: Choices) -> Forecast:
    """Forecast a check.

    The GM's forecast uses the secret threshold, and a player's uses every threshold that is still possible.
    """
    prepared = prepare(visit, character, terms, choices)
    if visit.member.is_gm or terms.threshold is None:
        return Forecast([prepared.plan], terms.dice_seen)
    possible = thresholds_allowed(visit.ruleset, visit.ruleset.thresholds, terms.checks_seen)
    return forecast(visit.ruleset, prepared.check, possible, terms.dice_seen)


def _must_fail(conditions: Iterable[str]) -> str:
    return f"{listed(conditions)}: this save fails whatever is rolled."


def _reach(ruleset: Ruleset, ahead: Forecast, target: int | None) -> str:
    """Describe another try on known dice, such as "Same dice: 14, or 16 at best. You need 19."."""
    reach = ahead.reach()
    if reach is None:
        return ""
    worst, best = reach
    if best.outcome and best.outcome in _FAILS_ANYWAY:
        return f"Same dice: {ruleset.name_of(best.outcome).lower()}, whatever is added."
    at_best = f", or {figure(best.total)} at best" if best.total > worst.total else ""
    need = "" if target is None else f" You need {figure(target)}."
    return f"Same dice: {figure(worst.total)}{at_best}.{need}"
