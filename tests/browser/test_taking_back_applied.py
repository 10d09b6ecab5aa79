"""Apply is offered only where somebody has health, and a player undoes their own slip in it."""

from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.table import pick, press, seat_with_real_dice, send, sit


def give_health(character_id):
    Character.objects.filter(pk=character_id).update(health=30)


def test_apply_appears_with_health_and_its_player_takes_it_back(shared_server, laptop, phone, remote):
    group = shared_server.call(seat_with_real_dice)
    remote(shared_server, group.ana).post("free_roll", group.mira, formula="1d8", hand="on", **{"face-1": 4})
    gm = sit(laptop(shared_server, group.gm), group.gm)
    expect(gm.locator("#log .kind-free .gm-only")).to_have_text("Fix or reveal")

    shared_server.call(give_health, group.mira.pk)
    ana = sit(phone(shared_server, group.ana), group.ana)
    ana.locator("#log .kind-free summary").click()
    ana.get_by_role("link", name="Apply").click()
    pick(ana, "Mira")
    send(ana)
    expect(ana.locator("#my-health")).to_contain_text("26")
    ana.get_by_role("link", name="Apply").click()
    press(ana, "Take it back from Mira")
    expect(ana.locator("#my-health")).to_contain_text("30")
