"""Whole fights in both rulesets, within the budgets of taps, in which the GM types no number.

The players have phones and the GM has a laptop. Real dice choose the faces that the story depends on.
"""

import re
from types import SimpleNamespace
from unittest.mock import patch

from playwright.sync_api import expect

from campaigns.manage.services import create_campaign
from campaigns.models import Campaign, Character, Member, User, Weapon, new_id
from campaigns.models.counters import Counter, store_counters
from rolls.fights.initiative import declare_actions
from rolls.fights.services import bring_in
from rolls.models import SavedRoll
from rolls.play.setups import FightSetup, Foe
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules.dice import RandomDice
from tests.browser.controls import expect_whole
from tests.browser.table import COUNT_TAPS, board, cards, pick, send, show_faces, sit, taps
from tests.browser.test_joined_cards import AS_DRAWN
from tests.group import Person
from tests.remote_group import remote

SHORT_PHONE = {"width": 360, "height": 640}
RECORD_TYPING = """addEventListener("input", ({ target }) => {
  if (target.matches("[type=checkbox], [type=radio], select")) return;
  sessionStorage.typed = (sessionStorage.typed ?? "") + target.value;
}, true)"""


class NewCampaign:
    """A campaign as its preset starts it, with a GM and two players. Every score and level is 0."""

    def __init__(self, ruleset, preset=""):
        founder = User.objects.create(username=new_id())
        seat = create_campaign(user=founder, name="The Barrow", ruleset=ruleset, gm_name="Odo", preset=preset)
        Campaign.objects.filter(pk=seat.campaign_id).update(real_dice=True, screen_token=seat.campaign_id)
        self.campaign = Campaign.objects.get(pk=seat.campaign_id)
        self.gm = Person(self.campaign, "Gwen", is_gm=True)
        self.ana, self.ben = Person(self.campaign, "Ana"), Person(self.campaign, "Ben")

    def skill(self, name):
        return self.campaign.skills.get(name=name)

    def character(self, name, person=None, counters=(), **fields):
        return Character.objects.create(
            campaign=self.campaign,
            name=name,
            player=person and person.member,
            is_npc=not person,
            counters=store_counters(counters),
            **fields,
        )

    def start_fight(self, foes, initiative):
        """`initiative` holds the face of each hero's die. The foes roll fives."""
        setup = FightSetup(foes=tuple(Foe(npc=npc.pk, count=count) for npc, count in foes.items()))
        with patch.object(RandomDice, "roll", lambda _dice, sides: (5,) * len(sides)):
            bring_in(self.tap(None), setup=setup)
        for hero, face in initiative.items():
            declare_actions(self.tap([face]), character=hero, actions=1)

    def tap(self, faces):
        return Tap(Visit(Member.objects.get(pk=self.gm.member.pk)), None, faces)


def fifth_edition_fight():
    """The order is Mira, Tam, the troll and three skeletons. No skeleton can make its save."""
    game = NewCampaign("d20", "fifth-edition")
    dexterity = game.campaign.attributes.get(name="Dexterity")
    slots, channel = Counter("Spell slots", 3, 3, "long"), Counter("Channel divinity", 0, 1, "short")
    mira = game.character(
        "Mira", game.ana, [Counter("Arrows", 20)], health=9, defence=14, scores={dexterity.pk: 3}
    )
    tam = game.character("Tam", game.ben, [slots, channel], health=30, defence=16)
    troll = game.character("Troll", health=84, defence=15, attacks_a_turn=3, scores={dexterity.pk: 1})
    skeleton = game.character("Skeleton", health=13, defence=13)
    fire = {"effect": "save", "save_skill": game.skill("Dexterity Save"), "save_target": 21}
    for character, name, formula, fields in [
        (mira, "Rapier", "1d8+3", {"skill": game.skill("Finesse Attack")}),
        (tam, "Mace", "1d6", {"skill": game.skill("Melee Attack")}),
        (tam, "Burning hands", "3d6", {"kind": "spell", **fire}),
        (tam, "Healing word", "1d4+3", {"kind": "spell", "effect": "heal"}),
        (troll, "Claw", "1d6+4", {"skill": game.skill("Melee Attack"), "to_hit": 7}),
        (skeleton, "Shortsword", "1d6+2", {"skill": game.skill("Melee Attack")}),
    ]:
        Weapon.objects.create(character=character, name=name, formula=formula, **fields)
    SavedRoll.objects.create(character=mira, formula="2d6", label="Sneak attack")
    game.start_fight({troll: 1, skeleton: 3}, {mira: 18, tam: 15})
    return remote(game)


