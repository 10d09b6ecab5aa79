"""Renders boards: every part for a new page, and after a move the parts that may have changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import still_seated
from rolls.log.live import topics
from rolls.log.live.open_board import OpenBoard, RenderedSection, StaleBoards
from rolls.play.visit import Visit

from .board import Board
from .pending import Pending
from .pieces import PIECES
from .sections import BoardPart, sections_of

_WRAPPER = '<div id="{}" class="part" data-slot="{}" data-order="{}">{}</div>'


def slots(board: Board) -> dict[str, SafeString]:
    """Render a whole board. Return the HTML of each slot, by the id of the slot's element.

    "Last time" comes only down the stream, so that it costs the page nothing and is fetched only once.
    """
    sections = {name: each for name, each in sections_of(board).items() if name != topics.LAST_TIME}
    parts = [(name, part) for name, section in sections.items() for part in section(board, "")]
    drawn = defaultdict(list)
    for name, part in sorted(parts, key=lambda each: each[1].order, reverse=True):
        drawn[part.slot].append(_wrapped(board, name, part))
    return {slot: mark_safe("".join(run)) for slot, run in drawn.items()}


def render_boards(
    campaign_id: str, stale_boards: StaleBoards
) -> Iterator[tuple[OpenBoard, list[RenderedSection]]]:
    """Draw the stale topics of each open board. Players come first, since the GM's board takes longest."""
    members = still_seated(campaign_id, {each.member_id: each.user_id for each, _ in stale_boards})
    pending = Pending(campaign_id, list(members.values()))
    seated = [(each, stale) for each, stale in stale_boards if each.member_id in members]
    for open_board, stale in sorted(seated, key=lambda pair: members[pair[0].member_id].is_gm):
        board = Board(Visit(members[open_board.member_id], pending), open_board.options, pending)
        yield open_board, _stale_sections(board, open_board, stale)


def _stale_sections(board: Board, open_board: OpenBoard, stale: Collection[str]) -> list[RenderedSection]:
    sections = sections_of(board)
    if topics.SHEET in stale or topics.BOARD in stale:
        # Sections that the page shows but the board no longer has are sent empty, which removes them.
        everything = dict.fromkeys([*sections, *(name.split("-")[1] for name in open_board.shown)])
        spared = () if topics.SHEET in stale else {topics.SKILLS, topics.LAST_TIME}.difference(stale)
        return [_section(board, name) for name in everything if name not in spared]
    wanted = (_narrowed(board, open_board, *topic.split(":")) for topic in sorted(stale))
    return [
        _piece(board, open_board, name, *which) if name in PIECES else _section(board, name, *which)
        for name, *which in dict.fromkeys(filter(None, wanted))
    ]


def _narrowed(board: Board, open_board: OpenBoard, name: str, *which: str) -> tuple[str, ...]:
    """Return the name and ids that a topic stands for on this page, or nothing if the page is unaffected."""
    member = board.visit.member
    if name == "offer" and which:
        # A GM gets offers only on their own rolls. A player also gets them on rolls that the GM made.
        roller_id, *challenge_id = which
        may_gain = roller_id == member.pk if member.is_gm else bool(roller_id)
        return (name,) if may_gain or open_board.has(_id(name, *challenge_id)) else ()
    if name in (topics.CALLS, topics.CHALLENGES) and not which and not open_board.has(_id(name)):
        return ()
    return name, *which


def _section(board: Board, name: str, which: str = "") -> RenderedSection:
    section = sections_of(board).get(name)
    parts = section(board, which) if section else ()
    return RenderedSection(
        _id(name, which), {_id(name, part.name): _wrapped(board, name, part) for part in parts}
    )


def _piece(board: Board, open_board: OpenBoard, name: str, part: str, *which: str) -> RenderedSection:
    """Render one piece of a part, or the whole part if the page lacks it or the piece can't be found."""
    section, find = PIECES[name]
    shows_part = not board.options.away and open_board.has(_id(section, part))
    if shows_part and (piece := find(board, part, *which)):
        return RenderedSection("", {name: _render(board, *piece)}, within=_id(section, part))
    return _section(board, section, part)


def _id(section: str, name: str = "") -> str:
    return f"part-{section}-{name}"


def _wrapped(board: Board, section: str, part: BoardPart) -> str:
    html = _render(board, part.template, part.context)
    return format_html(_WRAPPER, _id(section, part.name), part.slot, part.order, html)


def _render(board: Board, template: str, context: dict[str, Any]) -> str:
    shared = {
        "board": board,
        "visit": board.visit,
        "member": board.visit.member,
        "request": board.options.origin,
    }
    return render_to_string(template, shared | context)
