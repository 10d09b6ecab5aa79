"""Estimates how hard a fight is for the party, from the sheets' exact odds and average damage.

The party is taken to fell one foe at a time, the most pressing first, while the foes spread their attacks.
The measure is the share of the party's health that the foes take before the last of them falls.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from campaigns.models import Character, Weapon
from rolls.play.scene import Preparing
from rolls.play.terms import Choices, Terms, prepare
from rolls.rules.dice import EndDice
from rolls.rules.health import Share, share_of
from rolls.rules.ruleset import provided
from rolls.rules.saves import share_after_save
from rolls.rules.values import CRITICALS, SUCCESSES, IllegalMove, Outcome

from .damage import damage_of
from .state import arms_of

# Each word, and the share of the party's health below which it applies.
_WORDS = (("Easy", 0.25), ("Fair", 0.55), ("Hard", 0.85), ("Deadly", float("inf")))
# The work grows with the party's size times the number of different foes, and with their weapons.
_MOST_PAIRS = 120
_MOST_WEAPONS = 3
# The part of one hero's turn that is lost on each foe, because the last blow does more than it needs to.
_WASTED_TURNS = 0.5
# Where between a weapon's least and most damage its rolls are sampled.
_SPREAD = (0.15, 0.35, 0.5, 0.65, 0.85)


@dataclass(frozen=True)
class FoeGroup:
    """Some foes of one sheet."""

    npc: Character
    count: int = 1
    actions: int = 1

    @property
    def kind(self) -> tuple[str, bool, int]:
        """Groups of the same kind differ only in their size. A single foe may be wounded, unlike copies."""
        return self.npc.pk, self.count == 1, self.actions


class _Threat(NamedTuple):
    """What one foe means to the party."""

    damage_a_round: float
    rounds_to_fell: float


@dataclass(frozen=True)
class Danger:
    word: str
    # How many of the party were counted.
    party_size: int


def joining(counts: Mapping[Character, int], actions: int) -> list[FoeGroup]:
    """Describe the foes whom a form or a cue would bring in."""
    return [FoeGroup(as_it_would_join(npc, count), count, actions) for npc, count in counts.items()]


def as_it_would_join(npc: Character, count: int) -> Character:
    """Several of an NPC, or one that is down, join as copies, which have no wounds or conditions."""
    if count == 1 and not npc.is_down:
        return npc
    unharmed = copy(npc)
    unharmed.conditions = []
    unharmed.forget_wounds()
    return unharmed


def dangers_of(
    visit: Preparing, party: Sequence[Character], fights: Sequence[Sequence[FoeGroup]]
) -> list[Danger | None]:
    """Say how hard each fight is for one party, with None where the sheets don't tell.

    Party members who are down, or whose sheets lack health or defence, are not counted.
    """
    party = [each for each in party if _has_numbers(each) and not each.is_down]
    standing = ([each for each in foes if not each.npc.is_down] for foes in fights)
    fights = [foes if 0 < len(party) * len(foes) <= _MOST_PAIRS else [] for foes in standing]
    threats = _threats(visit, party, {each.kind: each for foes in fights for each in foes}.values())
    return [
        _danger(party, [threats.get(each.kind) for each in foes for _ in range(each.count)])
        for foes in fights
    ]


def _threats(
    visit: Preparing, party: Sequence[Character], foes: Collection[FoeGroup]
) -> dict[tuple[str, bool, int], _Threat]:
    """Weigh each kind of foe. A foe is left out if it can't be weighed, or if a side does no damage."""
    try:
        heroes = [_Attacker(visit, each) for each in party] if foes else []
    except IllegalMove:
        return {}
    threats = {}
    for each in (each for each in foes if _has_numbers(each.npc)):
        with suppress(IllegalMove):
            attacker = _Attacker(visit, each.npc, each.actions)
            taken = sum(hero.damage_a_round(each.npc) for hero in heroes)
            if attacker.is_armed and taken:
                threats[each.kind] = _Threat(
                    damage_a_round=fmean(attacker.damage_a_round(hero) for hero in party),
                    rounds_to_fell=_health(each.npc) / taken + _WASTED_TURNS / len(party),
                )
    return threats


