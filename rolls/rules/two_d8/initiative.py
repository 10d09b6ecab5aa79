from collections.abc import Sequence

from ..dice import Dice, keep, kept_faces
from ..inputs import Initiative
from ..modifiers import read_modifier
from ..ruleset import InitiativeRules, Rule
from ..values import Outcome, Result, sum_of
from .conditions import round_edge
from .edge import pips
from .options import Options


class TwoD8Initiative(InitiativeRules):
    rule = Rule("initiative", "One d10 for each action; higher acts first.")
    cancelled_by = (Outcome.BODGE,)
    most_actions = 9

    def line_up(self, initiative: Initiative, earlier: Sequence[int]) -> list[int | None]:
        """Give each action its own earlier dice, however many dice the action now rolls."""
        had = len(earlier) // initiative.actions
        return [
            earlier[action * had + die] if die < had else None
            for action in range(initiative.actions)
            for die in range(_dice_per_action(initiative))
        ]

    def roll(self, initiative: Initiative, source: Dice) -> Result:
        options = Options(**initiative.options)
        edge = round_edge(initiative.conditions, options)
        each = _dice_per_action(initiative)
        faces = source.roll([10] * each * initiative.actions)
        dice = tuple(
            die
            for start in range(0, len(faces), each)
            for die in keep(10, faces[start : start + each], 1, skip=int(edge.net < 0))
        )
        modifiers = (
            *edge.modifiers(),
            *pips("Situational", options.situational, 1),
            *read_modifier(options.flat).extras("Flat modifier"),
        )
        totals = tuple(face + sum_of(modifiers) for face in kept_faces(dice))
        return Result(dice, modifiers, max(totals), totals=totals)


def _dice_per_action(initiative: Initiative) -> int:
    return 2 if round_edge(initiative.conditions, Options(**initiative.options)).net else 1
