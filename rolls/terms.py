"""From what was asked (the terms) and what the roller picked (the choices) to the rules' `Check`."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from campaigns.models import Character, Skill

from .models import Audience, Call, Challenge
from .rules.checks import Check, Plan
from .rules.values import Modifier, Refused, if_any
from .scene import Scene, Subject


@dataclass(frozen=True)
class Terms:
    """Set by the roller for a roll of their own, and by the GM for a call or a challenge."""

    subject: Subject
    target: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    audience: str = Audience.EVERYONE
    hidden_target: bool = False
    reason: str = ""
    call: Call | None = None
    challenge: Challenge | None = None
    # In a round: whether it must be one of the declared actions, is one if any is left, or is none.
    action: Literal["must", "may", "no"] = "must"
    helpers: tuple[Modifier, ...] = ()
    extras: tuple[Modifier, ...] = ()
    threshold: int | None = None
    observing: bool = False
    # An obstacle's.
    may_try_more: bool = False
    tries_so_far: int = 0
    remembered: tuple[int, ...] = ()

    @property
    def odds_are_estimates(self) -> bool:
        has_ladder = self.threshold is not None and (self.may_try_more or bool(self.helpers))
        return has_ladder or bool(self.remembered)


@dataclass(frozen=True)
class Choices:
    """The defaults are those of a one-tap answer."""

    # In place of the terms' options.
    options: dict[str, Any] | None = None
    hero: bool = False
    # None takes the best related skill, if there is one.
    related: Skill | None = None
    complementary: tuple[Skill, ...] = ()
    tries: int = 1


@dataclass(frozen=True)
class Prepared:
    check: Check
    plan: Plan
    is_action: bool


def prepare(scene: Scene, character: Character, terms: Terms, choices: Choices, *, secrets: bool) -> Prepared:
    """Raises `Refused` if the check may not be made. Without `secrets`, the threshold is left out."""
    if character.retired:
        raise Refused(f"{character.name} is retired.")
    if choices.hero:
        check_hero_point(character, terms.audience)
    options = terms.options if choices.options is None else choices.options
    actions = _declared_actions(scene, character, terms, options)
    related = choices.related or next(iter(scene.related_skills(character, terms.subject)), None)
    tactics = 0 if character.is_npc else scene.campaign.party_modifier
    check = Check(
        scene.aptitude(character, terms.subject, related),
        terms.target,
        options=options,
        house=scene.campaign.house_rules,
        conditions=tuple(character.conditions),
        helpers=terms.helpers,
        complementary=tuple(scene.labelled_total(character, skill) for skill in choices.complementary),
        extras=(*terms.extras, *if_any("Tactics", tactics)),
        actions=actions or 1,
        tries=terms.tries_so_far + choices.tries,
        threshold=terms.threshold if secrets else None,
        hero=choices.hero,
    )
    return Prepared(check, scene.ruleset.plan(check), is_action=actions > 0)


def check_hero_point(character: Character, audience: str) -> None:
    if audience == Audience.GM:
        raise Refused("A hero point can't be spent on a roll that only the GM sees.")
    if character.hero_points < 1:
        raise Refused(f"{character.name} has no hero point left.")


def may_use_hero_point(scene: Scene, character: Character, audience: str) -> bool:
    return scene.has("hero") and character.hero_points > 0 and audience != Audience.GM


@dataclass(frozen=True)
class Odds:
    """What a viewer may know before a roll."""

    bonus: int = 0
    dice: str = ""
    chance: Fraction | None = None
    hidden: bool = False
    # It assumes fresh dice and, for a player, no more than +2 on each ladder.
    estimate: bool = False
    refusal: str = ""


def odds(scene: Scene, character: Character, terms: Terms, choices: Choices | None = None) -> Odds:
    is_gm = scene.member.is_gm
    try:
        plan = prepare(scene, character, terms, choices or Choices(), secrets=is_gm).plan
    except Refused as refusal:
        return Odds(refusal=str(refusal))
    hidden = terms.hidden_target and not is_gm
    return Odds(
        plan.bonus, str(plan.throw), None if hidden else plan.chance(), hidden, terms.odds_are_estimates
    )


def _declared_actions(scene: Scene, character: Character, terms: Terms, options: dict[str, Any]) -> int:
    """How many actions the character declared, if this check is one of them; else 0."""
    if terms.action == "no" or options.get("save") or scene.round is None:
        return 0
    turn = scene.round.turns.get(character.pk)
    if turn and terms.audience != Audience.GM and not character.is_npc:
        # What only the GM saw must not show in this roll's penalty.
        turn = replace(turn, checks=[each for each in turn.checks if each.audience != Audience.GM])
    if turn is None or (not turn.actions_left and terms.action == "may"):
        return 0
    if turn.cancelled:
        raise Refused(f"{character.name}'s bodge cancelled their remaining actions this round.")
    if not turn.actions_left:
        raise Refused(f"{character.name} has no action left this round.")
    return turn.declared