def two_d8_fight():
    """The witch acts first."""
    game = NewCampaign("2d8")
    dodge = game.skill("Dodge")
    mira = game.character("Mira", game.ana, health=30, hero_points=1, levels={dodge.pk: 2})
    tam = game.character("Tam", game.ben, health=30, hero_points=0, levels={dodge.pk: 2})
    witch = game.character("Witch", health=20)
    save = {"effect": "save", "save_skill": dodge, "save_target": 11}
    Weapon.objects.create(character=witch, name="Hellfire", kind="spell", formula="4d8", **save)
    game.start_fight({witch: 1}, {mira: 2, tam: 1})
    return remote(game)


def take_seats(server, game, phone, laptop):
    ana, ben = (phone(server, person, viewport=SHORT_PHONE) for person in (game.ana, game.ben))
    pages = SimpleNamespace(gm=laptop(server, game.gm), ana=ana, ben=ben)
    for name, page in vars(pages).items():
        page.add_init_script(COUNT_TAPS)
        page.add_init_script(RECORD_TYPING)
        sit(page, getattr(game, name)).get_by_label("Real dice").check()
        taps(page)
    pages.screen = laptop(server, viewport={"width": 1280, "height": 720})
    pages.screen.goto(f"/screen/{game.campaign.pk}/")
    return pages


def roll(page, *faces):
    """Enter real dice. Those taps don't count, since a table that lets Tableside roll never makes them."""
    before = taps(page)
    show_faces(page, *faces)
    page.evaluate("count => window.taps = count", before)


def tap(page, name, within="#board"):
    """Tap a button that must be whole on the screen, with no scrolling."""
    button = page.locator(within).get_by_role("button", name=name).first
    expect(button).to_be_in_viewport(ratio=0.99)
    button.click()


def row(page, name):
    return page.locator(".order li", has_text=name)


def expect_health(page, text):
    expect(page.locator("#my-health")).to_contain_text(text)


def typed_by(page):
    return page.evaluate("sessionStorage.typed ?? ''")


def sneak_attack(table):
    ana = table.ana
    tap(ana, "Attack Troll")
    roll(ana, 15)
    ana.get_by_label("Sneak attack").check()
    expect_whole(ana, ana.locator("#board .foes button, .dock .counter"))
    tap(ana, "Rapier damage")
    roll(ana, 5, 4, 4)
    expect(row(table.gm, "Troll")).to_contain_text("68/84")
    expect(cards(table.ben).first.locator("summary")).to_contain_text("Sneak attack +2d6")
    assert taps(ana) == 3
    tap(ana, "Done")


def blessing(table):
    gm = table.gm
    expect(table.ben).to_have_title(re.compile("Your turn"))
    row(gm, "Mira").click()
    tap(gm, "Conditions", "#dialog")
    tap(gm, "Duration, modifier", "#dialog")
    gm.get_by_label("Or any words").fill("Blessed")
    pick(gm, "Tam", "10 rounds", "+1d4")
    send(gm)
    expect(table.screen.locator(".order .conditions")).to_have_text(["Blessed", "Blessed"])
    # Three taps reach the form, as they reach any condition. Four more make up a new one for two heroes.
    assert taps(gm) == 7


def fire_on_three_foes(table):
    gm, ben = table.gm, table.ben
    tap(ben, "Burning hands")
    pick(ben, "Skeleton 1", "Skeleton 2", "Skeleton 3")
    ben.locator("#dialog .dialog-foot .btn-primary").click()
    roll(ben, 6, 6, 6)
    expect(ben.locator("#log .recipient", has_text="full damage")).to_have_count(3)
    expect(ben.locator("#log .roll.joins-previous")).to_have_count(4)
    expect(ben.locator("#log .news.joins-previous")).to_have_count(3)
    saves = [f"Skeleton {number} Dexterity Save" for number in (1, 2, 3)]
    assert ben.evaluate(AS_DRAWN)[0] == ["Tam Burning hands", *saves]
    assert (taps(ben), taps(gm)) == (5, 0)
    tap(ben, "Spell slots: take one off", ".dock")
    expect(ben.locator(".dock")).to_contain_text("2/3")
    assert taps(ben) == 1

    gm.locator("#log article", has_text="Burning hands").locator("summary").first.click()
    gm.get_by_role("link", name="Apply, fix or reveal").click()
    tap(gm, "Half", '#dialog [aria-label="Skeleton 2"]')
    expect(row(gm, "Skeleton 2")).to_contain_text("4/13")
    assert taps(gm) == 3
    tap(ben, "Done")


def three_attacks(table):
    gm = table.gm
    for number, victim in enumerate(["Tam", "Mira", "Mira"], 1):
        expect(board(gm)).to_contain_text(f"Attack {number} of 3")
        tap(gm, f"Attack {victim}")
        roll(gm, 12)
        tap(gm, "Claw damage")
        roll(gm, 3)
        assert taps(gm) == 2
    expect_health(table.ben, "23/30")
    expect(row(table.screen, "Mira")).to_contain_text("dying")


