"""Words and cards that have little room, or lie on a dark ground."""

import re

from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.models import Entry
from tests.browser.table import sit
from tests.group import Group
from tests.history.evening import challenge, check
from tests.remote_group import RemotePerson

LINES = """cell => {
  const range = new Range();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""


def party_of_four():
    group = Group("2d8")
    for name in ("Björn", "Sefa"):
        group.add_character(name, [0] * 4, {})
    challenge(group)
    check(group, group.ana, group.mira, "Climb", (4, 4))
    Campaign.objects.filter(pk=group.campaign.pk).update(
        screen_token=group.campaign.pk, screen_shows_invite=True
    )
    return RemotePerson(group.gm), Entry.objects.get(campaign=group.campaign, kind="check")


def test_the_party_fits_a_phone_with_its_attributes_whole(shared_server, phone):
    gm, _ = shared_server.call(party_of_four)
    page = phone(shared_server, gm)
    page.goto(gm.url("party"))
    assert page.get_by_role("link", name="Intelligence").evaluate(LINES) == 1
    assert page.locator("#totals").evaluate("frame => frame.scrollWidth === frame.clientWidth")


def test_the_join_code_leaves_the_newest_card_its_room(shared_server, laptop):
    gm, _ = shared_server.call(party_of_four)
    screen = laptop(shared_server)
    screen.goto(f"/screen/{gm.campaign.pk}/")
    assert screen.evaluate("document.querySelector('.roll').offsetWidth / innerWidth") > 0.4


def test_a_voided_card_can_be_read_in_the_bottom_strip(shared_server, phone):
    gm, roll = shared_server.call(party_of_four)
    page = sit(phone(shared_server, gm, reduced_motion="reduce"), gm)
    page.evaluate(
        "url => htmx.ajax('POST', url, { swap: 'none', values: { key: '0123456789abcdef' } })",
        gm.url("void", roll),
    )
    expect(page.locator("#latest .voided")).to_have_css("background-color", re.compile(r"^rgb\("))
