"""The plain called check."""

from rolls.models import Part

from ..forms import CallForm
from ..panel import CallPanel
from ..state import CallState
from . import CallKind


class Check(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER)
    answers_stand_alone = True


class CheckCallForm(CallForm):
    def add_own_fields(self) -> None:
        self.add_audience()


class CheckPanel(CallPanel):
    @property
    def label(self) -> str:
        return ""


KIND = CallKind("Call a check", state=Check, form=CheckCallForm, panel=CheckPanel)