def blessing_again(gm):
    """An earlier condition has a tile, which gives it on the same terms."""
    taps(gm)
    row(gm, "Troll").click()
    tap(gm, "Conditions", "#dialog")
    tap(gm, "Blessed", "#dialog")
    expect(row(gm, "Troll")).to_contain_text("Blessed")
    assert taps(gm) == 3


def toggle_paralysis(gm):
    taps(gm)
    row(gm, "Tam").click()
    tap(gm, "Conditions", "#dialog")
    tap(gm, "Paralysed", "#dialog")
    expect(gm.locator("#dialog")).to_be_hidden()
    assert taps(gm) == 3


def next_round(gm, number):
    tap(gm, "Next round")
    expect(board(gm)).to_contain_text(f"Round {number}")


def death_save(ana, face):
    taps(ana)
    tap(ana, "Death save")
    roll(ana, face)
    assert taps(ana) == 1


def paralysed_hero(table):
    gm = table.gm
    toggle_paralysis(gm)
    tap(gm, "Attack Tam")
    # The attacker has advantage, and so two dice.
    roll(gm, 2, 3)
    next_round(gm, 2)
    expect(board(table.ben)).to_contain_text("Now Mira · next Troll")
    death_save(table.ana, 12)
    expect(row(gm, "Tam")).to_contain_text("skipped")
    expect(row(gm, "Troll")).to_have_attribute("aria-current", "step")
    toggle_paralysis(gm)


def healing_the_dying(table):
    ana, ben = table.ana, table.ben
    next_round(table.gm, 3)
    for page in (ana, table.gm):
        expect(page.locator("#table").get_by_text("1 of 3 successes")).to_be_in_viewport(ratio=0.99)
    death_save(ana, 4)
    taps(ben)
    tap(ben, "Healing word")
    tap(ben, "Heal Mira", "#dialog")
    roll(ben, 2)
    expect_health(ana, "5/9")
    expect(ana.locator("#status")).not_to_contain_text("successes")
    assert taps(ben) == 2

    # The smallest phones have no room for counters beside a turn, and keep them one tap away.
    ben.set_viewport_size({"width": 320, "height": 568})
    tap(ben, "Tam", "#status")
    tap(ben, "Spell slots: take one off", "#dialog")
    expect(ben.locator("#dialog")).to_contain_text("1/3")
    tap(ben, "Close", "#dialog")


def end_of_the_blessing(table):
    """The blessing began in Tam's first turn, so it ends as his eleventh starts."""
    ana = table.ana
    for number in range(4, 12):
        next_round(table.gm, number)
    expect(board(ana)).to_contain_text("Round 11")
    tap(ana, "Attack Troll")
    roll(ana, 2, 4)
    expect(cards(ana).first.locator("summary")).to_contain_text("Blessed +1d4")
    tap(ana, "Done")
    expect(ana.locator("#status")).not_to_contain_text("Blessed")
    expect(table.screen.locator(".order .conditions")).to_have_count(0)


def short_rest(table):
    gm = table.gm
    gm.once("dialog", lambda question: question.accept())
    tap(gm, "End the fight")
    taps(gm)
    tap(gm, "Rest the party", "#party")
    tap(gm, "Short rest", "#dialog")
    expect(table.ben.locator(".dock .counter b")).to_have_text(["1/3", "1/1"])
    assert taps(gm) == 2


def test_a_fight_in_the_fifth_edition_style(shared_server, phone, laptop):
    table = take_seats(shared_server, shared_server.call(fifth_edition_fight), phone, laptop)
    sneak_attack(table)
    blessing(table)
    fire_on_three_foes(table)
    three_attacks(table)
    paralysed_hero(table)
    healing_the_dying(table)
    end_of_the_blessing(table)
    blessing_again(table.gm)
    short_rest(table)
    assert typed_by(table.gm) == "Blessed"


def test_a_spell_against_dodge_saves_with_a_late_hero_point(shared_server, phone, laptop):
    table = take_seats(shared_server, shared_server.call(two_d8_fight), phone, laptop)
    gm, ana, ben = table.gm, table.ana, table.ben
    tap(gm, "Hellfire")
    pick(gm, "Mira", "Tam")
    gm.locator("#dialog .dialog-foot .btn-primary").click()
    roll(gm, 5, 5, 5, 5)
    assert taps(gm) == 4
    for player in (ben, ana):
        tap(player, "Roll Dodge")
        roll(player, 3, 4)
        expect_health(player, "10/30")
        assert taps(player) == 1
    tap(ana, "Add a hero point")
    roll(ana, 7)
    expect_health(ana, "20/30")
    expect(table.screen.locator(".recipient")).to_have_text(
        ["Mira Saved half damage", "Tam Failed full damage"]
    )
    assert (taps(ana), taps(gm), typed_by(gm)) == (1, 0, "")
