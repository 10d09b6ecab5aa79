"""How each sort of cue is asked for, described and launched. All of it goes through the table's own forms."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.models import Character, new_id
from rolls.calls import views as calls
from rolls.calls.forms import CallForm
from rolls.calls.kinds import kind_of, kinds_in
from rolls.calls.preview import MOST_IN_BRIEF
from rolls.calls.services import who_can_roll
from rolls.challenges import views as challenges
from rolls.challenges.forms import ChallengeForm
from rolls.challenges.services import aim
from rolls.fights import views as fights
from rolls.fights.forms import FightForm
from rolls.fights.state import arms_of
from rolls.models import Call, Cue, Part
from rolls.play.forms.casting import PARTY, CastingForm
from rolls.play.odds import odds
from rolls.play.taps import Tap
from rolls.play.terms import Terms
from rolls.play.visit import Visit
from rolls.rules import Ruleset
from rolls.rules.values import IllegalMove
from rolls.wording import listed, whole_percent

Form = TypeVar("Form", bound=CastingForm)
# Finds the same dialog for another kind of call.
Address = Callable[[str], str]

_SAVE = "Save for later"
_MOST_NAMED = 4


@dataclass(frozen=True)
class Outline:
    title: str
    details: Sequence[str]


class Recipe(ABC, Generic[Form]):
    label: str
    verb = "Start"

    @abstractmethod
    def form(self, visit: Visit, data: QueryDict | None, before: QueryDict | None = None) -> Form:
        """Make its form. A blank one may keep some of what another said `before`."""

    @abstractmethod
    def show(self, request: HttpRequest, form: Form, address: Address) -> HttpResponse: ...

    @abstractmethod
    def send(self, tap: Tap, form: Form) -> str | None:
        """Do what the form does at the table. Returns any notice for the GM."""

    @abstractmethod
    def outline(self, form: Form) -> Outline: ...

    def chances(self, form: Form) -> list[tuple[str, str]]:
        """List whose chance it is, and the chance in words."""
        return []

    def form_to_send(self, visit: Visit, data: QueryDict) -> Form:
        return self.form(visit, data)

    def try_out(self, form: Form, *, with_party: bool) -> None:
        """Give a valid form an error if sending it would be refused. Nothing is saved.

        Without `with_party`, a form that is for the whole party passes, since the party may yet change.
        """
        return

    def lacks(self, visit: Visit, named: Sequence[Character]) -> list[str]:
        """List what the characters whom a cue names have lost, and would have used in it."""
        return []


class CallRecipe(Recipe[CallForm]):
    verb = "Send"

    def __init__(self, mode: str) -> None:
        self.mode, self.kind = mode, kind_of(mode)
        self.label = self.kind.tab or self.kind.title

    def form(self, visit: Visit, data: QueryDict | None, before: QueryDict | None = None) -> CallForm:
        return self.kind.form(data, visit, self.mode, self.kind.state, before or QueryDict())

    def show(self, request: HttpRequest, form: CallForm, address: Address) -> HttpResponse:
        return calls.show(request, form, "Save", address)

    def send(self, tap: Tap, form: CallForm) -> str | None:
        return calls.send(tap, form)

    def try_out(self, form: CallForm, *, with_party: bool) -> None:
        if not form.is_valid():
            return
        if with_party or not any(PARTY in form.value(name) for name in form.pickers.values()):
            pattern = form.draft({})
            try:
                able, _ = who_can_roll(form.visit, pattern, form.picked())
                pattern.cast(able)
            except IllegalMove as refusal:
                form.add_error(None, str(refusal))

    def outline(self, form: CallForm) -> Outline:
        # A panel names the modifiers only once someone is asked, and there may be no party yet.
        state = form.draft({Part.Role.ACTOR: [Character()]})
        panel, reason = self.kind.panel(form.visit, state, []), state.call.reason
        terms = " vs ".join(filter(None, [panel.title, panel.versus]))
        sides = (
            _named(form, name)
            if role == Part.Role.ACTOR
            else f"{_named(form, name)} with {listed(state.subjects(form.visit, role))}"
            for role, name in form.pickers.items()
        )
        details = [
            terms if reason else "",
            " against ".join(sides),
            f"{form.times} times" * (form.times > 1),
            *panel.tags,
            "Uses an action" * state.call.uses_action,
        ]
        return Outline(reason or terms, details)

    def chances(self, form: CallForm) -> list[tuple[str, str]]:
        return self.kind.preview(form).in_brief()


class ChallengeRecipe(Recipe[ChallengeForm]):
    label = "Challenge"

    def form(self, visit: Visit, data: QueryDict | None, before: QueryDict | None = None) -> ChallengeForm:
        return ChallengeForm(data, visit, None)

    def show(self, request: HttpRequest, form: ChallengeForm, address: Address) -> HttpResponse:
        return challenges.show(request, form, _SAVE)

    def send(self, tap: Tap, form: ChallengeForm) -> None:
        challenges.send(form, new_id())

    def outline(self, form: ChallengeForm) -> Outline:
        challenge = form.challenge()
        details = [aim(challenge).rstrip("."), listed(form.skills, _MOST_NAMED), _named(form, "who")]
        return Outline(challenge.name, details)

    def chances(self, form: ChallengeForm) -> list[tuple[str, str]]:
        prospects = form.prospects()
        if prospects is None or prospects.chance is None:
            return []
        return [("They win", whole_percent(prospects.chance))]


class FightRecipe(Recipe[FightForm]):
    label = "Fight"

    def form(self, visit: Visit, data: QueryDict | None, before: QueryDict | None = None) -> FightForm:
        return FightForm(data, visit)

    def form_to_send(self, visit: Visit, data: QueryDict) -> FightForm:
        """As one tap and no dialog, it takes the party that the table's form would start with."""
        data = data.copy()
        del data["all_fields"]
        return self.form(visit, data)

    def show(self, request: HttpRequest, form: FightForm, address: Address) -> HttpResponse:
        intro = "They fight the party of that day. If a fight is on by then, they join it."
        return fights.show(request, form, _SAVE, intro)

    def send(self, tap: Tap, form: FightForm) -> str | None:
        return fights.send(tap, form)

    def lacks(self, visit: Visit, named: Sequence[Character]) -> list[str]:
        return [f"{foe}’s {attack}" for foe in named for attack in _lost_attacks(visit, foe)]

    def outline(self, form: FightForm) -> Outline:
        foes, known = form.foes(), form.visit.ruleset.conditions
        names = (f"{npc} ×{count}" if count > 1 else npc.name for npc, count in foes.counts.items())
        details = [
            "Unseen" * foes.unseen,
            f"{foes.actions} actions each" * (foes.actions > 1),
            *(f"Foes: {known[each].label}" for each in foes.conditions),
            *(f"Party: {known[each].label}" for each in form.value("party_conditions") or ()),
        ]
        return Outline(listed(names, _MOST_NAMED), details)

    def chances(self, form: FightForm) -> list[tuple[str, str]]:
        party = [each for each in form.cast if not each.is_npc][:MOST_IN_BRIEF]
        foes = list(form.counts())[:MOST_IN_BRIEF]
        return [
            (f"{attacker} hits", chance)
            for side, others in ((party, foes), (foes, party))
            for attacker in side
            if (chance := _chance_to_hit(form.visit, attacker, others))
        ]


