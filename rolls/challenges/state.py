"""Where a challenge stands, worked out from its moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from django.utils import timezone

from campaigns.models import Character, Skill
from rolls.log.visibility import Viewer
from rolls.models import Approach, Challenge
from rolls.play.access import known_challenge
from rolls.play.terms import Terms, can_help, helper_totals
from rolls.play.visit import Visit
from rolls.rules.challenges import ChallengeRules, Move, Standing
from rolls.rules.modifiers import add_options
from rolls.rules.values import IllegalMove, Modifier

from .days import zone_of
from .loading import ChallengeLoader

MAX_SKILLS = 30


def rules_of(challenge: Challenge, party: Iterable[Character]) -> ChallengeRules:
    return ChallengeRules(
        challenge.mode,
        challenge.goal,
        challenge.max_failures,
        challenge.no_repeat,
        challenge.setbacks,
        frozenset(each.pk for each in party) if challenge.turns else None,
    )


@dataclass
class Aid:
    """The help and modifiers that apply to the next attempt."""

    # The GM's modifiers, by the names of the ruleset's options.
    options: dict[str, int | str] = field(default_factory=dict)
    helper_ids: list[str] = field(default_factory=list)
    threshold: int | None = None

    def __bool__(self) -> bool:
        return bool(self.helper_ids or any(self.options.values()))


class ChallengeState:
    """A challenge's standing, which all viewers share: moves are public when made, and count even if hidden
    later.
    """

    def __init__(self, challenge: Challenge, loader: ChallengeLoader, new_moves: Iterable[Move] = ()) -> None:
        self.challenge, self._loader, self._new_moves = challenge, loader, list(new_moves)

    def after(self, move: Move) -> "ChallengeState":
        """Return the state with one more move, made since the others were read."""
        new_moves = [*self._new_moves, replace(move, day=self._today)]
        return ChallengeState(self.challenge, self._loader, new_moves)

    @property
    def _today(self) -> date | None:
        return timezone.localdate(timezone=zone_of(self.challenge)) if self.challenge.is_daily else None

    @cached_property
    def moves(self) -> list[Move]:
        return [*self._loader.moves[self.challenge.pk], *self._new_moves]

    @property
    def party(self) -> list[Character]:
        return self._loader.parties[self.challenge.pk]

    @property
    def absent(self) -> list[Character]:
        """The characters whom the turn does not wait for because they are away."""
        away = self.standing.away
        return [each for each in self._loader.casts[self.challenge.pk] if each.pk in away] if away else []

    @cached_property
    def rules(self) -> ChallengeRules:
        return rules_of(self.challenge, self._loader.casts[self.challenge.pk] if self.challenge.turns else ())

    @cached_property
    def standing(self) -> Standing:
        return self.rules.standing(self.moves).on(self._today)

    @property
    def attempts_made(self) -> int:
        return sum(move.act == "try" for move in self.moves)

    @cached_property
    def aid(self) -> Aid:
        aid = Aid()
        for move in self.moves:
            if move.act == "award":
                aid.options = add_options(aid.options, move.options)
            elif move.act == "help" and move.who:
                aid.helper_ids.append(move.who)
                aid.threshold = move.threshold
            elif move.act == "try" and move.who:
                # Nobody can help themselves, so the roller's own help waits for someone else's attempt.
                aid = Aid(helper_ids=[move.who] * (move.who in aid.helper_ids), threshold=aid.threshold)
        return aid

    @cached_property
    def helpers(self) -> list[Character]:
        return [each for each in self.party if each.pk in self.aid.helper_ids] if self.aid.helper_ids else []

    def progress_for(self, viewer: Viewer) -> int | None:
        """Return the progress, or None where summed success levels would give a hidden target away."""
        secret = self.challenge.hidden_target and self.challenge.mode == Challenge.Mode.LEVELS
        return None if secret and not viewer.is_gm else min(self.standing.progress, self.challenge.goal)

    def approaches(self, visit: Visit) -> dict[Skill, Approach]:
        """Map the allowed skills to their approaches: the skills of the setup, and those allowed in play."""
        every = {
            move.skill: Approach(target=move.target, options=move.options)
            for move in self.moves
            if move.act == "allow"
        }
        every |= {each.skill_id: each for each in self._loader.approaches[self.challenge.pk]}
        return {skill: every[skill.pk] for skill in visit.catalog.active_skills if skill.pk in every}

    @property
    def usual_approach(self) -> Approach:
        """An approach with the target that most of the setup's skills have."""
        approaches = self._loader.approaches[self.challenge.pk] or [Approach(target=0)]
        counts = Counter(each.target for each in approaches)
        return max(approaches, key=lambda each: (bool(each.options), counts[each.target], each.target))

    @cached_property
    def proposed(self) -> dict[str | None, str | None]:
        """The id of the skill that each character last proposed, unless the GM has declined it."""
        proposed = {}
        for move in self.moves:
            if move.act == "propose":
                proposed[move.who] = move.skill
            elif move.act == "decline":
                proposed = {who: skill for who, skill in proposed.items() if skill != move.skill}
        return proposed

    def proposals(self, visit: Visit) -> dict[Skill, list[Character]]:
        """Map each proposed skill that the GM has yet to answer to the characters who proposed it."""
        if not self.proposed:
            return {}
        proposals: dict[Skill, list[Character]] = {}
        allowed = self.approaches(visit)
        for character in self.party:
            skill = visit.catalog.skills.get(self.proposed.get(character.pk) or "")
            if skill and not skill.retired and skill not in allowed:
                proposals.setdefault(skill, []).append(character)
        return proposals

    def refusal(self, move: Move) -> str:
        if self.challenge.state == Challenge.State.CLOSED:
            return "This challenge is not open."
        return self.rules.refusal(self.standing, move)

    def require(self, move: Move, character: Character | None = None) -> None:
        """Raise `IllegalMove` unless the move may be made now."""
        if reason := self.refusal(move):
            raise IllegalMove(reason)
        if character and character not in self.party:
            reason = "is away" if character.is_away else "is not part of this challenge"
            reason = f"is {character.state}" if character.has_fallen else reason
            reason = "is retired" if character.retired else reason
            raise IllegalMove(f"{character.name} {reason}.")

    def require_helper(self, character: Character) -> None:
        """Raise `IllegalMove` unless the character may start helping now."""
        self.require(Move("help", character.pk), character)
        if character in self.helpers:
            raise IllegalMove(f"{character.name} is already helping.")
        if self.party == [character]:
            raise IllegalMove("There is nobody to help.")

    def attempt_terms(self, visit: Visit, character: Character, skill_id: str) -> Terms:
        """Return the terms of an attempt. Raises `IllegalMove` unless the character may make it now."""
        self.require(Move("try", character.pk, skill_id), character)
        for skill, approach in self.approaches(visit).items():
            if skill.pk == skill_id:
                return self.terms(visit, character, skill, approach)
        raise IllegalMove("That skill can't be used in this challenge.")

    def terms(self, visit: Visit, character: Character, skill: Skill, approach: Approach) -> Terms:
        challenge = self.challenge
        able = helper_totals(visit, skill, self.helpers, character)
        unable = [each for each in self.helpers if each != character and not can_help(visit, each, skill)]
        return Terms(
            skill,
            approach.target,
            challenge.options | approach.options | self.aid.options,
            hidden_target=challenge.hidden_target,
            reason=challenge.name,
            challenge=challenge,
            # A day's work is no action in a fight that was left open.
            action="no" if challenge.is_daily else "yes",
            helpers=able,
            extras=tuple(Modifier(f"Help from {each.name}", note="needs the skill") for each in unable),
            threshold=self.aid.threshold if able else None,
        )


def challenge_states(challenges: Iterable[Challenge]) -> list[ChallengeState]:
    """Return the states of some challenges of one campaign, which share their queries."""
    loader = ChallengeLoader(list(challenges))
    return [ChallengeState(challenge, loader) for challenge in loader.challenges]


def challenge_state(challenge_id: str) -> ChallengeState:
    for state in challenge_states(Challenge.objects.filter(pk=challenge_id)):
        return state
    raise IllegalMove("This challenge is no longer there.")


def known_state(viewer: Viewer, challenge_id: str) -> ChallengeState:
    [state] = challenge_states([known_challenge(viewer, challenge_id)])
    return state


def unfinished_challenges(campaign_id: str, challenge_id: str = "") -> list[ChallengeState]:
    """Read the campaign's pending challenges, or only the one with this id if it is pending."""
    unfinished = Challenge.objects.filter(campaign=campaign_id, state=Challenge.State.PENDING)
    return challenge_states(unfinished.filter(pk=challenge_id) if challenge_id else unfinished)
