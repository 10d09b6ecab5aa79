from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from campaigns.access import controls
from campaigns.models import Character
from rolls.challenges.state import STRENGTH, challenge_state
from rolls.log.cards import Card, cards_for
from rolls.models import Audience, Call
from rolls.play.access import known_calls
from rolls.play.odds import Odds, odds
from rolls.play.terms import Choices, Terms, may_use_hero_point
from rolls.play.visit import Visit
from rolls.rules.ruleset import difficulty_name, judged_target, provided
from rolls.wording import counted, named_target

from .state import CallState, call_states
from .teamwork import idle_helpers, strength_of

# How many recent calls the GM can repeat, and how many results each shows.
RECENT = 4
RESULTS = 8
_AUDIENCES: dict[str, str] = {
    Audience.PRIVATE: "Player and GM only",
    Audience.GM: "Only the GM sees the result",
}


@dataclass(frozen=True)
class Prompt:
    """A character's part in a call: how their roll went, and their odds if they may still make one."""

    character: Character
    observing: bool
    subject: str
    answer: Card | None
    odds: Odds | None
    hero_odds: Odds | None = None
    untrained: bool = False


@dataclass(frozen=True)
class CallPanel:
    visit: Visit
    state: CallState
    # The characters that the viewer can roll for.
    mine: list[Character]

    @property
    def call(self) -> Call:
        return self.state.call

    @property
    def template(self) -> str:
        return f"rolls/calls/_for_{'gm' if self.visit.member.is_gm else 'player'}.html"

    @property
    def title(self) -> str:
        """What is rolled: for a player, by their own character, or else by the first that they know of."""
        known = [] if self.visit.member.is_gm else sorted(self.asked, key=lambda each: each not in self.mine)
        return str(self.state.subject(self.visit, *known[:1]) or self.state.title(self.visit))

    @property
    def versus(self) -> str:
        call = self.call
        target = judged_target(self.visit.ruleset, call.target, call.options)
        if target is None or (call.hidden_target and not self.visit.member.is_gm):
            return ""
        name = difficulty_name(self.visit.ruleset.difficulties, target, call.options)
        return named_target(name, target)

    @property
    def modifiers(self) -> list[str]:
        """Those of a sneak go on its actors, so they are the GM's secret when only NPCs sneak."""
        if not self._known(self.state.actors):
            return []
        return self.visit.ruleset.describe(self.call.options, with_target=bool(self.versus))

    @property
    def tags(self) -> list[str]:
        call = self.call
        tags = [
            *self.modifiers,
            "Secret" if call.secret else _AUDIENCES.get(call.audience),
            call.hidden_target and call.target is not None and "Hidden target",
            call.try_length and f"A try takes {counted(call.try_length, call.try_unit)}",
            call.mode == Call.Mode.OBSTACLE and not call.tries_allowed and "One try each",
            call.helper_limit and f"At most {counted(call.helper_limit, 'helper')}",
        ]
        return [tag for tag in tags if isinstance(tag, str)]

    def _known(self, characters: list[Character]) -> list[Character]:
        return [each for each in characters if self.visit.member.is_gm or not each.is_npc]

    @property
    def asked(self) -> list[Character]:
        return self._known(self.state.rollers)

    @property
    def actors(self) -> list[Character]:
        return self._known(self.state.actors)

    @property
    def observers(self) -> list[Character]:
        return self._known(self.state.observers)

    @property
    def helpers(self) -> list[str]:
        idle = idle_helpers(self.visit, self.state)
        known = self._known(self.state.helpers)
        return [f"{each} (adds nothing)" if each in idle else each.name for each in known]

    @cached_property
    def prompts(self) -> list[Prompt]:
        if self.call.mode == Call.Mode.STRENGTH:
            return []
        return [self._prompt(character) for character in self.state.rollers if character in self.mine]

    def _prompt(self, character: Character) -> Prompt:
        visit, state = self.visit, self.state
        answer = next(iter(cards_for(visit.viewer, state.answers_of(character)[-1:])), None)
        about = (character, character in state.observers, str(state.subject(visit, character)), answer)
        if character not in state.waiting or not state.is_pending:
            return Prompt(*about, None)
        terms = state.terms(visit, character)
        with_hero = not visit.member.is_gm and may_use_hero_point(visit, character, terms.audience)
        hero_odds = odds(visit, character, terms, Choices(hero=True)) if with_hero else None
        untrained = not visit.aptitude(character, terms.subject).trained
        return Prompt(*about, odds(visit, character, terms), hero_odds, untrained)

    @property
    def results(self) -> list[Card]:
        """Each character's last roll, the highest first."""
        last = {entry.character_id or entry.pk: entry for entry in self.state.answers}
        cards = cards_for(self.visit.viewer, last.values())
        return sorted(cards, key=lambda card: -(card.total or 0))[:RESULTS]

    @property
    def heaver(self) -> Character | None:
        """Who rolls the group's combined strength for this viewer."""
        pulling = self.state.waiting if self.call.mode == Call.Mode.STRENGTH else []
        return next((each for each in pulling if each in self.mine), None)

    @property
    def heave_chance(self) -> Fraction | None:
        # An NPC's Strength is no more a player's to know than a hidden target is.
        known = self.versus and self._known(self.state.waiting) == self.state.waiting
        return (
            provided(self.visit.ruleset.strength).plan(strength_of(self.visit, self.state)).chance()
            if known
            else None
        )

    @property
    def heave_refusal(self) -> str:
        fed = self.call.challenge_id
        return challenge_state(fed).refusal(STRENGTH) if fed else ""

    @property
    def wants_me(self) -> bool:
        return bool(self.heaver) or any(prompt.odds for prompt in self.prompts)

    @cached_property
    def could_help(self) -> list[Character]:
        return [each for each in self.mine if not self.state.help_refusal(self.visit, each)]

    @cached_property
    def could_try(self) -> list[tuple[Character, str]]:
        """For the GM: those who were not asked to try an obstacle and are able to, with their bonus."""
        subject, actors = self.state.subject(self.visit), self.state.actors
        if subject is None or self.call.mode != Call.Mode.OBSTACLE:
            return []
        terms = Terms(subject, options=self.call.options, action="no")
        others = [(each, odds(self.visit, each, terms)) for each in self.mine if each not in actors]
        return [(each, theirs.bonus) for each, theirs in others if not theirs.refusal]

    @property
    def helper_switches(self) -> list[tuple[Character, int | None, bool]]:
        """For the GM: who helps or could, their skill total, and whether they do."""
        subject, helping = self.state.subject(self.visit), self.helping
        return [
            (each, self.visit.total(each, subject) if subject else None, each in helping)
            for each in self.mine
            if each in helping or each in self.could_help
        ]

    @property
    def helping(self) -> list[Character]:
        return [each for each in self.state.helpers if each in self.mine]

    @property
    def better_leader(self) -> Character | None:
        leader, team = self.state.better_leader(self.visit), [*self.state.actors, *self.state.helpers]
        involved = any(controls(self.visit.member, each) for each in team)
        return leader if involved else None

    @property
    def waiting_npcs(self) -> bool:
        return self.rolls_once and any(each.is_npc for each in self.state.waiting)

    @property
    def waiting_players(self) -> bool:
        return self.rolls_once and any(not each.is_npc for each in self.state.waiting)

    @property
    def rolls_once(self) -> bool:
        return self.call.mode not in (Call.Mode.OBSTACLE, Call.Mode.STRENGTH)


