"""Works out what a challenge's setup would start today, its problems and its chance, without saving."""

from collections.abc import Iterator

from django.utils import timezone

from campaigns.models import Skill
from rolls.models import Approach, Challenge
from rolls.play.roster import Roster
from rolls.play.setups import AllowedSkill, ChallengeSetup, Problem, Target, Who

from .chances import Prospects, prospects
from .state import MAX_SKILLS, ChallengeState

TEXTS = ["description", "stakes", "win_text", "lose_text", "notes"]
# The fields that a `Challenge` and its setup have in common.
SETTINGS = [
    *("name", *TEXTS, "mode", "goal", "max_failures"),
    *("turns", "no_repeat", "setbacks", "hidden_target", "options"),
]


class ChallengeDraft:
    """A challenge's setup, applied to the campaign's current skills and characters."""

    def __init__(self, setup: ChallengeSetup, roster: Roster) -> None:
        self.setup, self.roster, self.visit = setup, roster, roster.visit
        self._targets = {each.skill: each.target or setup.target for each in setup.skills}
        self.skills: list[Skill] = [
            skill for skill in self.visit.catalog.active_skills if skill.pk in self._targets
        ]

    def challenge(self) -> Challenge:
        settings = {name: getattr(self.setup, name) for name in SETTINGS}
        settings["setbacks"] &= self.setup.mode == Challenge.Mode.LEVELS
        settings["turns"] |= self.setup.daily
        zone = timezone.get_current_timezone_name() if self.setup.daily else ""
        return Challenge(**settings, whole_party=self.setup.who.party, daily_zone=zone)

    def approaches(self) -> list[Approach]:
        return [
            Approach(skill=skill, target=target.number, options=dict(target.options))
            for skill in self.skills
            if (target := self._targets[skill.pk])
        ]

    def problems(self) -> Iterator[Problem]:
        if not self.skills:
            yield Problem("skills", "Pick a skill.")
        if len(self.skills) > MAX_SKILLS:
            yield Problem("skills", f"A challenge allows at most {MAX_SKILLS} skills.")
        if len(self.skills) == 1 and self.setup.no_repeat:
            yield Problem("skills", "With no skill twice in a row, allow at least two.")
        if self.setup.target is None:
            yield Problem("target", "Pick a difficulty, or type a target.")
        if message := self.roster.problem_with(self.setup.who):
            yield Problem("who", message)

    def prospects(self) -> Prospects | None:
        """Work out the chance of a setup without problems. Return None if nobody takes part yet."""
        party = [each for each in self.roster.picked(self.setup.who) if not each.has_fallen]
        return prospects(self.visit, self.challenge(), self.approaches(), party) if party else None


def setup_of(state: ChallengeState, *, allowed_now: dict[Skill, Approach] | None = None) -> ChallengeSetup:
    """Return the setup of a saved challenge.

    A skill that the GM allowed during play is stored as a move, so it survives an edit. A copy starts with no
    moves, so for a copy, pass all of the skills that are `allowed_now`.
    """
    challenge = state.challenge
    if allowed_now is None:
        approaches = {each.skill_id: each for each in challenge.approaches.all()}
    else:
        approaches = {skill.pk: each for skill, each in allowed_now.items()}
    usual = _target_of(state.usual_approach)
    targets = {pk: _target_of(each) for pk, each in approaches.items()}
    return ChallengeSetup(
        **{name: getattr(challenge, name) for name in SETTINGS},
        daily=challenge.is_daily,
        target=usual if approaches else None,
        skills=tuple(
            AllowedSkill(skill=pk, target=None if own == usual else own) for pk, own in targets.items()
        ),
        who=Who(
            party=challenge.whole_party, characters=tuple(each.pk for each in challenge.characters.all())
        ),
    )


def _target_of(approach: Approach) -> Target:
    return Target(number=approach.target, options=approach.options)
