"""A challenge on the board, as one viewer may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from campaigns.models import Character, Skill
from rolls.log.visibility import Viewer
from rolls.models import Approach, Challenge
from rolls.play.in_view import SKILLS_OF_A_CHALLENGE, most_rows
from rolls.play.odds import Odds, odds
from rolls.play.visit import Visit
from rolls.rules.ruleset import Difficulty, difficulty_name, in_force
from rolls.wording import listed

from .days import midnight_after, zone_of
from .helping import added_by
from .state import ChallengeState

# How many names a list shows before it counts the rest.
_NAMED = 6


@dataclass(frozen=True)
class Attempt:
    """A skill that a character might try, with their odds or the reason why they can't."""

    skill: Skill
    odds: Odds
    # What the helpers add to the attempt, in words. It is empty without helpers.
    help_adds: str = ""


@dataclass(frozen=True)
class Repertoire:
    """What a character can do whenever they may act. It is the same in every turn, so it is sent once."""

    visit: Visit
    state: ChallengeState
    character: Character
    most_skills: int | None = None

    @cached_property
    def _approaches(self) -> dict[Skill, Approach]:
        return self.state.approaches(self.visit)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The attempts on offer: the skill that the character proposed, and then their best skills."""
        return [self._attempt(each) for each in sorted(self._approaches, key=self._rank)[: self.most_skills]]

    @property
    def poor_attempt(self) -> Attempt | None:
        """The first attempt whose odds need explaining. A phone has room to explain only one."""
        return next((each for each in self.attempts if each.odds.remedies), None)

    def _rank(self, skill: Skill) -> tuple[int, ...]:
        # Ranking by chance would give a hidden target away.
        is_own = skill.pk == self.state.proposed.get(self.character.pk)
        untrained = not self.character.levels.get(skill.pk)
        total = self.visit.total(self.character, skill)
        return not is_own, untrained, untrained and skill.needs_training, -total

    @property
    def has_more_skills(self) -> bool:
        return self.most_skills is not None and len(self._approaches) > self.most_skills

    @property
    def may_help(self) -> bool:
        return len(self.state.party) > 1 and self.character not in self.state.helpers

    def _attempt(self, skill: Skill) -> Attempt:
        visit, state, approach = self.visit, self.state, self._approaches[skill]
        if refusal := state.rules.skill_refusal(state.standing, skill.pk):
            return Attempt(skill, Odds(refusal=refusal))
        terms = state.terms(visit, self.character, skill, approach)
        its_odds = odds(visit, self.character, terms)
        if its_odds.refusal or not set(state.helpers) - {self.character}:
            return Attempt(skill, its_odds)
        return Attempt(skill, its_odds, added_by(visit, self.character, terms, state.helpers))


@dataclass(frozen=True)
class Tracks:
    """How a challenge stands: its progress, and whose turn it is."""

    viewer: Viewer
    state: ChallengeState
    house_rules: Mapping[str, Any]

    @property
    def challenge(self) -> Challenge:
        return self.state.challenge

    @cached_property
    def progress(self) -> int | None:
        return self.state.progress_for(self.viewer)

    @property
    def unit(self) -> str:
        return Challenge.Mode(self.challenge.mode).label.lower()

    @property
    def failures(self) -> int:
        return self.state.standing.failures

    @property
    def zone(self) -> tzinfo:
        return zone_of(self.challenge)

    @cached_property
    def next_turn_at(self) -> datetime | None:
        """When the next turn begins by itself, if there is a turn a day."""
        day = self.state.standing.day
        return midnight_after(day, self.zone) if day else None

    @property
    def awaited(self) -> str:
        return self._names(acted=False)

    @cached_property
    def acted(self) -> str:
        return self._names(acted=True)

    @cached_property
    def aid(self) -> str:
        """What the GM has given the next attempt, such as "advantage"."""
        if not self.state.aid:
            return ""
        options = in_force(self.viewer.ruleset, self.house_rules, self.state.aid.options)
        words = self.viewer.ruleset.describe(options, with_target=False)
        return listed(each.lower() for each in words)

    @property
    def helpers(self) -> str:
        return listed(self.state.helpers, _NAMED)

    def _names(self, *, acted: bool) -> str:
        """Name the characters who have acted, or have not.

        Until an NPC acts, it is named only as "the GM".
        """
        done = self.state.standing.acted
        left_out = frozenset() if acted else self.state.standing.away
        group = (each for each in self.state.party if (each.pk in done) == acted and each.pk not in left_out)
        names = {each.pk: each.name for each in group if acted or not each.is_npc}
        is_gm_awaited = not acted and any(each.is_npc and each.pk not in done for each in self.state.party)
        return listed([*names.values(), *["the GM"] * is_gm_awaited], _NAMED)


@dataclass(frozen=True)
class ChallengePanel:
    visit: Visit
    state: ChallengeState
    # The characters that a player can roll for. Their current character comes first.
    playable: list[Character]

    @property
    def challenge(self) -> Challenge:
        return self.state.challenge

    @property
    def context(self) -> dict[str, object]:
        tracks = Tracks(self.visit.viewer, self.state, self.visit.campaign.house_rules)
        return {"panel": self, "challenge": self.challenge, "tracks": tracks}

    @cached_property
    def mine(self) -> list[Character]:
        """The characters in the challenge whom the viewer can act for."""
        party = self.state.party
        return party if self.visit.member.is_gm else [each for each in self.playable if each in party]

    @property
    def repertoire(self) -> Repertoire:
        return Repertoire(self.visit, self.state, self.mine[0], SKILLS_OF_A_CHALLENGE)

    @property
    def is_resting(self) -> bool:
        """Whether the player's current character has already acted in this turn."""
        acted = self.state.standing.acted
        return bool(acted) and any(each.pk in acted for each in self.mine[:1])

    @property
    def has_move_left(self) -> bool:
        return any(each.pk not in self.state.standing.acted for each in self.mine)

    @property
    def awaits_me(self) -> bool:
        """Whether the table is waiting for the viewer. Nobody waits for a day's move."""
        standing = self.state.standing
        is_due = any(each.pk not in standing.acted | standing.away for each in self.mine)
        return self.challenge.turns and not self.challenge.is_daily and is_due

    @property
    def seats(self) -> list[tuple[Character, bool]]:
        """Each of the viewer's characters, and whether they have acted in this turn."""
        return [(each, each.pk in self.state.standing.acted) for each in self.mine]

    @property
    def is_crowded(self) -> bool:
        return len(self.mine) > most_rows(self.visit.member)

    @cached_property
    def tags(self) -> list[str]:
        options = self.challenge.options
        return self.visit.ruleset.describe(options, with_target=False) if options else []

    @property
    def targets(self) -> list[tuple[Skill, int, bool]]:
        """For the GM: each skill, its target, and whether the rule against repeats bars it now."""
        state = self.state
        return [
            (skill, approach.target, bool(state.rules.skill_refusal(state.standing, skill.pk)))
            for skill, approach in state.approaches(self.visit).items()
        ]

    @property
    def proposals(self) -> dict[Skill, list[Character]]:
        return self.state.proposals(self.visit)

    @property
    def usual(self) -> Difficulty:
        """The difficulty at which the GM allows a proposed skill with one tap."""
        approach = self.state.usual_approach
        name = difficulty_name(self.visit.ruleset.difficulties, approach.target, approach.options)
        return Difficulty(approach.target, name, approach.options)


def challenge_panels(
    visit: Visit, unfinished: list[ChallengeState], playable: list[Character]
) -> list[ChallengePanel]:
    return [ChallengePanel(visit, state, playable) for state in unfinished]
