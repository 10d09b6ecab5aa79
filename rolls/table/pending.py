"""What is pending at a table, read at most once however many boards are drawn from it."""

from functools import cache

from rolls.calls.loading import pending_calls
from rolls.challenges.state import unfinished_challenges


class Pending:
    """It holds the GM's secrets. Panels take from it what their viewer may know."""

    def __init__(self, campaign_id: str) -> None:
        # Given an id, these read that one alone.
        self.calls = cache(lambda call_id: pending_calls(campaign_id, call_id))
        self.challenges = cache(lambda challenge_id: unfinished_challenges(campaign_id, challenge_id))
