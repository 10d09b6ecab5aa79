from .calls import Alternative, Call, Part
from .challenges import Approach, Challenge
from .log import CARDLESS_KINDS, ROLL_KINDS, Audience, Entry, Kind, PlaySession
from .rounds import Round
from .subtotals import Subtotal

__all__ = [
    "CARDLESS_KINDS",
    "ROLL_KINDS",
    "Alternative",
    "Approach",
    "Audience",
    "Call",
    "Challenge",
    "Entry",
    "Kind",
    "Part",
    "PlaySession",
    "Round",
    "Subtotal",
]