def _lost_attacks(visit: Visit, foe: Character) -> Iterator[str]:
    """Name the weapons and attack skills on a sheet that a fight would not offer, each with the reason."""
    skills, weapons = visit.catalog.skills, visit.weapons_of(foe.pk)
    for weapon in weapons:
        if weapon.lost_skill:
            yield f"{weapon} (not linked to {weapon.lost_skill})"
        elif (skill := skills.get(weapon.skill_id or "")) and skill.retired:
            yield f"{weapon} ({skill} is retired)"
    for pk in sorted(foe.levels.keys() - {weapon.skill_id for weapon in weapons}):
        if (skill := skills.get(pk)) and skill.retired and skill.use and foe.levels[pk]:
            yield f"{skill} (retired)"


def _chance_to_hit(visit: Visit, attacker: Character, others: Sequence[Character]) -> str:
    """Word the chance of their first attack, from the best defence to the worst. Some sheets have none."""
    defences = [each.defence for each in others if each.defence]
    if not (defences and (arms := arms_of(visit, attacker))):
        return ""
    tries = (Terms(arms[0].skill, each, weapon=arms[0].weapon) for each in (max(defences), min(defences)))
    chances = (odds(visit, attacker, terms).chance or 0 for terms in tries)
    return " to ".join(dict.fromkeys(map(whole_percent, chances)))


def _named(form: CastingForm, field: str) -> str:
    names = map(form.name_of, form.picked_by_name(field))
    return listed([*["Whole party"] * (PARTY in form.value(field)), *names], _MOST_NAMED)


def recipe_of(what: str) -> Recipe:
    if what in Call.Mode.values:
        return CallRecipe(what)
    return ChallengeRecipe() if what == Cue.CHALLENGE else FightRecipe()


def can_prepare(ruleset: Ruleset, what: str) -> bool:
    return bool(ruleset.initiative) if what == Cue.FIGHT else what in (Cue.CHALLENGE, *kinds_in(ruleset))
