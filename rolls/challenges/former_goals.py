"""Records a challenge's earlier goals, so that editing the challenge does not change past sessions."""

from collections.abc import Sequence

from rolls.log.entries import open_session_id
from rolls.models import Challenge, FormerGoal, last_number


def record_former_goal(stored: Challenge, edited: Challenge) -> None:
    """Record how a challenge was scored, if this edit changes that. Call inside `writing`."""
    before = {name: getattr(stored, name) for name in FormerGoal.SETTINGS}
    if any(getattr(edited, name) != value for name, value in before.items()):
        newest = last_number(stored.campaign_id)
        # The edit applies to a session that is under way, so the former goal ends before that session's
        # newest entry.
        through = newest - 1 if open_session_id(stored.campaign_id) else newest
        FormerGoal.objects.get_or_create(challenge=stored, through=through, defaults=before)


def with_goals_as_of(challenges: Sequence[Challenge], number: int) -> Sequence[Challenge]:
    """Give the challenges the goals that they had in the session that ends at entry `number`.

    Nothing is saved.
    """
    later_edits = FormerGoal.objects.filter(challenge__in=challenges, through__gte=number)
    first_edits = {each.challenge_id: each for each in later_edits.order_by("-through")}
    for challenge in challenges:
        if former := first_edits.get(challenge.pk):
            is_hidden_now = challenge.hidden_target
            for name in FormerGoal.SETTINGS:
                setattr(challenge, name, getattr(former, name))
            challenge.hidden_target |= is_hidden_now
    return challenges
