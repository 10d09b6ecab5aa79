"""A race: the first to succeed ends it for everyone."""

from dataclasses import replace

from rolls.calls.kinds import CallKind
from rolls.calls.own_fields import OwnFields
from rolls.calls.state import CallState
from rolls.play.forms import fields
from rolls.rules.values import SUCCESSES, Modifier


class Race(CallState):
    @property
    def is_over(self):
        return super().is_over or any(entry.outcome in SUCCESSES for entry in self.answers)

    def terms_for(self, visit, character, subject):
        return replace(super().terms_for(visit, character, subject), extras=(Modifier("Haste", -1),))


class RaceFields(OwnFields):
    def fields(self):
        return {"prize": fields.reason("The prize")}

    def own_values(self):
        return {"reason": f"For {self.form.value('prize')}"}

    def own_initial(self, setup):
        return {"prize": setup.reason.removeprefix("For ")}


KIND = CallKind("Start a race", needs_target=True, state=Race, fields=RaceFields)
