"""An obstacle: it stands until someone succeeds, counts each character's tries, and remembers its dice."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.forms import Field
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.access import controlled_character
from campaigns.models import Character
from campaigns.support.http import done
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.log.visibility import Sight, Viewer, has_seen, sight
from rolls.models import Call, Entry, Kind, Part
from rolls.play.forms import fields
from rolls.play.odds import cannot_roll, odds, unable
from rolls.play.responses import at_table, tap
from rolls.play.setups import CallSetup
from rolls.play.taps import Tap, once
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.values import SUCCESSES, IllegalMove
from rolls.wording import counted

from ..loading import call_state, call_state_as, known_call
from ..own_fields import OwnFields
from ..panel import CallPanel
from ..settling import redraw_call, settle_call
from ..state import CallState
from . import CallKind

TIME_UNITS = [("round", "Rounds"), ("minute", "Minutes"), ("hour", "Hours"), ("day", "Days")]
# Every answer reads all of an obstacle's rolls, even voided and reset ones, so their number is limited.
MAX_ROLLS = 200
MAX_ROLLS_EACH = 50


class Obstacle(CallState):
    roles = (Part.Role.ACTOR, Part.Role.HELPER)
    rolls_in_bulk = False

    @classmethod
    def too_late(cls, call: Call, answer: Entry) -> str:
        return super().too_late(call, answer) or ("the obstacle was reset" if _forgot(call, answer) else "")

    @classmethod
    def is_overcome(cls, call: Call) -> bool:
        return not call.pending

    @cached_property
    def answers(self) -> list[Entry]:
        return [entry for entry in self.rolls if not (entry.voided or _forgot(self.call, entry))]

    @property
    def may_roll(self) -> list[Character]:
        return self.actors if self.call.tries_allowed else super().may_roll

    def does_without(self, character: Character) -> bool:
        # An obstacle waits for nobody, and a voided success opens it again to all who were asked.
        return False

    @property
    def is_over(self) -> bool:
        """Whether someone has succeeded, or no actor is left and there are no dice to remember."""
        return any(entry.outcome in SUCCESSES for entry in self.answers) or not (self.actors or self.rolls)

    @property
    def remembered(self) -> tuple[int, ...]:
        return self._dice_of(self.answers)

    def require_room(self, viewer: Viewer, character: Character) -> None:
        """Refuse a roll past the limits.

        Only rolls that the viewer knows of count, or a refusal would give hidden ones away.
        """
        known = [entry for entry in self.rolls if sight(viewer, entry) is not Sight.NOTHING]
        advice = "To go on, the GM can set a new one."
        if sum(entry.character_id == character.pk for entry in known) >= MAX_ROLLS_EACH:
            raise IllegalMove(f"A character can roll at most {MAX_ROLLS_EACH} times at an obstacle. {advice}")
        if len(known) >= MAX_ROLLS:
            raise IllegalMove(f"An obstacle takes at most {MAX_ROLLS} rolls. {advice}")

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        call = self.call
        return replace(
            super().terms_for(visit, character, subject),
            may_try_more=call.tries_allowed,
            tries_so_far=self._tries_of(character),
            try_takes=(call.try_length, call.try_unit) if call.try_length else None,
            remembered=self.remembered,
            dice_seen=self._dice_of([each for each in self.answers if has_seen(visit.viewer, each)]),
            checks_seen=self.checks_seen(visit.viewer),
        )

    def may_also_help(self, actor: Character) -> bool:
        return len(self.actors) > 1

    def _dice_of(self, attempts: list[Entry]) -> tuple[int, ...]:
        """Return the longest run of faces. Every attempt draws from the front, so that run has all."""
        return max((self.records[entry.pk].pool for entry in attempts), key=len, default=())

    def _tries_of(self, character: Character) -> int:
        records = (self.records[entry.pk] for entry in self.answers_of(character))
        return sum(record.check.tries - record.earlier_tries for record in records if record.check)


def _forgot(call: Call, attempt: Entry) -> bool:
    """Tell whether the obstacle was reset after the attempt. Entries' times rise with their numbers."""
    return call.reset_at is not None and attempt.created <= call.reset_at


class ObstacleFields(OwnFields):
    def fields(self) -> dict[str, Field]:
        return {
            "try_length": fields.number("One try takes", 1, 999, None),
            "try_unit": fields.one_of("Counted in", TIME_UNITS, "minute"),
            "one_try": fields.tick("Rule out further tries"),
        }

    def own_values(self) -> dict[str, Any]:
        times = {name: self.form.value(name) for name in ("try_length", "try_unit")}
        return times | {"tries_allowed": not self.form.value("one_try")}

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        return {
            "one_try": not setup.tries_allowed,
            "try_length": setup.try_length,
            "try_unit": setup.try_unit,
        }


class ObstaclePanel(CallPanel):
    @property
    def own_tags(self) -> list[str]:
        call = self.call
        takes = [f"A try takes {counted(call.try_length, call.try_unit)}"] if call.try_length else []
        return takes if call.tries_allowed else [*takes, "One try each"]

    @cached_property
    def could_try(self) -> list[tuple[Character, str]]:
        """List, for the GM, the characters who were not asked but are able to try, each with its bonus."""
        subject, actors = self.state.subject(self.visit), self.state.actors
        if subject is None:
            return []
        terms = Terms(subject, options=self.call.options, action="no")
        others = [(each, odds(self.visit, each, terms)) for each in self.mine if each not in actors]
        return [(each, theirs.bonus) for each, theirs in others if not theirs.refusal]


@once
def reset_obstacle(tap: Tap, *, call_id: str) -> None:
    state = call_state_as(Obstacle, call_id)
    call = state.call
    if call.closed:
        raise IllegalMove("This call is over.")
    what, text = (
        f"Obstacle reset: {call.reason or state.title(tap.visit)}",
        "Its dice and tries are forgotten.",
    )
    call.reset_at = post_news(tap.visit.member, Kind.TABLE, what, text=text, **tap.receipt).created
    call.save(update_fields=["reset_at"])
    settle_call(call_state(call_id))
    redraw_call(state)


def let_try(*, visit: Visit, call_id: str, character: Character) -> None:
    """Let a character who was not asked try the obstacle, on the dice that it remembers."""
    with writing(visit.campaign):
        state = call_state_as(Obstacle, call_id)
        if not state.is_pending:
            raise IllegalMove("Only an obstacle that still stands can be tried by someone else.")
        if refusals := unable(visit, [character], *state.asked_of(state.call, Part.Role.ACTOR)):
            raise IllegalMove(cannot_roll(refusals))
        state.call.parts.get_or_create(character=character, role=Part.Role.ACTOR)
        redraw_call(call_state(call_id))


@at_table("POST", gm=True)
def reset_view(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    reset_obstacle(tap(request, visit), call_id=known_call(visit.viewer, call_id).call.pk)
    return done()


@at_table("POST", gm=True)
def let_try_view(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id).call, controlled_character(visit.member, character_id)
    let_try(visit=visit, call_id=call.pk, character=character)
    return done()


KIND = CallKind(
    "Obstacle",
    "It stays until someone succeeds, and remembers its dice between tries.",
    needs_target=True,
    # An obstacle remembers its dice, so several of one NPC would all get the same result.
    takes_counts=False,
    extras=("tries_allowed", "try_length"),
    state=Obstacle,
    fields=ObstacleFields,
    panel=ObstaclePanel,
    needs=lambda ruleset: ruleset.thresholds,
    urls=[
        path("reset/", reset_view, name="reset_obstacle"),
        path("let-try/<character_id>/", let_try_view, name="let_try"),
    ],
)
