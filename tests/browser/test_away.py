"""A character is marked as away in two taps, and is back in two."""

from playwright.sync_api import expect

from tests.browser.table import press, sit
from tests.group import Group
from tests.remote_group import remote


def seat():
    return remote(Group("2d8"))


def test_a_player_leaves_and_the_gm_brings_them_back(shared_server, laptop, phone):
    group = shared_server.call(seat)
    gm, ana = laptop(shared_server, group.gm), phone(shared_server, group.ana)
    sit(gm, group.gm)
    sit(ana, group.ana)
    press(ana, "Mira Skills")
    press(ana, "Away tonight", "#dialog")
    expect(gm.locator("#party")).to_contain_text("Away tonight")
    expect(ana.locator("#my-pad")).to_contain_text("Away")
    press(gm, "Mira", "#party")
    press(gm, "Back at the table", "#dialog")
    expect(ana.locator("#my-pad")).to_contain_text("Skills")
