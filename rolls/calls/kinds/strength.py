"""Combined strength: one roll for a whole group, which may count toward a challenge."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.forms import Field
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.access import controlled_character
from campaigns.models import Attribute, Character
from campaigns.models.absences import has_left_since
from campaigns.support.http import done
from rolls.challenges.loading import STRENGTH
from rolls.challenges.state import challenge_state
from rolls.log.entries import append
from rolls.log.record import Record
from rolls.models import Audience, Call, Challenge, Kind, Part
from rolls.play.forms import fields
from rolls.play.forms.rulesets import Occasion
from rolls.play.responses import at_table, tap
from rolls.play.scene import Preparing
from rolls.play.setups import NEWEST_CHALLENGE, CallSetup, Problem
from rolls.play.taps import Tap, once, put_record, redraw_boards
from rolls.play.visit import Visit
from rolls.rules.challenges import Move
from rolls.rules.checks import Plan
from rolls.rules.inputs import CombinedStrength
from rolls.rules.ruleset import Difficulty, Ruleset, provided
from rolls.rules.values import IllegalMove, Modifier
from rolls.wording import listed, signed, whole_percent

from ..draft import CallDraft
from ..loading import call_state_as, known_call
from ..own_fields import OwnFields
from ..panel import CallPanel
from ..preview import Mark, Preview
from ..settling import settle
from ..state import NO_HELP, CallState, Cast
from . import CallKind

_OVER = "That challenge is over."


class Strength(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER)
    rolls_in_bulk = False

    @classmethod
    def difficulties(cls, ruleset: Ruleset) -> Sequence[Difficulty]:
        return provided(ruleset.strength).difficulties

    @property
    def may_roll(self) -> list[Character]:
        return [] if self.answers else [*self.actors, *self.helpers]

    def does_without(self, character: Character) -> bool:
        # One who was already away when the call was made has been picked by name.
        is_missing = character.has_fallen or has_left_since(character.absences, self.call.created)
        return is_missing and super().does_without(character)

    @property
    def picked(self) -> Cast:
        actors = self.with_counts(Part.Role.ACTOR)
        return {Part.Role.ACTOR: [each for each in actors if not each.is_away] or actors}

    @property
    def refusal(self) -> str:
        """Why the call's challenge allows no roll of combined strength just now, if so."""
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
            if each not in self.absent
            for name in self.names_of(each)
        )
        return CombinedStrength(tuple(strengths), self.call.target, self.call.options)

    def plan(self, visit: Visit, helpers: Sequence[Character]) -> Plan:
        return provided(visit.ruleset.strength).plan(self.group(visit, helpers))


def _strength_of(visit: Visit, character: Character) -> int:
    return visit.score(character, Attribute.Role.STRENGTH)


def _running_challenges(visit: Visit) -> QuerySet[Challenge]:
    return visit.campaign.challenges.filter(state=Challenge.State.PENDING)


class StrengthDraft(CallDraft):
    @cached_property
    def challenge(self) -> Challenge | None:
        """The challenge that the roll counts toward. While a call is only prepared, there is none yet."""
        wanted = self.setup.challenge
        if wanted is None or isinstance(self.visit, Preparing):
            return None
        running = _running_challenges(self.visit)
        return (running if wanted == NEWEST_CHALLENGE else running.filter(pk=wanted)).first()

    def call(self) -> Call:
        call = super().call()
        if fed := self.challenge:
            call.challenge, call.reason = fed, call.reason or fed.name
            call.hidden_target |= fed.hidden_target
        return call

    def problems_with_terms(self) -> Iterator[Problem]:
        yield from super().problems_with_terms()
        setup, fed = self.setup, self.challenge
        if setup.challenge and not fed and not isinstance(self.visit, Preparing):
            is_newest = setup.challenge == NEWEST_CHALLENGE
            yield Problem("challenge", "No challenge is running. Start one first." if is_newest else _OVER)
        if fed and fed.mode == Challenge.Mode.LEVELS and setup.hidden_target and not fed.hidden_target:
            yield Problem(
                "hidden_target", "That challenge’s progress would give it away. Hide its targets first."
            )

    def chances(self) -> list[tuple[str, str]]:
        has_group = self.picked()[Part.Role.ACTOR]
        return [("The group", self.chance_at(self.setup.target or 0))] if has_group else []

    def chance_at(self, target: int) -> str:
        state = self.state(self.picked())
        assert isinstance(state, Strength)
        state.call.target = target
        return whole_percent(state.plan(self.visit, ()).chance() or 0)


