"""Links are copied at one tap, with no clipboard API."""

from playwright.sync_api import expect

from tests.browser.table import press, sit
from tests.remote_group import seat_group


def copied_link(page):
    """Tap the button, and return what a paste then gives."""
    press(page, "Copy the link")
    expect(page.locator(".share [role=status]")).to_contain_text("Copied")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), { id: 'paste' }))")
    page.locator("#paste").press("ControlOrMeta+v")
    return page.locator("#paste").input_value()


def test_the_gm_copies_every_link_and_the_tv_has_no_button(shared_server, phone, laptop):
    group, origin = shared_server.call(seat_group), shared_server.browser_url
    gm = sit(phone(shared_server, group.gm), group.gm)
    assert gm.evaluate("navigator.clipboard") is None
    invite = f"{origin}/join/{group.campaign.invite_token}/"
    assert copied_link(gm) == invite

    gm.goto(group.gm.url("member", group.ana.member))
    press(gm, "Make a seat link")
    assert copied_link(gm).startswith(f"{origin}/link/")

    gm.goto(group.gm.url("members"))
    assert copied_link(gm) == invite

    gm.goto(group.gm.url("screen_settings"))
    press(gm, "Make a link")
    press(gm, "Show the join code")
    expect(gm.get_by_text("Showing")).to_be_visible()
    tv = laptop(shared_server)
    tv.goto(copied_link(gm))
    expect(tv.locator(".share-address")).to_have_text(invite)
    expect(tv.get_by_role("button")).to_have_count(0)
