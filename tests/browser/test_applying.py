"""Applying a roll, and changing a share, by tapping."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests import remote_group
from tests.browser.table import COUNT_TAPS, pick, press, send, sit, taps
from tests.fights.brawl import Brawl


def group_and_foe():
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(real_dice=True)
    return remote_group.remote(brawl), brawl.goblin.pk


def test_a_player_applies_a_roll_and_the_gm_halves_a_share_in_three_taps(
    shared_server, laptop, phone, remote
):
    group, goblin_id = shared_server.call(group_and_foe)
    remote(shared_server, group.gm).post("start_fight", **{f"count-{goblin_id}": 3})
    ana, ben = (sit(phone(shared_server, each), each) for each in (group.ana, group.ben))
    gm = sit(laptop(shared_server, group.gm), group.gm)
    remote(shared_server, group.ana).post("free_roll", group.mira, formula="1d8", hand="on", **{"face-1": 4})
    ben.locator("#log .kind-free summary").click()
    expect(ben.get_by_role("link", name="Apply")).to_be_hidden()

    ana.locator("#log .kind-free summary").click()
    ana.get_by_role("link", name="Apply").click()
    pick(ana, "Goblin 1", "Goblin 2")
    ana.get_by_role("radiogroup", name="Goblin 2").get_by_label("Double").check()
    send(ana)
    lines = ben.locator("#log .recipient")
    expect(lines).to_have_text(["Goblin 1 full damage", "Goblin 2 double damage"])

    gm.evaluate(COUNT_TAPS)
    gm.locator("#log .kind-free summary").click()
    gm.get_by_role("link", name="Apply, fix or reveal").click()
    expect(gm.locator("#dialog .share-row")).to_have_count(2)
    press(gm, "Half", within='#dialog [aria-label="Goblin 2"]')
    expect(lines).to_have_text(["Goblin 1 full damage", "Goblin 2 half damage"])
    assert taps(gm) == 3
