"""The word for how hard a fight is, and the balance of the ready foes."""

import random

import pytest

from campaigns.models import Character, new_id
from campaigns.sheets.ready import build, make_from, ready_sheets
from rolls.fights.damage import damage_of
from rolls.fights.danger import FoeGroup, dangers_of
from rolls.fights.state import arms_of
from rolls.play.scene import Preparing
from rolls.play.terms import Choices, Terms, prepare
from rolls.play.visit import Visit
from rolls.rules.values import CRITICALS, SUCCESSES
from tests.moves import play
from tests.pages import soup, words
from tests.prep import making
from tests.starter_groups import STARTS, StarterGroup


class Arena(StarterGroup):
    """The first four ready characters, and every ready foe unsaved."""

    def __init__(self, start):
        super().__init__(start)
        sheets = ready_sheets(self.campaign, npcs=False)[:4]
        self.party = [make_from(self.gm.member, sheet, pk=new_id()) for sheet in sheets]
        self.visit, self.foes = Preparing(Visit(self.gm.member), None), {}
        self.random = random.Random(1)
        for sheet in ready_sheets(self.campaign, npcs=True):
            self.foes[sheet.name], weapons = build(self.campaign, sheet, pk=(pk := new_id()))
            self.visit.table_data.suppose_weapons(pk, weapons)

    def word(self, name, count):
        return dangers_of(self.visit, self.party, [[FoeGroup(self.foes[name], count)]])[0].word

    def counts(self, name, word):
        return (count for count in range(1, 21) if self.word(name, count) == word)

    def preview(self, *page, **data):
        return words(soup(self.gm.get(*page or ["start_fight"], preview="danger", **data)))

    def roll(self, sides):
        return tuple(self.random.randint(1, each) for each in sides)

    def blow(self, attacker, victim):
        arm = arms_of(self.visit, attacker)[0]
        terms = Terms(arm.skill, victim.defence, weapon=arm.weapon)
        outcome = prepare(self.visit, attacker, terms, Choices()).plan.roll(self).outcome
        if outcome not in SUCCESSES:
            return 0
        arm.weapon.character = attacker
        damage = damage_of(self.visit, arm.weapon, critical=outcome in CRITICALS)
        return max(self.visit.ruleset.damage.roll(damage, self).total - victim.armour, 0)

    def party_wins(self, name, count):
        """Play a fight in a random order. The party fells one foe at a time, and foes strike at random."""
        everyone = [*self.party, *[self.foes[name]] * count]
        self.random.shuffle(everyone)
        health = [each.health for each in everyone]
        while True:
            for place, attacker in enumerate(everyone):
                for _ in range(attacker.attacks_a_turn if health[place] > 0 else 0):
                    others = [
                        at
                        for at, each in enumerate(everyone)
                        if each.is_npc != attacker.is_npc and health[at] > 0
                    ]
                    if not others:
                        return not attacker.is_npc
                    victim = self.random.choice(others) if attacker.is_npc else others[0]
                    health[victim] -= self.blow(attacker, everyone[victim])


@pytest.mark.parametrize("start", STARTS)
def test_the_ready_foes_make_fair_fights_which_the_party_wins(db, start):
    arena = Arena(start)
    *others, champion = arena.foes
    assert (len(others), arena.word(others[0], 1), arena.word(champion, 1)) == (11, "Easy", "Hard")
    fair = {name: next(arena.counts(name, "Fair"), None) for name in others}
    assert None not in fair.values()
    assert sum(arena.party_wins(name, count) for name, count in [*fair.items()] * 3) >= 30
    deadly = next(arena.counts("Ogre", "Deadly"))
    assert sum(arena.party_wins("Ogre", deadly) for _ in range(15)) <= 8


def test_the_form_weighs_the_picked_foes_against_the_ticked_party(db):
    arena, four = Arena("d20"), {"count-ready-bandit": 4}
    assert arena.preview() == "Pick foes to see how hard it is."
    assert arena.preview(**four) == "Fair for a party of 4"
    assert arena.preview(**four, party=[each.pk for each in arena.party[:2]]) == "Deadly for a party of 2"
    assert arena.preview(**{"count-ready-bandit": "many"}) == ""
    ghost = Character.objects.create(campaign=arena.campaign, name="Ghost", is_npc=True)
    assert arena.preview(**four, **{f"count-{ghost.pk}": 1}) == "These sheets don't tell how hard it is."
    Character.objects.create(campaign=arena.campaign, name="Blank")
    Character.objects.filter(campaign=arena.campaign, is_npc=False, health__gt=0).update(health_lost=8)
    assert arena.preview(**four) == "Hard for a party of 4"


def test_more_actions_make_foes_harder_only_if_they_can_bear_the_penalty(db):
    arena, champion = Arena("2d8"), {"count-ready-champion": 1}
    assert [arena.preview(**champion, actions=n).split()[0] for n in (1, 2)] == ["Hard", "Deadly"]
    assert arena.preview(**{"count-ready-ogre": 1}, actions=4).startswith("Easy")


def test_adding_foes_counts_those_who_still_stand(db):
    arena, two = Arena("d20"), {"count-ready-wolf": 2}
    play(arena.gm, "start_fight", **{"count-ready-bandit": 4})
    assert arena.preview(**two).split()[0] in ("Hard", "Deadly")
    arena.campaign.characters.filter(is_copy=True).update(mark="down")
    assert arena.preview(**two) == "Easy for a party of 4"


def test_a_prepared_fight_has_the_word_in_its_form_and_its_row(db):
    arena, four = Arena("d20"), {"count-ready-bandit": 4}
    road = making.scene(arena)
    assert arena.preview("new_cue", road, "fight", **four) == "Fair for a party of 4"
    making.prepare(arena, road, "fight", **four)
    assert "For a party of 4 Fair" in making.rows(arena, road)[0]


def test_a_scenes_fights_are_each_weighed_on_their_own(db):
    arena = Arena("d20")
    road = making.scene(arena)
    making.prepare(arena, road, "fight", **{"count-ready-champion": 1})
    champion = arena.campaign.characters.get(name="Champion")
    ghost = Character.objects.create(campaign=arena.campaign, name="Ghost", is_npc=True)
    making.prepare(arena, road, "fight", **{f"count-{champion.pk}": 2})
    making.prepare(arena, road, "fight", **{f"count-{champion.pk}": 1, f"count-{ghost.pk}": 1})
    Character.objects.filter(pk=champion.pk).update(health_lost=champion.health - 1)
    wounded, fresh_copies, unknown = making.rows(arena, road)
    assert "For a party of 4 Easy" in wounded
    assert "For a party of 4 Deadly" in fresh_copies
    assert "For a party" not in unknown
