"""Setting up, starting and closing skill challenges."""

from collections.abc import Sequence

from django.db.models import Q

from campaigns.support.writing import writing
from rolls.log.clock import now_after
from rolls.models import Approach, Challenge
from rolls.play.roster import Roster
from rolls.play.setups import ChallengeSetup
from rolls.play.taps import require_unused_key
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted

from .draft import SETTINGS, ChallengeDraft
from .former_goals import record_former_goal
from .settling import announce, redraw, settle
from .state import challenge_state

MAX_OPEN = 30


def save_challenge(*, visit: Visit, setup: ChallengeSetup, challenge_id: str) -> None:
    """Start a challenge with this id, or edit the challenge that already has the id."""
    with writing(visit.campaign):
        draft = ChallengeDraft(setup, Roster(visit))
        for problem in draft.problems():
            raise IllegalMove(problem.message)
        challenge, approaches = draft.challenge(), draft.approaches()
        challenge.pk = challenge_id
        challenges = Challenge.objects.filter(campaign=visit.campaign)
        if stored := challenges.filter(pk=challenge.pk).first():
            record_former_goal(stored, challenge)
            challenge._state.adding, challenge.campaign, challenge.state = False, visit.campaign, stored.state
            if challenge.is_daily and stored.is_daily:
                # An edit from another time zone must not move midnight.
                challenge.daily_zone = stored.daily_zone
            challenge.save(update_fields=[*SETTINGS, "whole_party", "daily_zone"])
        elif challenges.filter(state=Challenge.State.PENDING).count() >= MAX_OPEN:
            raise IllegalMove(f"At most {MAX_OPEN} challenges can be pending. Close some first.")
        else:
            require_unused_key(Challenge, challenge.pk)
            challenge.campaign, challenge.created = visit.campaign, now_after(visit.campaign.challenges)
            challenge.save(force_insert=True)
        if stored:
            _clear(challenge, [approach.skill_id for approach in approaches])
        challenge.characters.add(*draft.roster.named(setup.who))
        for approach in approaches:
            approach.challenge = challenge
        Approach.objects.bulk_create(approaches)
        if stored:
            settle(visit, state := challenge_state(challenge.pk))
            redraw(state.challenge)
        else:
            text = challenge.description or aim(challenge)
            announce(visit, challenge, Challenge.State.PENDING, "Challenge", text=text)


def _clear(challenge: Challenge, skill_ids: Sequence[str]) -> None:
    """Remove a challenge's skills and characters before a setup's are added. Retired ones stay."""
    challenge.characters.remove(*challenge.characters.filter(retired=False))
    challenge.approaches.filter(Q(skill__retired=False) | Q(skill__in=skill_ids)).delete()


def close_challenge(*, visit: Visit, challenge: Challenge) -> None:
    """Close a pending challenge for good. Read the challenge with the campaign locked, as a POST does."""
    if challenge.state == Challenge.State.PENDING:
        announce(visit, challenge, Challenge.State.CLOSED, "Challenge closed")


def aim(challenge: Challenge) -> str:
    goal = challenge.goal
    if challenge.mode == Challenge.Mode.LEVELS:
        wanted = f"Success levels adding up to {goal}"
    else:
        wanted = counted(goal, "success")
    if challenge.max_failures:
        wanted += f" before {counted(challenge.max_failures, 'failure')}"
    return f"{wanted}, with a turn a day." if challenge.is_daily else f"{wanted}."
