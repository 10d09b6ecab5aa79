"""The plain called check."""

from rolls.models import Part

from ..choice import ChoiceForm
from ..panel import CallPanel
from ..state import CallState
from . import CallKind


class Check(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER)
    answers_stand_alone = True


class CheckPanel(CallPanel):
    @property
    def label(self) -> str:
        return ""


KIND = CallKind(
    "Call a check",
    tab="Check",
    has_audience=True,
    extras=("alternatives",),
    state=Check,
    form=ChoiceForm,
    panel=CheckPanel,
)
