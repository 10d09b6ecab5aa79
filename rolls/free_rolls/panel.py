"""The rolls that the form offers at one tap."""

from collections.abc import Collection
from itertools import islice

from rolls.log.visibility import Viewer, visible
from rolls.models import Kind
from rolls.rules.notation import read
from rolls.rules.values import IllegalMove

MOST_RECENT = 4
# How many of the latest free rolls are read, so that a long log costs no more than a short one.
_LOOK_BACK = 300


def recent_formulas(viewer: Viewer, but: Collection[str]) -> list[str]:
    """List the viewer's own last formulas, newest first. Their labels may be secret, and are left out."""
    # Naming the outcome lets the database use `entry_by_kind`.
    rolls = visible(viewer).filter(kind=Kind.FREE, outcome="").order_by("-number")
    newest = rolls.values_list("author", "what")[:_LOOK_BACK]
    own = dict.fromkeys(what for author, what in newest if author == viewer.member_id and what not in but)
    return list(islice(filter(_can_be_rolled, own), MOST_RECENT))


def _can_be_rolled(formula: str) -> bool:
    """Tell whether the formula is still accepted. An older log can hold refused ones, such as -d20."""
    try:
        read(formula)
    except IllegalMove:
        return False
    return True
