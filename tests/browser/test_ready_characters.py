"""From the QR code to a character who can play, and a GM's party in a few taps."""

from playwright.sync_api import expect

from tests.browser.table import press
from tests.browser.tour import WIDTH, Tour
from tests.remote_group import seat_starter_group

# The count is kept in the tab's storage, since joining crosses pages.
COUNT_TAPS = (
    "addEventListener('pointerup', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true)"
)
NARROW = {"viewport": {"width": WIDTH, "height": 568}}


def test_two_names_and_four_taps_then_back_and_a_swap(shared_server, phone):
    group = shared_server.call(seat_starter_group)
    ben, cleo = phone(shared_server, group.ben), phone(shared_server, **NARROW)
    ben.goto(group.ben.url("choose_character"))
    cleo.add_init_script(COUNT_TAPS)
    cleo.goto(f"/join/{group.campaign.invite_token}/")
    cleo.get_by_label("Your name").click()
    cleo.keyboard.type("Cleo")
    press(cleo, "Join the table")
    cleo.get_by_label("New name for Pip").click()
    cleo.keyboard.type("Wren")
    press(cleo, "Play Pip")
    expect(cleo.locator("#my-pad bdi")).to_have_text("Wren")
    assert cleo.evaluate("sessionStorage.taps") == "4"

    press(ben, "Play Pip")
    expect(ben.locator("#ready-pip")).to_contain_text("Cleo already plays this character, as Wren.")
    press(ben, "Play Odo")
    expect(ben.locator("#my-pad bdi")).to_have_text("Odo")

    cleo.go_back()
    expect(cleo.get_by_text("You already play Wren.")).to_be_visible()
    tour = Tour()
    tour.inspect(cleo, "the ready characters")
    assert tour.faults == []
    press(cleo, "Give back Wren")
    expect(cleo.get_by_text("You gave Wren back.")).to_be_visible()
    press(cleo, "Play Ysolde")
    expect(cleo.locator("#my-pad bdi")).to_have_text("Ysolde")


def test_the_gm_adds_four_with_a_tap_each(shared_server, phone):
    group = shared_server.call(seat_starter_group, "fifth-edition")
    gm = phone(shared_server, group.gm)
    gm.goto(group.gm.url("characters"))
    gm.get_by_role("link", name="New character").click()
    names = ["Amara", "Nix", "Quill", "Torvald"]
    for name in names:
        press(gm, f"Add {name}")
    expect(gm.locator(".ready-card .tag")).to_have_count(4)
    gm.get_by_role("link", name="Characters").click()
    expect(gm.locator(".row-link strong")).to_contain_text(names)
