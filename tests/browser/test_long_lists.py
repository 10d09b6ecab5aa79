from playwright.sync_api import expect

from tests.browser.table import call_check, cards, press, sit
from tests.browser.tour import WIDTH, Tour
from tests.remote_group import seat_group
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
