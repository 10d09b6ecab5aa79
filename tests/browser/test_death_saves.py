"""A death save takes one tap on a small phone, in a fight and after it."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.fights.initiative import declare_actions
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.browser.controls import expect_whole
from tests.browser.table import press, show_faces, sit
from tests.fights.brawl import Brawl
from tests.moves import fresh, play, start_fight
from tests.remote_group import remote


@override_settings(ALLOWED_HOSTS=["testserver"])
def tam_is_dying_on_his_turn():
    brawl = Brawl("d20")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(house_rules={"dying": True}, real_dice=True)
    start_fight(brawl)
    for character, face in ((brawl.tam, 20), (brawl.mira, 1)):
        declare_actions(Tap(Visit(fresh(brawl.gm.member)), None, [face]), character=character, actions=1)
    play(brawl.gm, "change_health", brawl.tam, amount=8)
    return remote(brawl)


def test_on_the_turn_and_then_on_the_status(shared_server, phone, laptop):
    group = shared_server.call(tam_is_dying_on_his_turn)
    ben = sit(phone(shared_server, group.ben, viewport={"width": 320, "height": 568}), group.ben)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    button = ben.get_by_role("button", name="Death save")
    ben.get_by_label("Real dice").check()

    expect(gm.locator("#board").get_by_role("button", name="Death save")).to_be_visible()
    expect_whole(ben, button)
    button.click()
    show_faces(ben, 1)
    expect(ben.get_by_text("2 of 3 failures")).to_be_visible()
    expect(button).to_have_count(0)

    gm.on("dialog", lambda dialog: dialog.accept())
    press(gm, "End the fight")
    expect(button).to_be_visible()
    expect_whole(ben, button)
    button.click()
    show_faces(ben, 9)
    expect(ben.locator("#my-health")).to_have_text("dead")
