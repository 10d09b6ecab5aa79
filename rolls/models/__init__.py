from .calls import Alternative, Call, Part
from .challenges import Approach, Challenge
from .fights import Place, Round, Strike
from .journal import Clipping, JournalPage, PageVersion, TypedPage
from .log import CARDLESS_KINDS, CLUE_KINDS, ROLL_KINDS, Audience, Entry, Kind, PlaySession, last_number
from .past import FormerGoal, FormerSession
from .pictures import Picture
from .prep import Cue, Scene
from .saved_rolls import SavedRoll
from .subtotals import Subtotal
from .wounds import Wound

__all__ = [
    "CARDLESS_KINDS",
    "CLUE_KINDS",
    "ROLL_KINDS",
    "Alternative",
    "Approach",
    "Audience",
    "Call",
    "Challenge",
    "Clipping",
    "Cue",
    "Entry",
    "FormerGoal",
    "FormerSession",
    "JournalPage",
    "Kind",
    "PageVersion",
    "Part",
    "Picture",
    "Place",
    "PlaySession",
    "Round",
    "SavedRoll",
    "Scene",
    "Strike",
    "Subtotal",
    "TypedPage",
    "Wound",
    "last_number",
]
