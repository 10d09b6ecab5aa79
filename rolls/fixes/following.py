"""After a fix to a roll, settles the roll's call, challenge or fight again and redraws the boards."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.models import Campaign
from campaigns.seats.services import seated as seated_members
from rolls.calls.board import public_calls
from rolls.calls.settling import settle
from rolls.challenges.panel import Tracks
from rolls.challenges.state import challenge_state
from rolls.fights.lines import whole_order
from rolls.fights.settling import settle_fight
from rolls.log.live import nudge, topics
from rolls.log.visibility import Viewer
from rolls.models import Audience, Entry
from rolls.play.fight import open_fight
from rolls.play.rounds import round_for
from rolls.play.taps import redraw_boards
from rolls.play.visit import Visit


@contextmanager
def following_fix(visit: Visit, roll: Entry, *, seated: bool = True) -> Iterator[None]:
    """Wrap the saving of a fix to the roll. Unless `seated`, a player who rolled blind is not told of it."""
    campaign = visit.campaign
    feeds_something = roll.call_id or roll.challenge_id or roll.round_id
    counts_unseen = feeds_something and roll.hidden_from == Audience.EVERYONE
    before = _public_board(campaign, roll.challenge_id) if counts_unseen else None
    yield
    settle(visit, roll, prompt_changed=roll.voided)
    settle_fight(visit, roll)
    if not counts_unseen:
        _redraw_for_those_who_know(roll, seated=seated)
    elif before != _public_board(campaign, roll.challenge_id):
        nudge(campaign.pk, topics.BOARD)
    else:
        # Tell only the members, who are sent just what differs.
        # The table screen would show that something happened.
        nudge(campaign.pk, topics.BOARD, list(seated_members(campaign).values_list("pk", flat=True)))


def _redraw_for_those_who_know(roll: Entry, *, seated: bool) -> None:
    if seated or roll.hidden_from:
        redraw_boards(roll)
    else:
        nudge(roll.campaign_id, topics.BOARD, [])


def _public_board(campaign: Campaign, challenge_id: str | None) -> list[object]:
    """Read what a roll can change on the table screen: calls, the round's order and this challenge."""
    viewer = Viewer.public(campaign)
    shown: list[object] = [(panel.call.pk, panel.awaited) for panel in public_calls(campaign)]
    if fight := round_for(viewer, open_fight(campaign.pk, viewer.ruleset)):
        shown.append(whole_order(fight))
    if challenge_id:
        tracks = Tracks(viewer, challenge_state(challenge_id), campaign.house_rules)
        shown.append((tracks.progress, tracks.failures, tracks.awaited, tracks.acted, tracks.aid))
    return shown
