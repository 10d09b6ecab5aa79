"""Combined strength: one roll for a whole group, which may count toward a challenge."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.access import controlled_character
from campaigns.models import Attribute, Character
from campaigns.support.http import done
from rolls.challenges.loading import STRENGTH
from rolls.challenges.state import challenge_state
from rolls.log.entries import append
from rolls.log.record import Record
from rolls.models import Audience, Challenge, Kind, Part
from rolls.play.forms import fields
from rolls.play.forms.rulesets import Occasion
from rolls.play.responses import at_table, tap
from rolls.play.taps import Tap, once, put_record, redraw_boards
from rolls.play.visit import Visit
from rolls.rules.challenges import Move
from rolls.rules.checks import Plan
from rolls.rules.inputs import CombinedStrength
from rolls.rules.ruleset import Difficulty, Ruleset, provided
from rolls.rules.values import IllegalMove, Modifier
from rolls.wording import listed, signed, whole_percent

from ..forms import CallForm
from ..loading import call_state_as, known_call
from ..panel import CallPanel
from ..preview import Mark, Preview
from ..settling import settle
from ..state import NO_HELP, CallState
from . import CallKind

# What a prepared call counts toward, since that challenge has no id yet.
NEWEST = "newest"


class Strength(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER)
    rolls_in_bulk = False

    @classmethod
    def difficulties(cls, ruleset: Ruleset) -> Sequence[Difficulty]:
        return provided(ruleset.strength).difficulties

    @property
    def waiting(self) -> list[Character]:
        return [] if self.answers else [*self.actors, *self.helpers]

    @property
    def refusal(self) -> str:
        """Why its challenge allows no such roll just now."""
        fed = self.call.challenge_id
        return challenge_state(fed).refusal(Move("try", skill=STRENGTH)) if fed else ""

    def help_refusal(self, visit: Visit, character: Character) -> str:
        fed = self.call.challenge
        is_too_late = fed is not None and fed.state != Challenge.State.PENDING
        return NO_HELP if is_too_late else super().help_refusal(visit, character)

    def group(self, visit: Visit, helpers: Sequence[Character]) -> CombinedStrength:
        strengths = (
            Modifier(name, _strength_of(visit, each))
            for each in (*self.actors, *helpers)
            for name in self.names_of(each)
        )
        return CombinedStrength(tuple(strengths), self.call.target, self.call.options)

    def plan(self, visit: Visit, helpers: Sequence[Character]) -> Plan:
        return provided(visit.ruleset.strength).plan(self.group(visit, helpers))


def _strength_of(visit: Visit, character: Character) -> int:
    return visit.score(character, Attribute.Role.STRENGTH)


class StrengthForm(CallForm):
    everyday = ("difficulty", "target", "who", "challenge", "hidden_target")
    carried = ("who", "reason", "audience", "hidden_target")
    needs_target = True
    is_check = False

    def occasion(self) -> Occasion:
        return Occasion(Kind.STRENGTH, by_gm=True)

    def add_own_fields(self) -> None:
        running = self.visit.campaign.challenges.filter(state=Challenge.State.PENDING)
        pending = [] if self.is_preparing else list(running)
        self.challenges = {each.pk: each for each in pending}
        over = "That challenge is over."
        if self.data.get("challenge") == NEWEST:
            self.challenges = {NEWEST: pending[0]} if pending else {}
            over = "No challenge is running. Start one first."
        choices = [(pk, each.name) for pk, each in self.challenges.items()]
        if self.is_preparing:
            choices = [(NEWEST, "The newest challenge that is then running")]
        if choices or self.data.get("challenge"):
            self.fields["challenge"] = fields.one_of(
                "Counts toward", [("", "Nothing"), *choices], error_messages={"invalid_choice": over}
            )

    def clean(self) -> None:
        super().clean()
        fed = self.challenges.get(self.value("challenge"))
        shows_levels = fed and fed.mode == Challenge.Mode.LEVELS and not fed.hidden_target
        if shows_levels and self.value("hidden_target"):
            reason = "That challenge’s progress would give it away. Hide its targets first."
            self.add_error("hidden_target", reason)

    def own_values(self) -> dict[str, Any]:
        fed = self.challenges.get(self.value("challenge"))
        if fed is None:
            return {}
        hidden = fed.hidden_target or bool(self.value("hidden_target"))
        return {"challenge": fed, "reason": self.value("reason") or fed.name, "hidden_target": hidden}


class StrengthPreview(Preview):
    """It gives the group's chance at every difficulty, and at a target that is typed."""

    follows_picks = True

    @property
    def needed_fields(self) -> str:
        return ""

    @property
    def idle_fields(self) -> list[str]:
        return [*super().idle_fields, "difficulty", "challenge"]

    @property
    def problem(self) -> str:
        return self.first_error("target", "flat")

    def marks(self) -> Iterator[Mark]:
        for each in self.judged("who"):
            yield Mark("who", each.pk, f"Strength {signed(_strength_of(self.visit, each))}")
        for difficulty in self.form.difficulties if self.picked("who") else ():
            yield Mark("difficulty", difficulty.target, self._chance_at(difficulty.target))

    def summary(self) -> str:
        typed = self.form.value("target")
        return (
            f"The group’s chance: {self._chance_at(typed)}"
            if typed is not None and self.picked("who")
            else ""
        )

    def in_brief(self) -> list[tuple[str, str]]:
        return [("The group", self._chance_at(self.form.target or 0))] if self.picked("who") else []

    def _chance_at(self, target: int) -> str:
        state = self.form.draft({Part.Role.ACTOR: self.form.with_counts(self.picked("who"))})
        assert isinstance(state, Strength)
        state.call.target = target
        return whole_percent(state.plan(self.visit, ()).chance() or 0)


