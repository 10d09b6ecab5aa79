"""A fight's order as lines to draw, each with only what its viewer may know."""

from dataclasses import dataclass
from typing import NamedTuple

from rolls.play import in_view
from rolls.play.rounds import Fighter, RoundState
from rolls.rules.order import Action


class Looks(NamedTuple):
    """What a viewer may know of a character. Only the GM's has their numbers."""

    name: str
    shape: str
    is_down: bool
    health: int = 0
    health_now: int = 0


class Line(NamedTuple):
    """All that one line is drawn from."""

    character: Looks
    status: str
    # For the GM, who can tap it: the campaign's id and the character's.
    ids: tuple[str, str] | None
    unseen: bool
    initiative: int | None = None
    is_marked: bool = False
    cause: str = ""
    label: str = ""


@dataclass(frozen=True)
class Stretch:
    lines: list[Line]
    left_out: int = 0


def whole_order(state: RoundState) -> Stretch:
    """List the actions, and after them the fighters who have none."""
    return Stretch([_line(*each) for each in _slots(state)])


def order_in_view(state: RoundState) -> Stretch:
    """Cut a long order down to the part at the marker."""
    slots, rows = _slots(state), state.rows
    first = next((index for index, row in enumerate(rows) if row.action.status == "waiting"), 0)
    start = max(min(first - 1, len(rows) - in_view.ORDER), 0)
    shown = slots[start : start + in_view.ORDER]
    return Stretch([_line(*each) for each in shown], len(slots) - len(shown))


def _slots(state: RoundState) -> list[tuple[Fighter, Action | None]]:
    return [
        *((row.fighter, row.action) for row in state.rows),
        *((each, None) for each in state.out_of_order),
    ]


def _line(fighter: Fighter, action: Action | None) -> Line:
    character, is_gm, unseen = fighter.character, fighter.viewer.is_gm, fighter.place.unseen
    numbers = (character.health, character.health_now) if is_gm else ()
    looks = Looks(character.name, character.shape, character.is_down, *numbers)
    ids = (character.campaign_id, character.pk) if is_gm else None
    if action is None:
        return Line(looks, "waiting" if fighter.must_declare else "skipped", ids, unseen)
    is_marked, label = fighter.is_marked(action), fighter.label(action)
    return Line(looks, action.status, ids, unseen, action.initiative, is_marked, action.cause, label)
