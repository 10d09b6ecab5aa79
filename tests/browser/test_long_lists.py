from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Weapon
from rolls.fights.initiative import declare_actions
from rolls.models import Place
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.browser.table import call_check, cards, press, sit
from tests.browser.tour import WIDTH, Tour
from tests.fights.brawl import Brawl
from tests.moves import start_fight
from tests.remote_group import remote, seat_group
from tests.table.test_big_boards import crowd


def seat_a_crowd():
    group = seat_group()
    crowd(group, 30)
    return group


def test_the_gm_finds_and_rolls_for_someone_beyond_the_first_rows(shared_server, phone):
    group = shared_server.call(seat_a_crowd)
    gm = sit(
        phone(shared_server, group.gm, viewport={"width": WIDTH, "height": 640}, reduced_motion="reduce"),
        group.gm,
    )
    call_check(gm, "Spot")
    press(gm, "Show all", "#board")
    gm.get_by_label("Find a character").fill("029")
    expect(gm.locator(".long-list li:visible")).to_have_count(1)
    tour = Tour()
    tour.inspect(gm, "a long list", "#dialog")
    assert tour.faults == []
    press(gm, "Roll for Extra 029", "#dialog")
    expect(cards(gm).first).to_contain_text("Extra 029 Spot")


def five_against_twelve():
    """The whole party acts first, on one initiative."""
    brawl = Brawl("2d8")
    brawl.campaign.real_dice = True
    brawl.campaign.save()
    crowd(brawl, 3, player=brawl.ben.member)
    Weapon.objects.create(character=brawl.mira, skill=brawl.skills["Sword"], name="Stiletto")
    with override_settings(ALLOWED_HOSTS=["testserver"]):
        start_fight(brawl, {brawl.goblin: 12})
    gm = brawl.gm.member
    gm.refresh_from_db()
    for fighter in Visit(gm).round.undeclared:
        declare_actions(Tap(Visit(gm), None, [10]), character=fighter.character, actions=1)
    return remote(brawl)


def last_weapon_of(character):
    return Weapon.objects.get(pk=Place.objects.get(character=character).weapon_id).name


def test_nobody_is_missing_from_a_fight_of_five_against_twelve(shared_server, phone, laptop):
    group = shared_server.call(five_against_twelve)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    ana = sit(phone(shared_server, group.ana, viewport={"width": 320, "height": 568}), group.ana)
    expect(gm.locator(".order li")).to_have_count(17)
    ana.get_by_label("Stiletto").check()
    press(ana, "3 more foes")
    dialog = ana.locator("#dialog")
    expect(dialog.get_by_label("Stiletto")).to_be_checked()
    press(ana, "Attack Goblin 12", "#dialog")
    expect(dialog).to_be_hidden()
    expect(cards(gm).filter(has_text="Mira Stiletto")).to_contain_text("Goblin 12")
    assert shared_server.call(last_weapon_of, group.mira) == "Stiletto"
