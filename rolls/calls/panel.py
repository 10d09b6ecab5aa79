"""A call as one viewer sees it. A kind of call that shows more subclasses the panel."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from statistics import mode

from django.urls import reverse

from campaigns.access import controls
from campaigns.models import Character
from rolls.log.cards import Card, cards_for
from rolls.models import Audience, Call
from rolls.play.in_view import most_rows
from rolls.play.odds import Odds, foresee, odds
from rolls.play.terms import Choices, helper_totals, may_use_hero_point
from rolls.play.visit import Subject, Visit
from rolls.rules.ruleset import difficulty_name, in_force, judged_target
from rolls.rules.values import IllegalMove
from rolls.wording import counted, figure, named_target

from .repeating import picked_again
from .state import CallState

_AUDIENCES: dict[str, str] = {
    Audience.PRIVATE: "Player and GM only",
    Audience.GM: "Only the GM sees the result",
}


@dataclass(frozen=True)
class Pick:
    """One skill or attribute that a character may roll for a call."""

    subject: Subject
    url: str
    odds: Odds
    hero_odds: Odds | None


@dataclass(frozen=True)
class Prompt:
    """A character's part in a call: how their roll went, and what they may still roll or why they can't."""

    character: Character
    title: str
    # How many of this NPC roll (1 for anyone else), and the latest answer of each.
    count: int
    answers: Sequence[Card]
    picks: Sequence[Pick] = ()
    refusal: str = ""

    @property
    def answer(self) -> Card | None:
        return self.answers[-1] if self.answers else None

    @property
    def poor_pick(self) -> Pick | None:
        """The first pick whose odds need explaining. A phone has room to explain only one."""
        return next((each for each in self.picks if each.odds.remedies), None)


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
        return f"rolls/calls/kinds/_{self.call.mode}.html"

    @property
    def label(self) -> str:
        """The name of the call's kind."""
        return self.call.get_mode_display()

    @property
    def title(self) -> str:
        """What is rolled.

        A player sees what their own character rolls, or else the first character they know of.
        """
        known = [] if self.visit.member.is_gm else sorted(self.asked, key=lambda each: each not in self.mine)
        return self.state.title(self.visit, *known[:1])

    @property
    def place(self) -> str:
        """The call's place in a series, such as "1 of 4".

        A player doesn't get it for a private call, where it would count the others' rolls.
        """
        call = self.call
        may_know = self.visit.member.is_gm or call.audience == Audience.EVERYONE
        return f"{call.place} of {call.places}" if call.places > 1 and may_know else ""

    @property
    def versus(self) -> str:
        """The target in words. A choice of skills lists each target, or the commonest and its exceptions."""
        call, visit = self.call, self.visit
        if call.target is None or (call.hidden_target and not visit.member.is_gm):
            return ""
        subjects = self.state.subjects(visit)
        asked = [self.state.target_of(visit, each) for each in subjects] or [(call.target, call.options)]
        ruleset, house = visit.ruleset, visit.campaign.house_rules
        targets = [
            judged_target(ruleset, target, in_force(ruleset, house, options)) or 0
            for target, options in asked
        ]
        if len(set(targets)) > 1:
            return _several_targets(subjects, targets)
        # Only the GM, who picked the difficulty by name, is shown that name.
        name = difficulty_name(self.state.difficulties(visit.ruleset), targets[0], call.options)
        return named_target(name if visit.member.is_gm else "", targets[0])

    @property
    def modifiers(self) -> list[str]:
        """The call's modifiers in words.

        They apply to its actors, so they are the GM's secret when only NPCs act.
        """
        if not self.actors:
            return []
        options = in_force(self.visit.ruleset, self.visit.campaign.house_rules, self.call.options)
        return self.visit.ruleset.describe(options, with_target=bool(self.versus))

    @property
    def tags(self) -> list[str]:
        call = self.call
        tags = [
            *self.modifiers,
            "Secret" if call.secret else _AUDIENCES.get(call.audience),
            call.hidden_target and call.target is not None and "Hidden target",
            self.visit.member.is_gm and bool(call.win_text or call.lose_text) and "Reveals a text",
            self.uses_action and "Uses an action",
            *self.own_tags,
            call.helper_limit and f"At most {counted(call.helper_limit, 'helper')}",
        ]
        return [tag for tag in tags if isinstance(tag, str)]

    @property
    def uses_action(self) -> bool:
        visit = self.visit
        if not (self.actors and visit.round and visit.round.counts_actions):
            return False
        subjects = self.state.subjects(visit)
        mine = (each for each in self.actors if each in self.mine)
        return self.call.uses_action or any(visit.is_attack(*pair) for pair in product(mine, subjects))

    @property
    def own_tags(self) -> list[str]:
        return []

    def known(self, characters: list[Character]) -> list[Character]:
        return [each for each in characters if self.visit.member.is_gm or not each.is_npc]

    @property
    def asked(self) -> list[Character]:
        return self.known(self.state.rollers)

    @cached_property
    def actors(self) -> list[Character]:
        return self.known(self.state.actors)

    @property
    def excused(self) -> list[Character]:
        return self.known(self.state.excused)

    @property
    def asked_next(self) -> list[Character]:
        """For the GM: whom a repeat would ask, if they are not the characters of this call."""
        again = list(dict.fromkeys(chain(*picked_again(self.visit, self.state, self.mine).values())))
        return [] if set(again) == set(chain(*self.state.picked.values())) else again

    @property
    def helpers(self) -> list[str]:
        idle = self._idle_helpers()
        known = self.known(self.state.helpers)
        return [f"{each} (adds nothing)" if each in idle else each.name for each in known]

    def _idle_helpers(self) -> list[Character]:
        """Find the weakest helpers, without whom the roll would be the same."""
        # What a helper adds to an NPC's roll would tell a player that NPC's numbers.
        if not (self.state.helpers and self.actors) or self.actors != self.state.actors:
            return []
        ranked = sorted(self.state.helpers, key=self.ability, reverse=True)
        in_all, needed = self.bonus_with(ranked), len(ranked)
        while needed and self.bonus_with(ranked[: needed - 1]) == in_all:
            needed -= 1
        return ranked[needed:]

    def ability(self, helper: Character) -> int:
        return self.state.total(self.visit, helper)

    def bonus_with(self, helpers: Sequence[Character]) -> object:
        """Work out the least and the most that each actor would add, as far as the viewer can tell."""
        visit, bonuses = self.visit, []
        for actor, subject in product(self.state.actors, self.state.subjects(visit)):
            terms = self.state.terms_for(visit, actor, subject)
            helped = replace(terms, helpers=helper_totals(visit, subject, helpers, actor))
            with suppress(IllegalMove):
                ahead = foresee(visit, actor, helped, Choices())
                bonuses.append((ahead.worst.bonus, ahead.best.bonus, ahead.worst.throw))
        return bonuses

    @cached_property
    def my_rollers(self) -> list[Character]:
        mine = {each.pk for each in self.mine}
        return [
            each
            for each in self.state.rollers
            if each.pk in mine and (self.visit.member.is_gm or not each.is_dead)
        ]

    @property
    def prompts(self) -> list[Prompt]:
        return [self._prompt(character) for character in self.my_rollers]

    @property
    def first_prompts(self) -> list[Prompt]:
        """The prompts that fit on a board. A GM's rows stay in one order, since each is also sent alone."""
        rollers, member = self.my_rollers, self.visit.member
        if not member.is_gm:
            rollers = sorted(
                rollers, key=lambda each: (each not in self.state.waiting, self.mine.index(each))
            )
        return [self._prompt(character) for character in rollers[: most_rows(member)]]

    def _prompt(self, character: Character) -> Prompt:
        visit, state = self.visit, self.state
        count = state.count_of(character)
        answers = cards_for(visit.viewer, state.answers_of(character)[-count:])
        about = (character, state.title(visit, character), count, answers)
        if character not in state.may_roll or not state.is_pending:
            return Prompt(*about)
        picks = [self._pick(character, each) for each in state.subjects(visit, state.role_of(character))]
        able = [each for each in picks if not each.odds.refusal]
        return Prompt(*about, able, "" if able else picks[0].odds.refusal)

    def _pick(self, character: Character, subject: Subject) -> Pick:
        visit, call = self.visit, self.call
        terms = self.state.terms_for(visit, character, subject)
        url = reverse(
            "answer", args=[call.campaign_id, call.pk, character.pk, *[subject.pk] * call.offers_choice]
        )
        with_hero = not visit.member.is_gm and may_use_hero_point(visit, character, terms.audience)
        hero_odds = odds(visit, character, terms, Choices(hero=True)) if with_hero else None
        return Pick(subject, url, odds(visit, character, terms), hero_odds)

    @property
    def results(self) -> list[Card]:
        """Each character's last roll, the highest first."""
        several = {part.character_id for part in self.state.parts if part.count > 1}
        last = {
            entry.pk if entry.character_id in (None, *several) else entry.character_id: entry
            for entry in self.state.answers
        }
        cards = cards_for(self.visit.viewer, last.values())
        return sorted(cards, key=lambda card: -(card.total or 0))

    @property
    def awaited(self) -> list[Character]:
        return [each for each in self.known(self.state.waiting) if not each.is_unavailable]

    @property
    def missed(self) -> list[Character]:
        """The unavailable characters whom the call can't do without."""
        return [each for each in self.state.waiting if each.is_unavailable]

    @property
    def wants_me(self) -> bool:
        return self.state.is_pending and any(map(self.state.prompts, self.my_rollers))

    @cached_property
    def could_help(self) -> list[Character]:
        return [each for each in self.mine if not self.state.help_refusal(self.visit, each)]

    @property
    def has_helper_switches(self) -> bool:
        return bool(self.helping) or any(not self.state.help_refusal(self.visit, each) for each in self.mine)

    @property
    def helper_switches(self) -> list[tuple[Character, int | None, bool]]:
        """Each character who helps or could help, their skill total, and whether they are helping."""
        subject, helping = self.state.subject(self.visit), self.helping
        offered = {*helping, *self.could_help}
        return [
            (each, self.ability(each) if subject else None, each in helping)
            for each in self.mine
            if each in offered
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
        return self.state.rolls_in_bulk and any(each.is_npc for each in self.state.waiting)

    @property
    def waiting_players(self) -> bool:
        return self.state.rolls_in_bulk and any(not each.is_npc for each in self.state.waiting)


def _several_targets(subjects: list[Subject], targets: list[int]) -> str:
    """Write several targets, as in "11 or 14", or where some are equal "11 (Jump 14)"."""
    if len(set(targets)) == len(targets):
        return " or ".join(map(figure, targets))
    usual, pairs = mode(targets), zip(subjects, targets, strict=True)
    others = (named_target(str(subject), target) for subject, target in pairs if target != usual)
    return f"{figure(usual)} ({', '.join(others)})"