class StrengthPanel(CallPanel):
    state: Strength

    @cached_property
    def my_rollers(self) -> list[Character]:
        return []

    @property
    def roller(self) -> Character | None:
        """The viewer's character in the group. Of a player's several, it is the one that they are playing."""
        waiting = set(self.state.waiting)
        return next((each for each in self.mine if each in waiting), None)

    @property
    def wants_me(self) -> bool:
        return self.roller is not None

    @property
    def chance(self) -> Fraction | None:
        # An NPC's Strength is no more a player's to know than a hidden target is.
        is_known = self.versus and self.known(self.state.waiting) == self.state.waiting
        return self.state.plan(self.visit, self.state.helpers).chance() if is_known else None

    def ability(self, helper: Character) -> int:
        return _strength_of(self.visit, helper)

    def bonus_with(self, helpers: Sequence[Character]) -> object:
        return self.state.plan(self.visit, helpers).bonus


@once
def roll_strength(tap: Tap, *, call_id: str, character: Character) -> None:
    state = call_state_as(Strength, call_id)
    state.require_waiting(character)
    if refusal := state.refusal:
        raise IllegalMove(refusal)
    call, group = state.call, state.group(tap.visit, state.helpers)
    dice = tap.dice(Audience.EVERYONE, title="Combined strength")
    result = state.plan(tap.visit, state.helpers).roll(dice)
    # The GM rolls for the whole group, so it is nobody's own roll.
    roller = None if tap.visit.member.is_gm else character
    entry = tap.entry(
        roller,
        Audience.EVERYONE,
        kind=Kind.STRENGTH,
        who=_names(group, roller),
        what="Combined strength",
        text=call.reason,
        hidden_target=call.hidden_target and call.target is not None,
        call=call,
        challenge_id=call.challenge_id,
    )
    record = Record.of(result, strength=group, remarks=() if roller else ("Rolled by the GM",))
    append(put_record(entry, record, dice))
    settle(tap.visit, entry)
    redraw_boards(entry)


def _names(group: CombinedStrength, roller: Character | None) -> str:
    """Name the group on its card: first whoever rolled, and then the strongest."""
    first = roller.name if roller else ""
    ranked = sorted(group.strengths, key=lambda each: (each.label != first, -each.value))
    return listed([each.label for each in ranked], 3)


@at_table("POST")
def roll_view(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id).call, controlled_character(visit.member, character_id)
    roll_strength(tap(request, visit), call_id=call.pk, character=character)
    return done()


KIND = CallKind(
    "Combined strength",
    "The group adds up its Strength for one roll.",
    tab="Strength",
    state=Strength,
    preview=StrengthPreview,
    form=StrengthForm,
    panel=StrengthPanel,
    needs=lambda ruleset: ruleset.strength,
    urls=[path("heave/<character_id>/", roll_view, name="roll_strength")],
)
