"""Works out the call that a setup would make today, its problems and its chances, without saving."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from campaigns.models import Character
from rolls.models import Alternative, Audience, Call, Part
from rolls.play.odds import cannot_roll, odds
from rolls.play.roster import Roster
from rolls.play.setups import SECRET, CallSetup, Problem, Who
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import whole_percent

from .state import CallState, Cast, parts_for

if TYPE_CHECKING:
    from .kinds import CallKind

# How many characters' chances the summary of a prepared call shows.
MOST_IN_BRIEF = 8
_ALWAYS_PUBLIC = "This kind of call is always public. Pick Everyone to send this, or switch to Check."
_PLAIN = CallSetup()
_EXTRAS = ("alternatives", "observers", "observer_skill", "tries_allowed", "try_length", "times", "challenge")
# The setup's fields that say what a success and a failure reveal.
TEXTS = ("win_text", "lose_text")


def can_reveal(kind: "CallKind") -> bool:
    """Tell whether a kind of call has successes and failures. A contest or a sneak has neither."""
    return kind.state.judged_by == "target"


@dataclass(frozen=True)
class Prospect:
    """A character's chance in words or, where there is no target, their bonus."""

    words: str
    chance: Fraction | None = None


class CallDraft:
    """A call's setup, applied to today's characters.

    A kind of call with further roles, problems or chances subclasses this.
    """

    def __init__(self, kind: "CallKind", setup: CallSetup, roster: Roster) -> None:
        self.kind, self.setup, self.roster, self.visit = kind, setup, roster, roster.visit
        self._prospects: dict[tuple[Character, str], Prospect] = {}

    @property
    def picks(self) -> dict[str, tuple[str, Who]]:
        """For each role, the setup's field that picks its characters, and that field's value."""
        return {Part.Role.ACTOR: ("who", self.setup.who)}

    @property
    def is_for_the_party(self) -> bool:
        return any(who.party for _, who in self.picks.values())

    def picked(self) -> Cast:
        return {role: self.with_counts(self.roster.picked(who)) for role, (_, who) in self.picks.items()}

    def with_counts(self, characters: list[Character]) -> list[Character]:
        """Repeat each NPC as many times as the scene's cast has them."""
        counts = self.roster.counts if self.kind.takes_counts else {}
        return [each for each in characters for _ in range(counts.get(each.pk, 1))]

    def call(self) -> Call:
        setup = self.setup
        is_skill = setup.subject in self.visit.catalog.skills
        return Call(
            mode=setup.mode,
            skill_id=setup.subject if is_skill else None,
            attribute_id=None if is_skill else setup.subject,
            with_attribute_id=setup.with_attribute,
            observer_skill_id=setup.observer_skill,
            reason=setup.reason,
            win_text=setup.win_text,
            lose_text=setup.lose_text,
            target=setup.target,
            hidden_target=setup.hidden_target,
            audience=Audience.GM if setup.audience == SECRET else setup.audience,
            secret=setup.audience == SECRET,
            options=dict(setup.options),
            uses_action=setup.uses_action and self.visit.round is not None,
            helper_limit=setup.helper_limit,
            tries_allowed=setup.tries_allowed,
            try_length=setup.try_length,
            try_unit=setup.try_unit if "try_length" in self.kind.extras else "",
        )

    def state(self, cast: Cast) -> CallState:
        """Return the state that the call would start in with this cast."""
        alternatives = [
            Alternative(skill_id=each.skill, target=each.target, position=position)
            for position, each in enumerate(self.setup.alternatives)
        ]
        return self.kind.state(self._call, parts_for(self._call, cast), [], alternatives)

    @cached_property
    def _call(self) -> Call:
        return self.call()

    def problems(self) -> Iterator[Problem]:
        """Yield what is wrong with the setup, whoever is in the party."""
        wrong_terms = list(self.problems_with_terms())
        yield from wrong_terms
        for role, (field, who) in self.picks.items():
            if message := self.roster.problem_with(who):
                yield Problem(field, message)
            elif not wrong_terms and (
                refusals := self.state({}).unable(self.visit, self.roster.named(who), role)
            ):
                yield Problem(field, cannot_roll(refusals))

    def problems_with_terms(self) -> Iterator[Problem]:
        kind, setup, catalog = self.kind, self.setup, self.visit.catalog
        if setup.audience != Audience.EVERYONE and not kind.has_audience:
            yield Problem("audience", _ALWAYS_PUBLIC)
        if kind.has_subject and self.visit.subject(setup.subject) is None:
            yield Problem("subject", "Pick a skill or attribute.")
        if setup.with_attribute and setup.with_attribute not in catalog.attributes:
            yield Problem("with_attribute", "Pick the attribute to use.")
        if setup.target is None and (
            kind.needs_target or any(each.target is not None for each in setup.alternatives)
        ):
            yield Problem("target", "Pick a difficulty, or type a target.")
        elif setup.target is None and (setup.win_text or setup.lose_text):
            yield Problem("target", "Pick a difficulty, or type a target. It decides which text is revealed.")
        others = {each.skill for each in setup.alternatives} - {setup.subject}
        if len(others & catalog.skills.keys()) < len(setup.alternatives):
            yield Problem("alternatives", "Pick a different skill for each choice.")
        lacks = [name for name in _EXTRAS if name not in kind.extras]
        lacks += ["subject"] * (not kind.has_subject) + ["target"] * (not kind.has_target)
        lacks += TEXTS * (not can_reveal(kind))
        for name in lacks:
            if getattr(setup, name) != getattr(_PLAIN, name):
                yield Problem(name, f"This kind of call has no {name.replace('_', ' ')}.")

    def refusal(self) -> str:
        """Say why the characters who are picked today can't make the call, or return an empty string."""
        try:
            able, _ = who_can_roll(self.visit, self.state({}), self.picked())
            self.require_enough(able)
        except IllegalMove as refusal:
            return str(refusal)
        return ""

    def require_enough(self, able: Cast) -> None:
        self.kind.state.cast(able)

    def chances(self) -> list[tuple[str, str]]:
        """List the first few characters' names, each with their chance in words, and count the rest.

        The setup must have no problems.
        """
        picked = [(each, role) for role, group in self.picked().items() for each in dict.fromkeys(group)]
        first = [(each.name, self.prospect(each, role).words) for each, role in picked[:MOST_IN_BRIEF]]
        return [*first, *count_of_the_rest(len(picked) - len(first))]

    def prospect(self, character: Character, role: str) -> Prospect:
        """Return the character's best prospect among the skills on offer. A group's chance needs it too."""
        if (character, role) not in self._prospects:
            self._prospects[character, role] = self._best_prospect(character, role)
        return self._prospects[character, role]

    def _best_prospect(self, character: Character, role: str) -> Prospect:
        visit, state = self.visit, self.state({role: [character]})
        tries = [
            odds(visit, character, state.terms_for(visit, character, subject))
            for subject in state.subjects(visit, role)
        ]
        best = max(tries, key=lambda each: (not each.refusal, each.chance or 0))
        if best.refusal:
            return Prospect("can’t roll")
        words = best.bonus if best.chance is None else whole_percent(best.chance)
        return Prospect(f"{words} untrained" if best.untrained else words, best.chance)


def who_can_roll(visit: Visit, pattern: CallState, picked: Cast) -> tuple[Cast, dict[Character, str]]:
    """Split the picked characters into those who can roll and those left out, with the reason for each."""
    left_out: dict[Character, str] = {}
    for role, characters in picked.items():
        left_out |= _unable(visit, pattern, role, list(dict.fromkeys(characters)))
    able = {role: [each for each in group if each not in left_out] for role, group in picked.items()}
    return able, left_out


def _unable(visit: Visit, pattern: CallState, role: str, characters: list[Character]) -> dict[Character, str]:
    """Find the characters who can't roll, since a call that waited for them would never end.

    Raises `IllegalMove` if nobody can.
    """
    if not characters:
        raise IllegalMove("There is nobody to ask.")
    refusals = pattern.unable(visit, characters, role)
    if len(refusals) == len(characters):
        raise IllegalMove(cannot_roll(refusals))
    return refusals


def count_of_the_rest(left_out: int) -> list[tuple[str, str]]:
    """Make the last line of a list of chances, if that list leaves anyone out."""
    return [(f"and {left_out} more", "")] if left_out else []
