"""Setting up, starting and closing skill challenges."""

from collections.abc import Sequence

from django.db.models import Q

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.log.clock import now_after
from rolls.models import Approach, Challenge
from rolls.play.taps import require_unused_key
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted

from .former_goals import keep_former_goal
from .settling import announce, redraw, settle
from .state import challenge_state

TEXTS = ["description", "stakes", "win_text", "lose_text", "notes"]
SETTINGS = ["name", *TEXTS, "mode", "goal", "max_failures", "no_repeat", "setbacks", "hidden_target"]
MAX_OPEN = 30


def save_challenge(
    *,
    visit: Visit,
    challenge: Challenge,
    approaches: Sequence[Approach],
    characters: Sequence[Character],
) -> None:
    """Start a challenge, or change the one with this id."""
    with writing(visit.campaign):
        challenges = Challenge.objects.filter(campaign=visit.campaign)
        if stored := challenges.filter(pk=challenge.pk).first():
            keep_former_goal(stored, challenge)
            challenge._state.adding, challenge.campaign, challenge.state = False, visit.campaign, stored.state
            challenge.save(update_fields=[*SETTINGS, "turns", "options", "whole_party"])
        elif challenges.filter(state=Challenge.State.PENDING).count() >= MAX_OPEN:
            raise IllegalMove(f"At most {MAX_OPEN} challenges can be pending. Close some first.")
        else:
            require_unused_key(Challenge, challenge.pk)
            challenge.campaign, challenge.created = visit.campaign, now_after(visit.campaign.challenges)
            challenge.save(force_insert=True)
        if stored:
            _clear(challenge, [approach.skill_id for approach in approaches])
        challenge.characters.add(*characters)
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
    """Make room for a form's picks. What is retired is not among them, and keeps its place."""
    challenge.characters.remove(*challenge.characters.filter(retired=False))
    challenge.approaches.filter(Q(skill__retired=False) | Q(skill__in=skill_ids)).delete()


def close_challenge(*, visit: Visit, challenge: Challenge) -> None:
    """Close a pending challenge for good. Read it while holding the campaign, as a POST does."""
    if challenge.state == Challenge.State.PENDING:
        announce(visit, challenge, Challenge.State.CLOSED, "Challenge closed")


def aim(challenge: Challenge) -> str:
    goal = challenge.goal
    if challenge.mode == Challenge.Mode.LEVELS:
        wanted = f"Success levels adding up to {goal}"
    else:
        wanted = counted(goal, "success")
    return (
        f"{wanted} before {counted(challenge.max_failures, 'failure')}."
        if challenge.max_failures
        else f"{wanted}."
    )
