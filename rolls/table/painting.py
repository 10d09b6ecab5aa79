"""Draws the parts of boards: all of them for a page, and after a move those that it may have changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import still_seated
from rolls.log.live import topics
from rolls.log.live.canvas import Canvas, Drawing, Orders
from rolls.play.visit import Visit

from .board import Board
from .pending import Pending
from .pieces import PIECES
from .sections import Part, sections_of

_WRAPPER = '<div id="{}" class="part" data-slot="{}" data-order="{}">{}</div>'


def slots(board: Board) -> dict[str, SafeString]:
    """Draw a whole board, by the id of the element that holds each run of parts."""
    parts = [(name, part) for name, section in sections_of(board).items() for part in section(board, "")]
    drawn = defaultdict(list)
    for name, part in sorted(parts, key=lambda each: each[1].order, reverse=True):
        drawn[part.slot].append(_wrapped(board, name, part))
    return {slot: mark_safe("".join(run)) for slot, run in drawn.items()}


def paint(campaign_id: str, orders: Orders) -> Iterator[tuple[Canvas, list[Drawing]]]:
    """Draw the stale topics of each canvas. Players come first, since the GM's board takes longest."""
    members = still_seated(campaign_id, {canvas.member_id: canvas.user_id for canvas, _ in orders})
    pending = Pending(campaign_id, list(members.values()))
    present = [
        (members[canvas.member_id], canvas, stale) for canvas, stale in orders if canvas.member_id in members
    ]
    for member, canvas, stale in sorted(present, key=lambda each: each[0].is_gm):
        yield canvas, draw(Board(Visit(member, pending), canvas.wishes, pending), canvas, stale)


def draw(board: Board, canvas: Canvas, stale: Collection[str]) -> list[Drawing]:
    sections = sections_of(board)
    if topics.SHEET in stale or topics.BOARD in stale:
        # This takes away the parts of sections that the board no longer has.
        everything = dict.fromkeys([*sections, *(name.split("-")[1] for name in canvas.shown)])
        return [_section(board, name) for name in everything if name != "skills" or topics.SHEET in stale]
    wanted = (_narrowed(board, canvas, *topic.split(":")) for topic in sorted(stale))
    return [
        _piece(board, canvas, name, *which) if name in PIECES else _section(board, name, *which)
        for name, *which in dict.fromkeys(filter(None, wanted))
    ]


def _narrowed(board: Board, canvas: Canvas, name: str, *which: str) -> tuple[str, ...]:
    """Say what a topic comes to on this page: a section or piece and which of it, or nothing."""
    member = board.visit.member
    if name == "offer" and which:
        # A GM is offered only their own rolls, and a player those that the GM made for them too.
        roller_id, *challenge_id = which
        may_gain = roller_id == member.pk if member.is_gm else bool(roller_id)
        return (name,) if may_gain or canvas.has(_id(name, *challenge_id)) else ()
    if name in (topics.CALLS, topics.CHALLENGES) and not which and not canvas.has(_id(name)):
        return ()
    return name, *which


def _section(board: Board, name: str, which: str = "") -> Drawing:
    section = sections_of(board).get(name)
    parts = section(board, which) if section else ()
    return Drawing(_id(name, which), {_id(name, part.name): _wrapped(board, name, part) for part in parts})


def _piece(board: Board, canvas: Canvas, name: str, part: str, *which: str) -> Drawing:
    """Draw a piece of a part that is on show, or else that part."""
    section, find = PIECES[name]
    if canvas.has(_id(section, part)) and (piece := find(board, part, *which)):
        return Drawing("", {name: _render(board, *piece)}, within=_id(section, part))
    return _section(board, section, part)


def _id(section: str, name: str = "") -> str:
    return f"part-{section}-{name}"


def _wrapped(board: Board, section: str, part: Part) -> str:
    html = _render(board, part.template, part.context)
    return format_html(_WRAPPER, _id(section, part.name), part.slot, part.order, html)


def _render(board: Board, template: str, context: dict[str, Any]) -> str:
    shared = {
        "board": board,
        "visit": board.visit,
        "member": board.visit.member,
        "request": board.wishes.origin,
    }
    return render_to_string(template, shared | context)
