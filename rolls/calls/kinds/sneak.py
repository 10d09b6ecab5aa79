"""A roll against observers: an observer who matches an actor's result notices that actor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.models import Character
from rolls.log.listing import Item
from rolls.models import Audience, Call, Part
from rolls.play.forms.casting import picks_of
from rolls.play.setups import CallSetup, Problem, Who
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.contests import notices
from rolls.wording import listed

from ..draft import CallDraft
from ..forms import CallForm
from ..opposed import Opposed
from ..panel import CallPanel
from ..state import Cast
from . import CallKind

# The outcome names this many observers, and counts the rest.
MOST_NAMED = 12


class Sneak(Opposed):
    roles = (Part.Role.ACTOR, Part.Role.OBSERVER)
    judged_by = "observers"

    @classmethod
    def asked_of(cls, call: Call, role: str) -> tuple[str | None, dict[str, Any]]:
        return (call.observer_skill_id, {}) if role == Part.Role.OBSERVER else super().asked_of(call, role)

    @property
    def observers(self) -> list[Character]:
        return self.characters(Part.Role.OBSERVER)

    @property
    def picked(self) -> Cast:
        return {role: self.with_counts(role) for role in self.roles}

    @property
    def rollers(self) -> list[Character]:
        return [*self.actors, *self.observers]

    def role_of(self, character: Character | None) -> str:
        return Part.Role.OBSERVER if character in self.observers else Part.Role.ACTOR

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


class SneakForm(CallForm):
    everyday: tuple[str, ...] = ("subject", "who", "observers", "observer_skill")
    who_label = "Who sneaks"
    pickers = {Part.Role.ACTOR: "who", Part.Role.OBSERVER: "observers"}

    def add_own_fields(self) -> None:
        skills = self.skill_choices()
        self.add_skill("observer_skill", "The observers’ skill", skills)
        self.add_characters("observers", "Who observes", party=False)
        # The starter skills that are usually paired. In a campaign that renames them, none is preselected.
        ids = {name: pk for pk, name in skills}
        watching = "Perception" if "Perception" in ids else "Spot"
        sneaking = "Sneak" if "Sneak" in ids else "Stealth"
        pair = {"subject": ids.get(sneaking), "observer_skill": ids.get(watching)}
        self.initial = pair | dict(self.initial)
        if all(pk and self[name].value() == pk for name, pk in pair.items()):
            self.everyday = tuple(name for name in self.everyday if name not in pair)
            self.fold_summary = f"{sneaking} against {watching}: other skills and options"
            self.order_fields([name for name in self.fields if name not in pair])
            # The usual pair is no reason to open that fold.
            for name, pk in pair.items():
                self.fields[name].initial = pk

    def own_values(self) -> dict[str, Any]:
        return {
            "observers": self.who("observers"),
            "observer_skill": self.value("observer_skill"),
            "options": self.options() | self.ruleset_form.against_observers,
        }

    def own_initial(self, setup: CallSetup) -> dict[str, Any]:
        return {"observers": picks_of(setup.observers), "observer_skill": setup.observer_skill}


class SneakPanel(CallPanel):
    state: Sneak

    @property
    def observers(self) -> list[Character]:
        return self.known(self.state.observers)


KIND = CallKind(
    "Sneak",
    "An observer who matches a sneaker’s result notices them. NPCs roll unseen.",
    has_target=False,
    extras=("observers", "observer_skill"),
    state=Sneak,
    draft=SneakDraft,
    form=SneakForm,
    panel=SneakPanel,
)
