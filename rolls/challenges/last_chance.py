"""Withholds a lost challenge's losing text while a late hero point could still undo the loss."""

from typing import Any

from django.dispatch import receiver

from campaigns.support.signals import cast_changed
from rolls.log.entries import append, appended, standing_news
from rolls.log.live import nudge, topics
from rolls.log.readdressing import word_of_change
from rolls.log.visibility import Viewer
from rolls.models import ROLL_KINDS, Audience, Challenge, Entry, Kind
from rolls.play.latest import changes_hero_points, may_take_hero_point
from rolls.wording import counted

from .state import ChallengeState, challenge_state

# Nearly every roll looks for these challenges and finds none, so only their ids are read.
_WAITING_IDS = (
    Challenge.objects.filter(state=Challenge.State.LOST, last_chance=Challenge.LastChance.OPEN)
    .order_by()
    .values_list("pk", flat=True)
)


def last_attempt(challenge: Challenge) -> Entry | None:
    attempts = Entry.objects.filter(challenge=challenge, kind__in=ROLL_KINDS, voided=False)
    return attempts.select_related("character").order_by("number").last()


def attempt_to_wait_for(state: ChallengeState) -> Entry | None:
    """Find the attempt that lost the challenge, if it can take a hero point and there is a text to withhold.

    The roller's later private rolls are ignored, since showing the text would tell everyone of those rolls.
    """
    challenge, standing = state.challenge, state.standing
    lost_by_rolls = standing.state == "lost" and not any(move.ending for move in state.moves)
    if not (challenge.lose_text and lost_by_rolls and standing.counted == state.attempts_made):
        return None
    attempt, viewer = last_attempt(challenge), Viewer.public(challenge.campaign)
    if attempt is None or (attempt.character and attempt.character.is_unavailable):
        return None
    return attempt if may_take_hero_point(viewer, attempt) else None


def ending_text(state: ChallengeState) -> str:
    """Return the GM's text for the ending that was reached, or else a tally of the attempts."""
    challenge, standing = state.challenge, state.standing
    text = challenge.win_text if standing.state == "won" else challenge.lose_text
    return (
        text or f"After {counted(standing.counted, 'attempt')}, with {counted(standing.failures, 'failure')}."
    )


def show_losing_text(state: ChallengeState) -> None:
    """Put the withheld text on the card that announced the loss. It is then too late for a hero point."""
    challenge = state.challenge
    if challenge.last_chance != Challenge.LastChance.OPEN:
        return
    challenge.last_chance = Challenge.LastChance.OVER
    challenge.save(update_fields=["last_chance"])
    if ending := standing_news(Kind.CHALLENGE, challenge=challenge, outcome=Challenge.State.LOST):
        ending.text = ending_text(state)
        ending.save(update_fields=["text"])
        append(word_of_change(ending))
    nudge(challenge.campaign_id, topics.old_offers(challenge.pk))


def review_last_chance(state: ChallengeState) -> None:
    """Show the withheld text if the challenge is still lost and no hero point can change that any more."""
    is_waiting = state.challenge.last_chance == Challenge.LastChance.OPEN
    if is_waiting and state.standing.state == "lost" and not attempt_to_wait_for(state):
        show_losing_text(state)


@receiver(cast_changed)
def review_last_chances(campaign_id: str, **_: Any) -> None:
    for challenge_id in _WAITING_IDS.filter(campaign=campaign_id):
        review_last_chance(challenge_state(challenge_id))


@receiver(appended)
def review_after_entry(entry: Entry, **_: Any) -> None:
    """Review the withheld texts after a public roll, or a change to a character's hero points."""
    if entry.is_roll:
        may_end_chance = (
            entry.audience == Audience.EVERYONE and entry.character and entry.character.hero_points
        )
    else:
        may_end_chance = changes_hero_points(entry)
    if may_end_chance:
        review_last_chances(entry.campaign_id)
