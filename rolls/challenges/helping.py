"""What help adds to an attempt. It depends on who makes the attempt, and with which skill."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.models import Character, Skill
from rolls.play.terms import Choices, Terms, helper_totals, prepare
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import listed, signed

from .state import ChallengeState

# How many other characters the preview of someone's help covers.
MOST_JUDGED = 12
NOTHING, ADVANTAGE = "nothing", "advantage"


def added_by(
    visit: Visit,
    leader: Character,
    terms: Terms,
    helpers: Sequence[Character],
    beside: Sequence[Character] = (),
) -> str:
    """Describe what the helpers add to the help of those in `beside`.

    The result is a bonus, a range if a secret threshold decides, `ADVANTAGE` or `NOTHING`. Raises
    `IllegalMove` if the leader can't make the attempt.
    """
    ruleset = visit.ruleset
    check = prepare(visit, leader, replace(terms, action="no"), Choices()).check
    before, after = (
        helper_totals(visit, terms.subject, each, leader) for each in (beside, [*beside, *helpers])
    )
    # A threshold is secret, and is rolled again whenever someone joins, so any of them may apply.
    checks = [replace(check, threshold=each) for each in ruleset.thresholds] or [check]
    plans = [[ruleset.plan(replace(each, helpers=some)) for some in (before, after)] for each in checks]
    if any(unhelped.throw != helped.throw for unhelped, helped in plans):
        return ADVANTAGE
    gains = [helped.bonus - unhelped.bonus for unhelped, helped in plans]
    return " to ".join(map(signed, sorted({min(gains), max(gains)}))) if any(gains) else NOTHING


@dataclass(frozen=True)
class HelpPreview:
    """What a character's help would add to the attempts that the others can make."""

    visit: Visit
    state: ChallengeState
    helper: Character

    @cached_property
    def _others(self) -> list[Character]:
        # What help adds to an NPC's attempt would tell a player that NPC's numbers.
        known = (each for each in self.state.party if self.visit.member.is_gm or not each.is_npc)
        return [each for each in known if each != self.helper]

    @cached_property
    def _gains(self) -> dict[Character, dict[str, list[Skill]]]:
        """For each other character, the skills that they can try, grouped by what the help would add."""
        visit, state = self.visit, self.state
        gains: dict[Character, dict[str, list[Skill]]] = {}
        for leader in self._others[:MOST_JUDGED]:
            gains[leader] = defaultdict(list)
            for skill, approach in state.approaches(visit).items():
                with suppress(IllegalMove):
                    terms = state.terms(visit, leader, skill, approach)
                    gains[leader][added_by(visit, leader, terms, [self.helper], state.helpers)].append(skill)
        return gains

    @property
    def rows(self) -> list[tuple[Character, list[tuple[str, str]]]]:
        """Each other character who can try, with pairs of a gain and its skills.

        A gain of nothing is last.
        """
        return [
            (
                leader,
                [(gain, listed(gains[gain])) for gain in sorted(gains, key=lambda each: each == NOTHING)],
            )
            for leader, gains in self._gains.items()
            if gains
        ]

    @property
    def depends_on_skill(self) -> bool:
        return not self.visit.ruleset.anyone_helps(self.visit.campaign.house_rules)

    @property
    def not_judged(self) -> int:
        return len(self._others[MOST_JUDGED:])

    @property
    def adds_nothing(self) -> bool:
        return {gain for gains in self._gains.values() for gain in gains} == {NOTHING} and not self.not_judged
