"""A roll against observers: an observer who matches an actor's result notices that actor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.forms import Field

from campaigns.models import Character
from rolls.log.listing import Item
from rolls.models import Audience, Call, Part
from rolls.play.forms import fields
from rolls.play.forms.casting import picks_of
from rolls.play.setups import CallSetup, Problem, Who
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.contests import notices
from rolls.wording import listed

from ..draft import CallDraft
from ..forms import CHARACTERS_SHOWN
from ..opposed import Opposed
from ..own_fields import OwnFields
from ..panel import CallPanel
from ..state import Cast
from . import CallKind, Family

# The outcome names this many observers, and counts the rest.
MOST_NAMED = 12


class Sneak(Opposed):
    roles = (*Opposed.roles, Part.Role.OBSERVER)
    judged_by = "observers"

    @classmethod
    def asked_of(cls, call: Call, role: str) -> tuple[str | None, dict[str, Any]]:
        return (call.observer_skill_id, {}) if role == Part.Role.OBSERVER else super().asked_of(call, role)

    @property
    def observers(self) -> list[Character]:
        return self.characters(Part.Role.OBSERVER)

    @property
    def picked(self) -> Cast:
        return super().picked | {Part.Role.OBSERVER: self.with_counts(Part.Role.OBSERVER)}

    @property
    def rollers(self) -> list[Character]:
        return [*self.actors, *self.observers]

    def role_of(self, character: Character | None) -> str:
        return Part.Role.OBSERVER if character in self.observers else Part.Role.ACTOR

    def does_without(self, character: Character) -> bool:
        """Tell whether somebody else is left on the character's side."""
        observing = character in self.observers
        side = self.observers if observing else self.actors
        return bool(self.results(observing=observing)) or not all(each.is_unavailable for each in side)

    @property
    def is_over(self) -> bool:
        """Say whether the sneak has ended, which happens when either side has nobody left."""
        return not ((self.actors or self.results()) and (self.observers or self.results(observing=True)))

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        terms = super().terms_for(visit, character, subject)
        return (
            replace(terms, options={}, action="no", observing=True) if character in self.observers else terms
        )

    def outcome(self, visit: Visit) -> tuple[str, list[Item]]:
        observers = self.results(observing=True)
        noticed_by = [
            (actor, [observer.who for observer, seen in observers if notices(seen, result)])
            for actor, result in self.results()
        ]
        # An NPC whom nobody noticed stays unnamed.
        lines = [
            f"{actor.who} is noticed by {listed(names, MOST_NAMED)}."
            if names
            else f"{actor.who} goes unnoticed."
            for actor, names in noticed_by
            if names or Audience.EVERYONE in (actor.audience, actor.hidden_from)
        ]
        return "noticed!" if any(names for _, names in noticed_by) else "nothing noticed", [*map(Item, lines)]


class SneakDraft(CallDraft):
    @property
    def picks(self) -> dict[str, tuple[str, Who]]:
        return super().picks | {Part.Role.OBSERVER: ("observers", self.setup.observers)}

    def problems_with_terms(self) -> Iterator[Problem]:
        yield from super().problems_with_terms()
        if self.setup.observer_skill not in self.visit.catalog.skills:
            yield Problem("observer_skill", "Pick the observers’ skill.")
        if set(self.roster.picked(self.setup.observers)) & set(self.roster.picked(self.setup.who)):
            yield Problem("observers", "Nobody can be on both sides.")


class SneakFields(OwnFields):
    pickers = {Part.Role.ACTOR: "who", Part.Role.OBSERVER: "observers"}

    def fields(self) -> dict[str, Field]:
        form = self.form
        form.initial["observer_skill"] = self._starter_skill("Perception", "Spot")
        return {
            "observers": form.characters_field("Who observes", party=False, most_shown=CHARACTERS_SHOWN),
            "observer_skill": fields.drop_down(
                "The observers’ skill", [("", "Pick a skill"), *form.skill_choices()]
            ),
        }

    @property
    def usual_subject(self) -> str | None:
        return self._starter_skill("Sneak", "Stealth")

    def _starter_skill(self, *names: str) -> str | None:
        """Find the id of the first of these skills. A campaign that has renamed them has none."""
        ids = {name: pk for pk, name in self.form.skill_choices()}
        return next((ids[name] for name in names if name in ids), None)

    def own_values(self) -> dict[str, Any]:
        form = self.form
        return {
            "observers": form.who("observers"),
            "observer_skill": form.value("observer_skill") or None,
            "options": form.options() | form.ruleset_form.against_observers,
        }

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        # The GM did not pick the options that every sneak has, so they don't go along to another kind.
        unpicked = dict.fromkeys(self.form.ruleset_form.against_observers)
        return unpicked | {"observers": picks_of(setup.observers), "observer_skill": setup.observer_skill}


class SneakPanel(CallPanel):
    state: Sneak

    @property
    def observers(self) -> list[Character]:
        return self.known(self.state.observers)


KIND = CallKind(
    "Sneak",
    "Those picked above sneak. An observer who matches a sneaker’s result notices them. NPCs roll unseen.",
    family=Family.OPPOSED,
    choice="Sneak past",
    has_target=False,
    extras=("observers", "observer_skill"),
    state=Sneak,
    draft=SneakDraft,
    fields=SneakFields,
    panel=SneakPanel,
)
