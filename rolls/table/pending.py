"""What is pending at a table, read at most once however many boards are drawn from it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import TypeVar

from campaigns.access import playable_characters
from campaigns.models import Character, Member
from rolls.calls.loading import pending_calls
from rolls.calls.state import CallState
from rolls.challenges.state import ChallengeState, unfinished_challenges
from rolls.log.live import topics
from rolls.log.live.canvas import Handover
from rolls.play.fight import Fight
from rolls.play.readings import Readings
from rolls.rules import Ruleset

State = TypeVar("State")


class Pending(Readings):
    def __init__(self, campaign_id: str, members: Sequence[Member], handover: Handover | None = None) -> None:
        super().__init__(campaign_id)
        self._handover = handover or {}
        # Given an id, these read that one alone. Cached methods would leave it all to the garbage collector.
        self.calls = cache(partial(_read_calls, campaign_id, self._handover))
        self.challenges = cache(partial(_read_challenges, campaign_id, self._handover))
        # What `{% shared %}` has drawn.
        self.shared_html: dict[Hashable, str] = {}
        # A GM's are read apart, since there may be hundreds and one row of a call needs none.
        self._playable = cache(
            lambda is_gm: playable_characters([each for each in members if each.is_gm == is_gm])
        )

    def characters_of(self, member: Member) -> list[Character]:
        return self._playable(member.is_gm)[member.pk]

    def _read_fight(self, ruleset: Ruleset) -> Fight | None:
        return _read(self._handover, topics.ROUND, partial(super()._read_fight, ruleset))


def _read_calls(campaign_id: str, handover: Handover, call_id: str) -> list[CallState]:
    return _read(handover, topics.call(call_id), partial(pending_calls, campaign_id, call_id))


def _read_challenges(campaign_id: str, handover: Handover, challenge_id: str) -> list[ChallengeState]:
    read = partial(unfinished_challenges, campaign_id, challenge_id)
    return _read(handover, topics.challenge(challenge_id), read)


def _read(handover: Handover, topic: str, from_database: Callable[[], State]) -> State:
    return handover.get(topic, from_database)()
