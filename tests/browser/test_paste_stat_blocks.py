"""A GM makes an NPC with one paste and one tap."""

from playwright.sync_api import expect

from tests.browser.table import press, seat_with_real_dice
from tests.browser.tour import WIDTH, Tour
from tests.campaigns.spreadsheets.stat_block_texts import FROM_A_PDF


def test_a_paste_is_previewed_and_saved_and_other_text_stays_in_the_box(shared_server, phone):
    group = shared_server.call(seat_with_real_dice, "d20")
    gm = phone(shared_server, group.gm, viewport={"width": WIDTH, "height": 640})
    gm.goto(group.gm.url("new_npc"))
    gm.get_by_role("link", name="Paste a stat block").click()
    expect(gm.get_by_role("button", name="Read the text")).to_be_visible()
    gm.wait_for_load_state()

    box = gm.get_by_label("One stat block, or several")
    box.fill("A shopping list")
    expect(gm.locator("#problems")).to_contain_text("No stat block was found")
    expect(box).to_have_value("A shopping list")

    box.fill(FROM_A_PDF)
    expect(gm.locator("#preview")).to_contain_text("Recharge 5-6")
    gm.once("dialog", lambda dialog: dialog.accept())
    gm.go_back()
    gm.get_by_role("link", name="Paste a stat block").click()
    expect(box).to_have_value(FROM_A_PDF)
    press(gm, "Read the text")
    expect(gm.locator("#preview")).to_contain_text("Recharge 5-6")
    tour = Tour()
    tour.inspect(gm, "a pasted stat block")
    assert tour.faults == []
    press(gm, "Save 1 change")
    expect(gm.get_by_role("link", name="Kiln Warden")).to_be_visible()
    assert gm.evaluate("onDevice.keys('draft:')") == []
