"""Builds the rules' `Check` from what was asked (the terms) and what the roller picked (the choices)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from campaigns.models import Character, Skill, Weapon
from campaigns.support.pasted import published
from rolls.models import Audience, Call, Challenge, Entry
from rolls.rules.checks import Aptitude, Check, Plan
from rolls.rules.conditions import RollSort, modifiers_on
from rolls.rules.inputs import Attack
from rolls.rules.values import IllegalMove, Modifier, if_any

from .actions import ActionUse, actions_declared
from .conditions import held, keys_on_checks
from .visit import Subject, Visit

# What a roll is compared with.
JudgedBy = Literal["target", "rivals", "observers"]


@dataclass(frozen=True)
class Terms:
    """What is asked of a roll.

    The roller sets the terms of their own roll, and the GM those of a call or a challenge.
    """

    subject: Subject
    target: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    audience: str = Audience.EVERYONE
    hidden_target: bool = False
    reason: str = ""
    call: Call | None = None
    challenge: Challenge | None = None
    # Whether the roll uses up one of the roller's actions in a round.
    action: ActionUse = "yes"
    # The character who is attacked, and the weapon that is used.
    foe: Character | None = None
    weapon: Weapon | None = None
    # The roll of the spell or weapon that forces this save.
    forced_by: Entry | None = None
    helpers: tuple[Modifier, ...] = ()
    extras: tuple[Modifier, ...] = ()
    threshold: int | None = None
    observing: bool = False
    # The roller's name on the card, where a call asks several of one NPC.
    who: str = ""
    # The next four fields are for a check that can be tried again.
    may_try_more: bool = False
    tries_so_far: int = 0
    # How long one try takes, such as (5, "minute").
    try_takes: tuple[int, str] | None = None
    remembered: tuple[int, ...] = ()
    # The dice and checks that the viewer has already seen, which narrow the odds.
    dice_seen: tuple[int, ...] = ()
    checks_seen: tuple[Check, ...] = ()


@dataclass(frozen=True)
class Choices:
    """What the roller picked. The defaults are those of a one-tap roll."""

    # Unless None, these replace the terms' options.
    options: dict[str, Any] | None = None
    hero: bool = False
    # The related skill that stands in for an untrained one. None takes the best, if there is one.
    related: Skill | None = None
    complementary: tuple[Skill, ...] = ()
    tries: int = 1
    # What the character does or says.
    words: str = ""
    # The modifier that the roller adds to terms that the GM set, as it is stored.
    added: int | str = 0


@dataclass(frozen=True)
class Prepared:
    check: Check
    plan: Plan
    is_action: bool


def aimed_at(visit: Visit, terms: Terms, foe: Character) -> Terms:
    """Aim an attack at a foe. The foe's defence becomes the hidden target, unless the GM has set another."""
    audience = terms.audience if visit.is_seen(foe) else Audience.GM
    terms = replace(
        terms, foe=foe, audience=audience, reason=". ".join(filter(None, [f"At {foe}", terms.reason]))
    )
    if not foe.defence or (visit.member.is_gm and terms.target is not None):
        return terms
    return replace(terms, target=foe.defence, hidden_target=True)


def prepare(visit: Visit, character: Character, terms: Terms, choices: Choices) -> Prepared:
    """Turn terms and choices into a check and its plan. Raises `IllegalMove` if the check may not be made."""
    if character.retired:
        raise IllegalMove(f"{character.name} is retired.")
    if choices.hero:
        check_hero_point(character, terms.audience)
    options = terms.options if choices.options is None else choices.options
    conditions = keys_on_checks(character, visit.ruleset)
    if terms.foe:
        thrusts = bool(terms.weapon and terms.weapon.thrusts)
        is_melee = terms.weapon is None or terms.weapon.kind == Weapon.Kind.MELEE
        attack = Attack(conditions, keys_on_checks(terms.foe, visit.ruleset), thrusts, is_melee)
        options = visit.ruleset.against(options, attack)
    is_save = bool(options.get("save"))
    actions = actions_declared(visit, character, terms.subject, action=terms.action, is_save=is_save)
    tactics = 0 if character.is_npc else visit.campaign.party_modifier
    aptitude = visit.best_aptitude(character, terms.subject, choices.related)
    if visit.ruleset.minds_attacks(visit.campaign.house_rules):
        # A skill also counts as an attack if the character has a weapon that uses it.
        aptitude = replace(aptitude, attack=visit.is_attack(character, terms.subject))
    if terms.forced_by:
        # A victim can't be refused their save, since the spell would wait for it forever.
        aptitude = replace(aptitude, attack=False, save=True, needs_training=False)
    to_hit = if_any(published(terms.weapon.name), terms.weapon.to_hit) if terms.weapon else []
    check = Check(
        aptitude,
        terms.target,
        options=options,
        house=visit.campaign.house_rules,
        conditions=conditions,
        helpers=terms.helpers,
        complementary=tuple(visit.labelled_total(character, skill) for skill in choices.complementary),
        extras=(*terms.extras, *to_hit, *if_any("Tactics", tactics)),
        actions=actions or 1,
        tries=terms.tries_so_far + choices.tries,
        threshold=terms.threshold,
        hero=choices.hero,
        condition_modifiers=modifiers_on(
            held(character), visit.ruleset.conditions, _sort_of(visit, aptitude, options)
        ),
        added=choices.added,
        added_by=visit.member.name if choices.added else "",
    )
    return Prepared(check, visit.ruleset.plan(check), is_action=actions > 0)


def _sort_of(visit: Visit, aptitude: Aptitude, options: dict[str, Any]) -> RollSort:
    if visit.ruleset.is_save(aptitude, options):
        return "saves"
    return "attacks" if aptitude.attack else "checks"


def helper_totals(
    visit: Visit, subject: Subject, helpers: Sequence[Character], leader: Character
) -> tuple[Modifier, ...]:
    able = (each for each in helpers if each != leader and can_help(visit, each, subject))
    return tuple(Modifier(each.name, visit.total(each, subject)) for each in able)


def can_help(visit: Visit, character: Character, subject: Subject) -> bool:
    ruleset, aptitude = visit.ruleset, visit.aptitude(character, subject)
    return ruleset.can_help(aptitude) or ruleset.anyone_helps(visit.campaign.house_rules)


def check_hero_point(character: Character, audience: str) -> None:
    if audience == Audience.GM:
        raise IllegalMove("A hero point can't be spent on a roll that only the GM sees.")
    if character.hero_points < 1:
        raise IllegalMove(f"{character.name} has no hero point left.")


def may_use_hero_point(visit: Visit, character: Character, audience: str) -> bool:
    return visit.ruleset.hero_points and character.hero_points > 0 and audience != Audience.GM
