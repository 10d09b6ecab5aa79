from dataclasses import dataclass

from campaigns.models import Character, Skill
from rolls.models import Challenge
from rolls.play.access import knows_of
from rolls.play.odds import Odds, odds
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from .state import ChallengeState


@dataclass(frozen=True)
class Attempt:
    """A skill that a character might try, with their odds or the reason why they can't."""

    challenge: Challenge
    character: Character
    skill: Skill
    target: int | None
    odds: Odds


def attempts_open_to(visit: Visit, state: ChallengeState, character: Character) -> list[Attempt]:
    hidden = state.challenge.hidden_target and not visit.member.is_gm
    attempts = []
    for approach in state.approaches(visit):
        try:
            chances = odds(visit, character, state.terms(visit, character, approach.skill_id))
        except IllegalMove as refusal:
            chances = Odds(refusal=str(refusal))
        skill = visit.catalog.skills[approach.skill_id]
        attempts.append(
            Attempt(state.challenge, character, skill, None if hidden else approach.target, chances)
        )
    return attempts


@dataclass(frozen=True)
class ChallengePanel:
    visit: Visit
    state: ChallengeState
    # The characters that the viewer can roll for, and that take part.
    mine: list[Character]

    @property
    def progress(self) -> int | None:
        return self.state.progress_for(self.visit.viewer)

    @property
    def attempts(self) -> list[tuple[Character, list[Attempt]]]:
        return [(each, attempts_open_to(self.visit, self.state, each)) for each in self.mine]

    @property
    def targets(self) -> list[tuple[Skill, int, str]]:
        """For the GM: each skill, its target, and why it can't be used now."""
        skills, pending = self.visit.catalog.skills, self.state.challenge.state == Challenge.State.PENDING
        return [
            (skills[each.skill_id], each.target, self.state.refusal(each.skill_id) if pending else "")
            for each in self.state.approaches(self.visit)
        ]


def challenge_panels(
    visit: Visit, unfinished: list[ChallengeState], mine: list[Character]
) -> list[ChallengePanel]:
    return [
        ChallengePanel(visit, state, [each for each in mine if state.takes_part(each)])
        for state in unfinished
        if knows_of(visit.viewer, state.challenge)
    ]