def call_panels(visit: Visit, mine: list[Character]) -> list[CallPanel]:
    """Newest first, and for a player those that want a roll from them before the rest."""
    states = call_states(known_calls(visit.viewer).filter(pending=True))
    panels = [CallPanel(visit, state, mine) for state in states if state.is_pending]
    if visit.member.is_gm:
        return panels
    # Whether a call that is not for everyone still waits for others is not a player's to know.
    shown = [
        panel
        for panel in panels
        if panel.wants_me
        or panel.helping
        or (panel.call.audience == Audience.EVERYONE and (panel.could_help or panel.state.is_opposed))
    ]
    return sorted(shown, key=lambda panel: not panel.wants_me)


def recent_calls(visit: Visit) -> list[CallPanel]:
    """The latest calls that differ from one another, to repeat."""
    panels: dict[tuple, CallPanel] = {}
    calls = list(known_calls(visit.viewer).filter(pending=False, challenge=None)[: RECENT * 3])
    # The first few usually differ, which spares reading the others' parts and answers.
    while calls and len(panels) < RECENT:
        for state in call_states(calls[:RECENT]):
            panel = CallPanel(visit, state, [])
            panels.setdefault((state.call.mode, panel.title, panel.versus, *panel.tags, *panel.asked), panel)
        del calls[:RECENT]
    return list(panels.values())[:RECENT]
