"""The buttons on the log's cards, tapped by their place on the screen."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.controls import misplaced_controls
from tests.browser.table import cards, sit
from tests.fights.brawl import Brawl
from tests.moves import play
from tests.remote_group import remote


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_two_wounds():
    brawl = Brawl("2d8")
    Character.objects.filter(pk=brawl.mira.pk).update(health=100)
    for amount in (5, 50):
        play(brawl.ana, "change_health", brawl.mira, amount=amount)
    return remote(brawl)


def health_lost(character):
    return Character.objects.get(pk=character.pk).health_lost


def tap_at_the_end_of(card):
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    card.page.mouse.click(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)


def test_a_wound_is_taken_back_from_its_own_line_and_can_be_put_back(shared_server, phone, laptop):
    group = shared_server.call(seat_with_two_wounds)
    ana, gm = sit(phone(shared_server, group.ana), group.ana), sit(laptop(shared_server, group.gm), group.gm)
    asked = []
    ana.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    assert misplaced_controls(ana.locator("#log")) == []

    tap_at_the_end_of(cards(ana).filter(has_text="takes 50"))
    struck_out = gm.locator("#log .voided")
    expect(struck_out).to_contain_text("takes 50")
    assert asked == ["Take back “Mira takes 50 damage”? It stays in the log, struck out."]
    assert shared_server.call(health_lost, group.mira) == 5
    expect(ana.locator("#log .voided")).to_be_visible()
    expect(ana.get_by_role("button", name="Put back")).to_have_count(0)
    assert misplaced_controls(gm.locator("#log")) == []

    tap_at_the_end_of(struck_out)
    expect(ana.locator("#log .voided")).to_have_count(0)
    assert shared_server.call(health_lost, group.mira) == 55