class StrengthFields(OwnFields):
    def occasion(self) -> Occasion:
        return Occasion(Kind.STRENGTH, by_gm=True)

    def fields(self) -> dict[str, Field]:
        if self.form.is_preparing:
            choices = [(NEWEST_CHALLENGE, "The newest challenge that is then running")]
        else:
            choices = [(each.pk, each.name) for each in _running_challenges(self.visit)]
        if not (choices or self.form.data.get("challenge")):
            return {}
        errors = {"invalid_choice": _OVER}
        return {
            "challenge": fields.one_of("Counts toward", [("", "Nothing"), *choices], error_messages=errors)
        }

    def own_values(self) -> dict[str, Any]:
        return {"challenge": self.form.value("challenge") or None}

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        return {"challenge": setup.challenge or ""}


class StrengthPreview(Preview):
    """Gives the group's chance at every difficulty, and at a target that is typed."""

    draft: StrengthDraft
    follows_picks = True

    @property
    def needed_fields(self) -> str:
        return ""

    @property
    def idle_fields(self) -> list[str]:
        return [*super().idle_fields, self.form.difficulty_field_of(self.mode), "challenge"]

    @property
    def problem(self) -> str:
        return self.first_error("target", "flat")

    def marks(self) -> Iterator[Mark]:
        for each in self.judged("who"):
            yield Mark("who", each.pk, f"Strength {signed(_strength_of(self.visit, each))}")
        for difficulty in self.form.difficulties if self.picked("who") else ():
            yield Mark(self.form.difficulty_field, difficulty.target, self.draft.chance_at(difficulty.target))

    def summary(self) -> str:
        typed = self.form.value("target")
        return (
            f"The group’s chance: {self.draft.chance_at(typed)}"
            if typed is not None and self.picked("who")
            else ""
        )


class StrengthPanel(CallPanel):
    state: Strength

    @cached_property
    def my_rollers(self) -> list[Character]:
        return []

    @property
    def roller(self) -> Character | None:
        """The viewer's character in the group. A player with several gets the one being played."""
        waiting = {each for each in self.state.may_roll if self.visit.member.is_gm or not each.has_fallen}
        return next((each for each in self.mine if each in waiting), None)

    @property
    def wants_me(self) -> bool:
        return self.roller is not None

    @property
    def chance(self) -> Fraction | None:
        # A player gets no chance that would give away a hidden target or an NPC's Strength.
        is_known = self.versus and self.known(self.state.may_roll) == self.state.may_roll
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
    # The GM rolls for the whole group, so the entry belongs to no single character.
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
    """Name the group on its card: first the character who rolled, and then the strongest."""
    first = roller.name if roller else ""
    ranked = sorted(group.strengths, key=lambda each: (each.label != first, -each.value))
    return listed([each.label for each in ranked], 3)


@at_table("POST")
def roll_view(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id).call, controlled_character(visit.member, character_id)
    roll_strength(tap(request, visit), call_id=call.pk, character=character)
    return done()


KIND = CallKind(
    "Strength",
    "The group adds up its Strength for one roll.",
    choice="Combined strength",
    has_subject=False,
    needs_target=True,
    extras=("challenge",),
    state=Strength,
    draft=StrengthDraft,
    preview=StrengthPreview,
    fields=StrengthFields,
    panel=StrengthPanel,
    needs=lambda ruleset: ruleset.strength,
    urls=[path("heave/<character_id>/", roll_view, name="roll_strength")],
)
