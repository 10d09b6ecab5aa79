from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Character
from rolls.log.visibility import Viewer
from rolls.models import ROLL_KINDS, Approach, Challenge, Entry, Kind
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from rolls.rules.challenges import ChallengeRules, Standing
from rolls.rules.values import IllegalMove

# An attempt with no skill goes by its kind: combined strength, or a check whose skill was deleted.
STRENGTH = Kind.STRENGTH.value


def rules_of(challenge: Challenge) -> ChallengeRules:
    return ChallengeRules(
        challenge.mode, challenge.goal, challenge.max_failures, challenge.no_repeat, challenge.setbacks
    )


@dataclass(frozen=True)
class ChallengeState:
    """Attempts are made in the open, and count even if hidden later, so all viewers share one standing."""

    challenge: Challenge
    # Skill id and success level, oldest first.
    attempts: list[tuple[str, int]]
    every_approach: list[Approach]
    # The ids of the characters that were picked one by one.
    listed: set[str]

    @cached_property
    def standing(self) -> Standing:
        return rules_of(self.challenge).standing(self.attempts)

    def progress_for(self, viewer: Viewer) -> int | None:
        """Return the progress, or None where summed success levels would give a hidden target away."""
        secret = self.challenge.hidden_target and self.challenge.mode == Challenge.Mode.LEVELS
        return None if secret and not viewer.is_gm else min(self.standing.progress, self.challenge.goal)

    def takes_part(self, character: Character) -> bool:
        challenge = self.challenge
        return (challenge.whole_party and not character.is_npc) or character.pk in self.listed

    def refusal(self, skill_id: str) -> str:
        if self.challenge.state in (Challenge.State.DRAFT, Challenge.State.CLOSED):
            return "This challenge is not open."
        return rules_of(self.challenge).refusal(self.standing, skill_id)

    def terms(self, visit: Visit, character: Character, skill_id: str) -> Terms:
        challenge = self.challenge
        if reason := self.refusal(skill_id):
            raise IllegalMove(reason)
        if not self.takes_part(character):
            raise IllegalMove(f"{character.name} is not part of this challenge.")
        approach = next((each for each in self.approaches(visit) if each.skill_id == skill_id), None)
        if approach is None:
            raise IllegalMove("That skill can't be used in this challenge.")
        return Terms(
            visit.catalog.skills[skill_id],
            approach.target,
            approach.options,
            hidden_target=challenge.hidden_target,
            reason=challenge.name,
            challenge=challenge,
        )

    def approaches(self, visit: Visit) -> list[Approach]:
        skills, every = visit.catalog.skills, self.every_approach
        return [each for each in every if each.skill_id in skills and not skills[each.skill_id].retired]


def challenge_states(challenges: Iterable[Challenge]) -> list[ChallengeState]:
    states = {challenge.pk: ChallengeState(challenge, [], [], set()) for challenge in challenges}
    if not states:
        return []
    ids = list(states)
    rolls = Entry.objects.filter(challenge__in=ids, kind__in=ROLL_KINDS, voided=False).order_by("number")
    for challenge_id, skill_id, kind, level in rolls.values_list("challenge", "skill", "kind", "level"):
        states[challenge_id].attempts.append((skill_id or kind, level or 0))
    for approach in Approach.objects.filter(challenge__in=ids):
        states[approach.challenge_id].every_approach.append(approach)
    listed = Challenge.characters.through.objects.filter(challenge__in=ids)
    for challenge_id, character_id in listed.values_list("challenge", "character"):
        states[challenge_id].listed.add(character_id)
    return list(states.values())


def challenge_by_id(challenge_id: str) -> Challenge:
    for challenge in Challenge.objects.filter(pk=challenge_id):
        return challenge
    raise IllegalMove("This challenge is no longer there.")


def challenge_state(challenge_id: str) -> ChallengeState:
    [state] = challenge_states([challenge_by_id(challenge_id)])
    return state


def unfinished_challenges(campaign_id: str, challenge_id: str = "") -> list[ChallengeState]:
    """Read the campaign's drafts and pending challenges, or just this one if it is among them."""
    unfinished = Challenge.objects.filter(campaign=campaign_id, state__in=Challenge.UNFINISHED)
    return challenge_states(unfinished.filter(pk=challenge_id) if challenge_id else unfinished)
