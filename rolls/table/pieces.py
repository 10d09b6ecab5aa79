"""The pieces of board parts that most moves change, and which are therefore sent alone.

The page finds what a piece replaces by the ids in its HTML.
"""

from collections.abc import Callable
from typing import Any

from rolls.calls.board import call_panels

from .board import Board

# A template and its context.
Piece = tuple[str, dict[str, Any]]


def _answer(board: Board, call_id: str, character_id: str) -> Piece | None:
    """Find one character's row of the GM's call panel.

    An answer then costs the same however many characters were asked.
    """
    pending = board.pending.calls(call_id) if board.visit.member.is_gm else []
    mine = [each for state in pending for each in state.rollers if each.pk == character_id]
    for panel in call_panels(board.visit, pending, mine):
        for prompt in panel.prompts:
            return "rolls/calls/_panel.html#answer", {"panel": panel, "call": panel.call, "prompt": prompt}
    return None


def _progress(board: Board, challenge_id: str) -> Piece | None:
    for panel in board.challenges(challenge_id):
        return "rolls/challenges/_panel.html#progress", panel.context
    return None


# By topic: the section whose part holds the piece, and the function that finds the piece.
PIECES: dict[str, tuple[str, Callable[..., Piece | None]]] = {
    "answer": ("call", _answer),
    "progress": ("challenge", _progress),
}
