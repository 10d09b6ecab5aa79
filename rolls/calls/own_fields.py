"""What one kind of call adds to the GM's form."""

from typing import TYPE_CHECKING, Any, ClassVar

from django.forms import Field

from rolls.models import Part
from rolls.play.conditions import held
from rolls.play.forms.rulesets import Occasion
from rolls.play.setups import CallSetup
from rolls.rules.conditions import CHECK_SORTS, modifiers_on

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
        known = self.visit.ruleset.conditions
        in_play = [] if self.form.is_preparing else [one for each in self.form.cast for one in held(each)]
        return Occasion(
            by_gm=True,
            conditions=known,
            condition_modifiers=modifiers_on(in_play, known, *CHECK_SORTS),
            judged_by=self.kind.state.judged_by,
        )

    @property
    def usual_subject(self) -> str | None:
        """The id of the skill that this kind starts with, if the GM has picked none."""
        return None
