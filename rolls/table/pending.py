"""What is pending at a table, read at most once however many boards are drawn from it."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

from campaigns.access import playable_characters
from campaigns.models import Character, Member
from rolls.calls.loading import pending_calls
from rolls.challenges.state import unfinished_challenges
from rolls.play.table_data import TableData

from .resuming import Resumption, resumption


class Pending(TableData):
    def __init__(self, campaign_id: str, members: Sequence[Member]) -> None:
        super().__init__(campaign_id)
        # Each takes an id, or "" for all. Cached methods would make a reference cycle, which delays freeing.
        self.calls = cache(partial(pending_calls, campaign_id))
        self.challenges = cache(partial(unfinished_challenges, campaign_id))
        # A GM's characters are read separately: there may be hundreds, and one row of a call needs none.
        self._playable = cache(
            lambda is_gm: playable_characters([each for each in members if each.is_gm == is_gm])
        )

    @cached_property
    def resumption(self) -> Resumption | None:
        return resumption(self.campaign_id)

    def characters_of(self, member: Member) -> list[Character]:
        return self._playable(member.is_gm)[member.pk]
