"""What is pending at a table, read at most once however many boards are drawn from it."""

from collections.abc import Hashable, Sequence
from functools import cache

from campaigns.access import playable_characters
from campaigns.models import Character, Member
from rolls.calls.loading import pending_calls
from rolls.challenges.state import unfinished_challenges
from rolls.play.readings import Readings


class Pending(Readings):
    def __init__(self, campaign_id: str, members: Sequence[Member]) -> None:
        super().__init__(campaign_id)
        # Given an id, these read that one alone.
        self.calls = cache(lambda call_id: pending_calls(campaign_id, call_id))
        self.challenges = cache(lambda challenge_id: unfinished_challenges(campaign_id, challenge_id))
        # What `{% shared %}` has drawn.
        self.shared_html: dict[Hashable, str] = {}
        # A GM's are read apart, since there may be hundreds and one row of a call needs none.
        self._playable = cache(
            lambda is_gm: playable_characters([each for each in members if each.is_gm == is_gm])
        )

    def characters_of(self, member: Member) -> list[Character]:
        return self._playable(member.is_gm)[member.pk]
