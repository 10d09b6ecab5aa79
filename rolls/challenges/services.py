"""Setting up, starting and ending skill challenges."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from campaigns.models import Character
from campaigns.writing import writing
from rolls.checks.services import make_check
from rolls.log.clock import now_after
from rolls.log.entries import post_news, standing_news, strike_out
from rolls.log.live import nudge, topics
from rolls.models import Approach, Call, Challenge, Kind
from rolls.play.taps import Tap, once, require_unused_key
from rolls.play.terms import Choices
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted

from .state import ChallengeState, challenge_by_id, challenge_state

SETTINGS = ["name", "mode", "goal", "max_failures", "no_repeat", "setbacks", "hidden_target"]
MAX_OPEN = 30
ALREADY_STARTED = (
    "Not saved: this challenge has already started, so it can't be a draft. Players would see this change."
)


def save_challenge(
    *,
    visit: Visit,
    challenge: Challenge,
    approaches: Sequence[Approach],
    characters: Sequence[Character],
    start: bool,
) -> None:
    """Make a challenge, or change the one with this id. It stays a draft until it is started."""
    with writing(visit.campaign):
        challenges = Challenge.objects.filter(campaign=visit.campaign)
        if stored := challenges.filter(pk=challenge.pk).first():
            if not start and stored.state != Challenge.State.DRAFT:
                raise IllegalMove(ALREADY_STARTED)
            challenge._state.adding = False
            challenge.save(update_fields=[*SETTINGS, "whole_party"])
        elif challenges.filter(state__in=Challenge.UNFINISHED).count() >= MAX_OPEN:
            raise IllegalMove(f"At most {MAX_OPEN} challenges can be pending or drafted. Close some first.")
        else:
            require_unused_key(Challenge, challenge.pk)
            challenge.campaign, challenge.created = visit.campaign, now_after(visit.campaign.challenges)
            challenge.save(force_insert=True)
        # The form offers nothing that is retired, which keeps its place in case it comes back.
        challenge.characters.set([*characters, *challenge.characters.filter(retired=True)])
        skills = [approach.skill_id for approach in approaches]
        challenge.approaches.filter(Q(skill__retired=False) | Q(skill__in=skills)).delete()
        for approach in approaches:
            approach.challenge = challenge
        Approach.objects.bulk_create(approaches)
        if start:
            start_challenge(visit=visit, challenge_id=challenge.pk)
        if stored or not start:
            _settle(visit, state := challenge_state(challenge.pk))
            _redraw(state.challenge)


def start_challenge(*, visit: Visit, challenge_id: str) -> None:
    with writing(visit.campaign):
        challenge = challenge_by_id(challenge_id)
        if challenge.state == Challenge.State.DRAFT:
            _move(visit, challenge, Challenge.State.PENDING, "Challenge", aim(challenge))


def close_challenge(*, visit: Visit, challenge_id: str) -> None:
    """Close a pending challenge for good, or throw away a draft, which nobody has seen."""
    with writing(visit.campaign):
        challenge = challenge_by_id(challenge_id)
        if challenge.state == Challenge.State.DRAFT:
            _redraw(challenge)
            challenge.delete()
        elif challenge.state == Challenge.State.PENDING:
            _move(visit, challenge, Challenge.State.CLOSED, "Challenge closed", "")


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


def _move(visit: Visit, challenge: Challenge, state: str, news: str, text: str, **fields: object) -> None:
    challenge.state = state
    challenge.save(update_fields=["state"])
    post_news(
        visit.member, Kind.CHALLENGE, f"{news}: {challenge.name}", text=text, challenge=challenge, **fields
    )
    _redraw(challenge)


def _redraw(challenge: Challenge) -> None:
    """Redraw a challenge, and the offers and calls for combined strength that depend on it."""
    to: list[str] | None = [] if challenge.state == Challenge.State.DRAFT else None
    feeders = Call.objects.filter(
        campaign=challenge.campaign_id, pending=True, challenge=challenge
    ).values_list("pk", flat=True)
    # While levels add up, a hero point is worth having on a success too.
    adds_up = (challenge.mode, challenge.state) == (Challenge.Mode.LEVELS, Challenge.State.PENDING)
    offers = topics.OFFERS if adds_up else topics.old_offers(challenge.pk)
    for topic in (topics.challenge(challenge.pk), offers, *map(topics.call, feeders)):
        nudge(challenge.campaign_id, topic, to)


@once
def attempt_challenge(
    tap: Tap, *, state: ChallengeState, skill_id: str, character: Character, choices: Choices
) -> None:
    """Make an attempt. Read the `state` while holding the campaign, as a view's POST does."""
    challenge = state.challenge
    attempt = make_check(tap, character, state.terms(tap.visit, character, skill_id), choices)
    _settle(tap.visit, replace(state, attempts=[*state.attempts, (skill_id, attempt.level or 0)]))
    if challenge.no_repeat:
        _redraw(challenge)
    else:
        nudge(challenge.campaign_id, topics.progress(challenge.pk))
        # It is too late for a hero point on the attempt before.
        nudge(challenge.campaign_id, topics.old_offers(challenge.pk))


def settle_challenge(visit: Visit, challenge_id: str) -> None:
    """End the challenge, or open it again, if its attempts now say so."""
    _settle(visit, challenge_state(challenge_id))


def _settle(visit: Visit, state: ChallengeState) -> None:
    challenge, standing = state.challenge, state.standing
    if challenge.state in (Challenge.State.DRAFT, Challenge.State.CLOSED, standing.state):
        return
    ending = strike_out(standing_news(Kind.CHALLENGE, challenge=challenge, outcome__in=["won", "lost"]))
    if standing.state != "pending":
        text = f"After {counted(standing.counted, 'attempt')}, with {counted(standing.failures, 'failure')}."
        news = f"Challenge {standing.state}"
        _move(visit, challenge, standing.state, news, text, outcome=standing.state, redraws=ending)
    elif len(state.approaches(visit)) >= challenge.fewest_skills:
        _move(visit, challenge, Challenge.State.PENDING, "Challenge open again", "", redraws=ending)
    else:
        text = "Its ending no longer holds, and the skills to go on with have been retired or deleted."
        _move(visit, challenge, Challenge.State.CLOSED, "Challenge closed", text, redraws=ending)
