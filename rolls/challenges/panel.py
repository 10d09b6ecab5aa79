from dataclasses import dataclass

from campaigns.models import Character, Skill
from rolls.models import Approach, Challenge
from rolls.play.access import knows_of
from rolls.play.in_view import SKILLS_OF_A_CHALLENGE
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


def attempts_open_to(
    visit: Visit, state: ChallengeState, character: Character, among: list[Approach] | None = None
) -> list[Attempt]:
    hidden = state.challenge.hidden_target and not visit.member.is_gm
    attempts = []
    for approach in among or state.approaches(visit):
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
    def attempts(self) -> list[Attempt]:
        """Those of the viewer's first character, at the skills that they are best at."""
        visit, character, every = self.visit, self.mine[0], self.state.approaches(self.visit)
        # Not by their chances, which would tell of hidden targets.
        ranked = sorted(every, key=lambda each: -visit.total(character, visit.catalog.skills[each.skill_id]))
        best = sorted(ranked[:SKILLS_OF_A_CHALLENGE], key=every.index)
        return attempts_open_to(visit, self.state, character, best)

    @property
    def has_more_skills(self) -> bool:
        return len(self.state.approaches(self.visit)) > SKILLS_OF_A_CHALLENGE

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
