"""What a character can attack with, what a hit offers, and which round came before."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Character, Skill, Weapon
from rolls.models import Audience, Entry, Kind, Place, Round, Strike
from rolls.play.rounds import Fighter, RoundState
from rolls.play.visit import Visit


@dataclass(frozen=True)
class Arm:
    """A weapon with the best skill for it, or an attack skill for which the character has no weapon."""

    skill: Skill
    total: int
    weapon: Weapon | None = None

    @property
    def id(self) -> str:
        return (self.weapon or self.skill).pk

    @property
    def name(self) -> str:
        return (self.weapon or self.skill).name


def arms_of(visit: Visit, character: Character) -> list[Arm]:
    """List the character's attacks: weapons first, and among each sort the best first."""
    bare = sorted(_attack_skills(visit, character), key=_best_first)
    armed = [
        Arm(best.skill, best.total + weapon.to_hit, weapon)
        for weapon in visit.weapons_of(character.pk)
        if (best := next((each for each in bare if weapon.is_used_with(each.skill)), None))
    ]
    covered = {each.skill for each in armed}
    trained = [each for each in bare if character.levels.get(each.skill.pk) and each.skill not in covered]
    return [*sorted(armed, key=_best_first), *trained] or bare[:1]


def _best_first(arm: Arm) -> int:
    return -arm.total


def _attack_skills(visit: Visit, character: Character) -> Iterator[Arm]:
    for skill in visit.attack_skills(character, visit.catalog.active_skills):
        if (aptitude := visit.best_aptitude(character, skill)).usable:
            yield Arm(skill, visit.ruleset.total(aptitude, visit.campaign.house_rules))


def pack_of(state: RoundState, leader: Fighter) -> list[Fighter]:
    """List the leader, and then the NPCs of the same sort who can attack together with the leader."""
    if leader.fight.rules.takes_turns and not leader.is_acting:
        return [leader]
    others = (each for each in state.fighters.values() if each is not leader)
    return [leader, *(each for each in others if _are_alike(each.place, leader.place) and each.actions_left)]


def _are_alike(one: Place, other: Place) -> bool:
    return bool(one.kin) and one.kin == other.kin and one.unseen == other.unseen


def weapons_for_hit(visit: Visit, strike: Strike) -> list[Weapon]:
    """List the weapons whose damage a hit offers: the one that it was made with, or else all that fit."""
    hit = strike.entry
    if hit.kind != Kind.CHECK or hit.character_id is None:
        return []
    weapons, skill = visit.weapons_of(hit.character_id), visit.catalog.skills.get(hit.skill_id or "")
    named = [each for each in weapons if each.pk == strike.weapon_id]
    fitting = named or [each for each in weapons if skill and each.is_used_with(skill)]
    return [each for each in fitting if each.formula and each.effect == Weapon.Effect.ATTACK]


def is_the_gms(visit: Visit, strike: Strike) -> bool:
    """Tell whether this GM rolls a hit's damage: they made the attack, or its player can't see it."""
    return strike.entry.author_id == visit.member.pk or strike.entry.audience == Audience.GM


def round_before(current: Round) -> Round | None:
    """Find the previous round by its entry's number, since the server's clock may have been set back."""
    starts = Entry.objects.filter(campaign=current.campaign_id, kind=Kind.ROUND, outcome="", voided=False)
    earlier = starts.filter(round__isnull=False).exclude(round=current).order_by("-number")
    news = earlier.select_related("round").first() if current.number > 1 else None
    return news.round if news else None
