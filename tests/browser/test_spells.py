"""Spells from a phone, within their budgets of taps."""

from playwright.sync_api import expect

from campaigns.models import Campaign, Character
from rolls.fights.services import bring_in
from rolls.play.setups import FightSetup, Foe
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests import remote_group
from tests.browser.table import COUNT_TAPS, pick, press, send, sit, taps
from tests.browser.test_joined_cards import AS_DRAWN
from tests.fights.brawl import mira_acts_twice_running
from tests.spells.casters import Casters


def miras_turn():
    table = Casters("2d8")
    Campaign.objects.filter(pk=table.campaign.pk).update(real_dice=True, screen_token=table.campaign.pk)
    Character.objects.filter(pk=table.tam.pk).update(health_lost=8)
    bring_in(Tap(Visit(table.gm.member), None), setup=FightSetup(foes=(Foe(npc=table.goblin.pk, count=3),)))
    mira_acts_twice_running(table.gm.member, table.mira)
    return remote_group.remote(table)


def test_a_spell_on_three_foes_and_the_healing_of_a_friend(shared_server, phone, laptop):
    table = shared_server.call(miras_turn)
    ana = phone(shared_server, table.ana)
    ana.add_init_script(COUNT_TAPS)
    sit(ana, table.ana)

    press(ana, "Fire", "#board")
    pick(ana, "Goblin 1", "Goblin 2", "Goblin 3")
    send(ana)
    expect(ana.locator("#log .recipient", has_text="damage")).to_have_count(3)
    expect(ana.locator("#log .joins-previous")).to_have_count(3)
    assert taps(ana) == 5
    assert ana.evaluate(AS_DRAWN) == [["Mira Fire", *(f"Goblin {n} Agility save" for n in (1, 2, 3))]]

    press(ana, "Mend", "#board")
    press(ana, "Heal Tam", "#dialog")
    expect(ana.locator("#log")).to_contain_text("is up again")
    assert taps(ana) == 2
