"""A fight's order as lines to draw, each with only what its viewer may know."""

from dataclasses import dataclass

from campaigns.models import Character
from rolls.play import in_view
from rolls.play.conditions import ConditionTag, tags_of
from rolls.play.rounds import Fighter, RoundState
from rolls.rules.order import Action


@dataclass(frozen=True, slots=True)
class OrderLine:
    name: str
    # The character's health in words, which is all that a player may know of an NPC's.
    shape: str
    # For a GM: the character, whose health is shown in numbers and whose line can be tapped.
    character: Character | None
    unseen: bool
    conditions: list[ConditionTag]
    status: str
    initiative: str = "–"
    is_marked: bool = False
    cause: str = ""
    label: str = ""


@dataclass(frozen=True)
class OrderExcerpt:
    """Consecutive lines of the order, and how many others are left out."""

    lines: list[OrderLine]
    left_out: int = 0


def whole_order(state: RoundState) -> OrderExcerpt:
    """List the actions, and after them the fighters who have none."""
    return OrderExcerpt([_line(*each) for each in _slots(state)])


def order_in_view(state: RoundState) -> OrderExcerpt:
    """Cut a long order down to the part at the marker."""
    slots, rows = _slots(state), state.rows
    first = next((index for index, row in enumerate(rows) if row.action.status == "waiting"), 0)
    start = max(min(first - 1, len(rows) - in_view.ORDER), 0)
    shown = slots[start : start + in_view.ORDER]
    return OrderExcerpt([_line(*each) for each in shown], len(slots) - len(shown))


def _slots(state: RoundState) -> list[tuple[Fighter, Action | None]]:
    return [
        *((row.fighter, row.action) for row in state.rows),
        *((each, None) for each in state.out_of_order),
    ]


def _line(fighter: Fighter, action: Action | None) -> OrderLine:
    character = fighter.character
    tappable, conditions = character if fighter.viewer.is_gm else None, tags_of(character, fighter.viewer)
    who = (character.name, character.shape, tappable, fighter.place.unseen, conditions)
    if action is None:
        return OrderLine(
            *who, "waiting" if fighter.must_declare else "skipped", cause="away" if character.is_away else ""
        )
    is_marked, label = fighter.is_marked(action), fighter.label(action)
    return OrderLine(*who, action.status, str(action.initiative), is_marked, action.cause, label)