def _danger(party: Sequence[Character], foes: Sequence[_Threat | None]) -> Danger | None:
    if not foes or None in foes:
        return None
    lost = elapsed = 0.0
    for foe in sorted(filter(None, foes), key=lambda foe: -foe.damage_a_round / foe.rounds_to_fell):
        elapsed += foe.rounds_to_fell
        lost += foe.damage_a_round * elapsed
    share = lost / sum(map(_health, party))
    return Danger(next(word for word, below in _WORDS if share < below), len(party))


def _has_numbers(character: Character) -> bool:
    return bool(character.health and character.defence)


def _health(character: Character) -> int:
    return character.health_now + character.temporary_health


class _Attacker:
    """A fighter's best attacks and save effects. A save effect is taken to catch one victim."""

    def __init__(self, visit: Preparing, character: Character, actions: int = 1) -> None:
        self.visit, self.character, self.actions = visit, character, actions
        arms = [(arm.skill, arm.weapon) for arm in arms_of(visit, character) if arm.weapon]
        self.attacks = [(skill, weapon) for skill, weapon in arms if weapon.formula][:_MOST_WEAPONS]
        self.effects = [
            (save, weapon)
            for weapon in visit.weapons_of(character.pk)
            if weapon.effect == Weapon.Effect.SAVE
            and weapon.formula
            and (save := visit.subject(weapon.save_id))
        ][:_MOST_WEAPONS]
        self.is_armed = bool(self.attacks or self.effects)
        self.rolls = {
            (weapon.pk, critical): self._sample(weapon, critical=critical)
            for _, weapon in (*self.attacks, *self.effects)
            for critical in (False, True)
        }

    def damage_a_round(self, victim: Character) -> float:
        return self.actions * max((*self._by_attack(victim), *self._by_save(victim)), default=0)

    def _by_attack(self, victim: Character) -> Iterator[float]:
        visit, character = self.visit, self.character
        times = character.attacks_a_turn if provided(visit.ruleset.initiative).takes_turns else 1
        for skill, weapon in self.attacks:
            check = prepare(visit, character, Terms(skill, victim.defence, weapon=weapon), Choices()).check
            plan = visit.ruleset.plan(replace(check, actions=self.actions))
            hits, criticals = (float(plan.chance(of=outcomes) or 0) for outcomes in (SUCCESSES, CRITICALS))
            plain, critical = (_landed(self.rolls[weapon.pk, each], victim) for each in (False, True))
            yield times * ((hits - criticals) * plain + criticals * critical)

    def _by_save(self, victim: Character) -> Iterator[float]:
        visit = self.visit
        by_degrees = bool(visit.ruleset.margin_rule(visit.campaign.house_rules))
        for save, weapon in self.effects:
            terms = Terms(save, weapon.save_target, dict(visit.ruleset.save_options))
            plan = prepare(visit, victim, terms, Choices()).plan
            on_success: Share = "half" if weapon.save_share == Weapon.Share.HALF else "none"
            yield sum(
                float(plan.chance(of=(outcome,)) or 0)
                * _landed(
                    self.rolls[weapon.pk, False],
                    victim,
                    share_after_save(outcome, on_success, by_degrees=by_degrees),
                )
                for outcome in Outcome
            )

    def _sample(self, weapon: Weapon, *, critical: bool) -> list[int]:
        """List typical rolls of a weapon's damage."""
        # This spares a query for the weapon's owner.
        weapon.character = self.character
        rules, damage = provided(self.visit.ruleset.damage), damage_of(self.visit, weapon, critical=critical)
        least, most = (rules.roll(damage, EndDice(highest=end)).total for end in (False, True))
        return [round(least + (most - least) * at) for at in _SPREAD]


def _landed(rolls: Sequence[int], victim: Character, share: Share = "all") -> float:
    """Average the damage that gets past the victim's armour, up to all that the victim has."""
    return fmean(min(max(share_of(roll, share) - victim.armour, 0), _health(victim)) for roll in rolls)
