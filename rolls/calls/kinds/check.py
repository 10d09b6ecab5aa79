"""The plain called check."""

from rolls.models import Part

from ..choice import ChoiceFields
from ..panel import CallPanel
from ..state import CallState
from . import CallKind, Family


class Check(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER, Part.Role.EXCUSED)
    answers_stand_alone = True


class CheckPanel(CallPanel):
    @property
    def label(self) -> str:
        return ""


KIND = CallKind(
    "Check",
    family=Family.CHECK,
    choice="Each alone",
    has_audience=True,
    extras=("alternatives",),
    state=Check,
    fields=ChoiceFields,
    panel=CheckPanel,
)
