"""What one kind of call adds to the GM's form."""

from typing import TYPE_CHECKING, Any, ClassVar

from django.forms import Field

from rolls.models import Part
from rolls.play.forms.rulesets import Occasion
from rolls.play.setups import CallSetup

if TYPE_CHECKING:
    from .forms import CallForm
    from .kinds import CallKind


class OwnFields:
    """This base class adds nothing. The form shows and reads a kind's fields only while it is picked."""

    # The field that picks the characters for each role.
    pickers: ClassVar[dict[str, str]] = {Part.Role.ACTOR: "who"}
    # The summary of a fold that holds the fields among the rare options. With none, they are on show.
    fold: ClassVar[str] = ""

    def __init__(self, form: "CallForm", kind: "CallKind") -> None:
        self.form, self.kind, self.visit = form, kind, form.visit

    def fields(self) -> dict[str, Field]:
        """Make the fields. Kinds that use the same name share that field."""
        return {}

    def own_values(self) -> dict[str, Any]:
        """Return the setup's values that come from the fields."""
        return {}

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        """Return the initial values of the fields. This reverses `own_values`."""
        return {}

    def clean(self) -> None:
        """Add the errors that concern several of the fields to the form."""

    def occasion(self) -> Occasion:
        conditions = self.visit.ruleset.conditions
        return Occasion(by_gm=True, conditions=conditions, judged_by=self.kind.state.judged_by)

    @property
    def usual_subject(self) -> str | None:
        """The id of the skill that this kind starts with, if the GM has picked none."""
        return None
