"""From a blank sheet with no chance to a trained skill, on the smallest phone."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.controls import cut_off
from tests.browser.table import board, cards, pick, press, send, sit
from tests.group import Group
from tests.moves import challenge, play
from tests.remote_group import remote, seat_group

SMALLEST = {"width": 320, "height": 568}


def seat_with_a_blank_sheet():
    group = seat_group("2d8")
    Character.objects.filter(pk=group.mira.pk).update(scores={}, levels={})
    return group


def test_both_are_told_of_no_chance_and_a_granted_level_mends_it(shared_server, phone, laptop):
    group = shared_server.call(seat_with_a_blank_sheet)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    ana = sit(phone(shared_server, group.ana, viewport=SMALLEST), group.ana)

    press(gm, "Call a check")
    pick(gm, "Spot", "Easy 9")
    expect(gm.locator("#no-chance")).to_have_text("No chance for Mira.")
    pick(gm, "Tam")
    expect(gm.locator("#no-chance")).to_be_empty()
    pick(gm, "Whole party")
    send(gm)
    expect(board(ana)).to_contain_text("Train it on your sheet")
    expect(ana.locator(".shielded")).to_have_count(0)
    assert cut_off(ana.locator(".line[open] :is(button, a)")) == []

    press(gm, "Improve the party")
    gm.get_by_label("Skill levels", exact=True).fill("1")
    send(gm)
    expect(board(ana)).to_contain_text("Spend a level")
    expect(ana.locator(".shielded")).to_have_count(0)
    board(ana).get_by_text("Spend a level").click()
    ana.locator("#dialog .chip", has_text="Spot").click()
    send(ana)
    expect(board(ana)).not_to_contain_text("The target is out of reach")

    ana.on("dialog", lambda question: question.accept())
    cards(ana).filter(has_text="improves Spot").get_by_role("button").click()
    expect(board(ana)).to_contain_text("Spend a level")


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_after_miras_turn():
    group = Group("2d8")
    play(group.gm, "grant", levels=1, who=group.mira.pk)
    play(group.ana, "pass_turn", challenge(group, "Climb", order="turns"), group.mira)
    return remote(group)


def test_the_skills_and_the_offer_show_while_others_act_in_a_challenge(shared_server, phone):
    group = shared_server.call(seat_after_miras_turn)
    ana = sit(phone(shared_server, group.ana), group.ana)
    expect(ana.locator(".line[open]")).to_contain_text("Done: Mira")
    expect(ana.get_by_role("button", name="Spend 1 skill level")).to_be_visible()
