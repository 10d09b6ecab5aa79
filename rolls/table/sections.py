"""Divides the board into sections that can be rendered separately. A nudge's topic names a section."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from typing import Any

from campaigns.seats.roster import roster_version
from rolls.calls.board import call_panels
from rolls.fixes.panel import offers

from .board import Board
from .resuming import has_closed_tonight


class Rank(IntEnum):
    """Sorts the parts of a slot: the highest rank first, and within a rank the newest."""

    WELCOME, RECENT, SCENE, CHALLENGE, ROUND, OFFER, ROUND_THAT_ASKS, CALL, CALL_THAT_ASKS, TOOLS = range(10)


@dataclass(frozen=True)
class BoardPart:
    template: str
    rank: Rank = Rank.TOOLS
    # The part's name within its section, and when its call, challenge or offer was made.
    name: str = ""
    created: datetime | None = None
    context: dict[str, Any] = field(default_factory=dict)
    # The id of the page's element that holds the part.
    slot: str = "board"

    @property
    def order(self) -> str:
        return f"{self.rank:d} {self.created.isoformat(timespec='microseconds') if self.created else ''}"


def _tools(board: Board, _: str) -> Iterator[BoardPart]:
    yield BoardPart("rolls/table/_tools.html")


def _calls(board: Board, call_id: str) -> Iterator[BoardPart]:
    pending = board.pending.calls(call_id)
    for panel in call_panels(board.visit, pending, board.mine if pending else []):
        call, asks = panel.call, not board.visit.member.is_gm and panel.wants_me
        rank = Rank.CALL_THAT_ASKS if asks else Rank.CALL
        yield BoardPart(panel.template, rank, call.pk, call.created, {"panel": panel, "call": call})


def _offers(board: Board, _: str) -> Iterator[BoardPart]:
    found = offers(board.visit, board.mine)
    if found.volley:
        foes = dict.fromkeys(each.foe for each in reversed(found.volley))
        context = {"strikes": found.volley, "foes": list(foes)}
        yield BoardPart("rolls/fights/_volley.html", Rank.OFFER, "volley", context=context)
    if found.left_out:
        context = {"strikes": found.left_out}
        yield BoardPart("rolls/fights/_hits.html#left_out", Rank.OFFER, "hits", context=context)
    if found.heroes_left_out:
        waiting = {"offers": found.heroes_left_out}
        yield BoardPart("rolls/fixes/_late_heroes.html#left_out", Rank.OFFER, "heroes", context=waiting)
    for offer in found.each:
        created = datetime.fromisoformat(offer.card.at)
        # `topics.old_offers` finds a challenge's offers by this prefix.
        name = offer.challenge_id + offer.card.id
        yield BoardPart("rolls/fixes/_offer.html", Rank.OFFER, name, created, {"offer": offer})


def _round(board: Board, _: str) -> Iterator[BoardPart]:
    if panel := board.fight:
        # On a player's turn, the offers from their last attack stay above the round's buttons.
        rank = Rank.ROUND_THAT_ASKS if panel.asks and not panel.turn else Rank.ROUND
        yield BoardPart("rolls/fights/_panel.html", rank, context={"panel": panel, "round": panel.state})


def _challenges(board: Board, challenge_id: str) -> Iterator[BoardPart]:
    for panel in board.challenges(challenge_id):
        challenge = panel.challenge
        yield BoardPart(
            "rolls/challenges/_panel.html", Rank.CHALLENGE, challenge.pk, challenge.created, panel.context
        )


def _scene(board: Board, _: str) -> Iterator[BoardPart]:
    if board.visit.campaign.has_scenes:
        yield BoardPart("rolls/prep/_panel.html", Rank.SCENE, context={"panel": board.scene})


def _recent(board: Board, _: str) -> Iterator[BoardPart]:
    if recent := board.recent_calls:
        yield BoardPart("rolls/calls/_recent.html", Rank.RECENT, context={"recent": recent})


def _welcome(board: Board, _: str) -> Iterator[BoardPart]:
    yield BoardPart("rolls/table/_welcome.html", Rank.WELCOME)


def _last_time(board: Board, _: str) -> Iterator[BoardPart]:
    """Draw "Last time" below all that is pending, and for a GM just above the scene."""
    member = board.visit.member
    resumed = None if has_closed_tonight(member) else board.pending.resumption
    if resumed and not resumed.is_closed_by(member):
        slot = "board" if member.is_gm else "last-time"
        context = {"resumed": resumed}
        yield BoardPart("rolls/table/_last_time.html", Rank.SCENE, "", resumed.left_off, context, slot)


def _party(board: Board, _: str) -> Iterator[BoardPart]:
    yield BoardPart("rolls/party/_panel.html", slot="party")


def _status(board: Board, _: str) -> Iterator[BoardPart]:
    yield BoardPart("rolls/table/_dock.html#status", slot="status")


def _skills(board: Board, _: str) -> Iterator[BoardPart]:
    yield BoardPart("rolls/table/_dock.html#skills", slot="skills")


def _members(board: Board, _: str) -> Iterator[BoardPart]:
    context = {"version": roster_version(board.visit.campaign)}
    yield BoardPart("rolls/table/_away.html#members", context=context)


Section = Callable[[Board, str], Iterator[BoardPart]]


def _as_asks(name: str) -> Section:
    """Return a section of the table's board, with each part cut down to what it asks of the player.

    A part that asks nothing stays, empty, so that the page is nudged exactly when a table page is.
    """
    template = f"rolls/table/_away.html#{name}"
    return lambda board, which: (replace(part, template=template) for part in _PLAY[name](board, which))


_PLAY: dict[str, Section] = {"call": _calls, "offer": _offers, "round": _round, "challenge": _challenges}
_FOR_GM: dict[str, Section] = {"tools": _tools, "party": _party}
_BESIDE_PLAY: dict[str, Section] = {"scene": _scene, "recent": _recent, "welcome": _welcome}
_FOR_PLAYER: dict[str, Section] = {"tools": _tools, "status": _status, "skills": _skills}
_ASKS: dict[str, Section] = {name: _as_asks(name) for name in ("call", "round", "challenge")}


def sections_of(board: Board) -> dict[str, Section]:
    """Return the sections that the viewer's board has, by name."""
    member = board.visit.member
    if board.options.away == "members":
        return {"members": _members} if member.is_gm else {}
    if board.options.away:
        return {} if member.is_gm or member.campaign.archived else _ASKS
    if member.campaign.archived:
        return _FOR_GM if member.is_gm else _FOR_PLAYER
    return _PLAY | (_FOR_GM | _BESIDE_PLAY if member.is_gm else _FOR_PLAYER) | {"last": _last_time}
