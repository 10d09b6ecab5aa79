"""After a move is made or changed, end the challenge or open it again, and redraw what shows it."""

from rolls.log.entries import post_news, standing_news, strike_out
from rolls.log.live import nudge, topics
from rolls.models import Call, Challenge, Kind
from rolls.play.visit import Visit

from .last_chance import attempt_to_wait_for, ending_text, review_last_chance
from .state import ChallengeState, challenge_state


def settle_challenge(visit: Visit, challenge_id: str) -> None:
    settle(visit, challenge_state(challenge_id))


def settle(visit: Visit, state: ChallengeState, **fields: object) -> bool:
    """Log the challenge's new state, with these fields, if its moves changed it. Return whether they did."""
    challenge, standing = state.challenge, state.standing
    if challenge.state in (Challenge.State.CLOSED, standing.state):
        review_last_chance(state)
        return False
    challenge.last_chance = ""
    ending = strike_out(standing_news(Kind.CHALLENGE, challenge=challenge, outcome__in=["won", "lost"]))
    fields.setdefault("redraws", ending)
    if standing.state != "pending":
        text = ending_text(state)
        if attempt := attempt_to_wait_for(state):
            challenge.last_chance = Challenge.LastChance.OPEN
            text = f"Unless {attempt.who} adds a hero point. The GM can go on from “Its story”."
        news = f"Challenge {standing.state}"
        announce(visit, challenge, standing.state, news, text=text, outcome=standing.state, **fields)
    elif len(state.approaches(visit)) >= challenge.fewest_skills:
        announce(visit, challenge, Challenge.State.PENDING, "Challenge open again", **fields)
    else:
        text = "Its ending no longer holds, and the skills to go on with have been retired or deleted."
        announce(visit, challenge, Challenge.State.CLOSED, "Challenge closed", text=text, **fields)
    return True


def announce(visit: Visit, challenge: Challenge, state: str, news: str, **fields: object) -> None:
    """Put a challenge in another state, and say so in the log."""
    challenge.state = state
    challenge.save(update_fields=["state", "last_chance"])
    post_news(visit.member, Kind.CHALLENGE, f"{news}: {challenge.name}", challenge=challenge, **fields)
    redraw(challenge)


def redraw(challenge: Challenge) -> None:
    """Redraw a challenge, and the offers and calls for combined strength that depend on it."""
    feeders = Call.objects.filter(
        campaign=challenge.campaign_id, pending=True, challenge=challenge
    ).values_list("pk", flat=True)
    # While levels add up, a hero point is worth having on a success too.
    adds_up = (challenge.mode, challenge.state) == (Challenge.Mode.LEVELS, Challenge.State.PENDING)
    offers = topics.OFFERS if adds_up else topics.old_offers(challenge.pk)
    for topic in (topics.challenge(challenge.pk), offers, *map(topics.call, feeders)):
        nudge(challenge.campaign_id, topic)
