"""The standing cast, armed and with health, and ways to read their fight."""

from campaigns.models import Character, Weapon
from rolls.fights.initiative import declare_actions
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.group import Group
from tests.moves import fresh, newest, play, start_fight, this_round
from tests.pages import soup, words


class Brawl(Group):
    """Sword totals: Mira +5, a goblin +3. Every weapon does a d6."""

    def __init__(self, ruleset):
        super().__init__(ruleset)
        self.goblin = self.add_character("Goblin", [0] * 4, {"Sword": 3}, is_npc=True)
        for character, health, defence, armour in [
            (self.mira, 12, 11, 1),
            (self.tam, 8, 9, 0),
            (self.goblin, 6, 13, 0),
        ]:
            character.health, character.defence, character.armour = health, defence, armour
            character.save()
        self.sabre = Weapon.objects.create(character=self.mira, skill=self.skills["Sword"], name="Sabre")
        self.spear = Weapon.objects.create(character=self.goblin, skill=self.skills["Sword"], name="Spear")

    def begin(self, dice, *, mira=(9,), tam=2, goblins=(5,), **data):
        """Start a fight in which these are the initiatives."""
        dice(*goblins, *mira, tam)
        start_fight(self, {self.goblin: len(goblins)}, **data)
        play(self.ana, "declare", self.mira, actions=len(mira))
        play(self.ben, "declare", self.tam)

    def named(self, name):
        return Character.objects.filter(campaign=self.campaign, name=name).latest("created")

    def attack(self, character, foe, **data):
        play(self.controller(character), "attack", character, foe=foe.pk, **data)
        return newest(kind="check")

    def damage(self, hit, person=None, **data):
        play(
            person or self.controller(hit.character),
            "damage",
            hit.character,
            hit.character.weapons.get(),
            hit,
            **data,
        )
        return newest(kind="damage")

    def finish(self, character, at, person=None, **data):
        play(
            person or self.controller(character),
            "finish_action",
            character,
            round=this_round(),
            at=at,
            **data,
        )

    def controller(self, character):
        return {self.mira: self.ana, self.tam: self.ben}.get(character, self.gm)


def order(person):
    """The order as the person sees it, with a star at the marker."""
    rows = soup(person.get("long_list", "order")).select(".order li")
    return ["*" * row.has_attr("aria-current") + words(row) for row in rows]


def marked(person):
    return [row.bdi.text for row in soup(person.get("long_list", "order")).select("[aria-current]")]


def health(character):
    return fresh(character).health_now


def party_rolls_ones(gm):
    """So that no foe falls before its turn."""
    gm.refresh_from_db()
    for fighter in Visit(gm).round.undeclared:
        declare_actions(Tap(Visit(gm), None, [1]), character=fighter.character, actions=1)


def mira_acts_twice_running(gm, mira):
    gm.refresh_from_db()
    declare_actions(Tap(Visit(gm), None, [10, 10]), character=mira, actions=2)
    party_rolls_ones(gm)
