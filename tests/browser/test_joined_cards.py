"""An attack and its damage are one card on every page, whatever was rolled between them."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.models import Entry
from tests import remote_group
from tests.browser.table import sit
from tests.fights.brawl import Brawl

# The titles of the rolls from top to bottom, with those of one card in one list.
AS_DRAWN = """() => {
  const box = (card) => card.getBoundingClientRect();
  const rolls = [...document.querySelectorAll(".roll[id]")];
  rolls.sort((one, other) => box(one).top - box(other).top);
  const cards = [];
  rolls.forEach((roll, index) => {
    if (!index || box(roll).top - box(rolls[index - 1]).bottom > 1) cards.push([]);
    cards.at(-1).push(roll.querySelector(".entry-title").innerText.trim());
  });
  return cards;
}"""


def armed_group():
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_token=brawl.campaign.pk, real_dice=True)
    return remote_group.remote(brawl)


def newest_roll(campaign_id):
    return Entry.objects.filter(campaign=campaign_id).latest("number")


def test_damage_joins_its_attack_through_fixes_and_reloads(shared_server, laptop, phone, remote):
    group = shared_server.call(armed_group)
    gm, ana = remote(shared_server, group.gm), remote(shared_server, group.ana)
    ben, tv = sit(phone(shared_server, group.ben), group.ben), laptop(shared_server)
    tv.goto(f"/screen/{group.campaign.pk}/")

    def expect_cards(*cards, mark=None):
        for page in (ben, tv):
            expect(page.locator(mark or ".roll[id]")).to_have_count(1 if mark else sum(map(len, cards)))
            assert page.evaluate(AS_DRAWN) == list(cards)

    ana.roll(group.mira, group.skills["Sword"], hand="on", **{"face-1": 6, "face-2": 6})
    hit = shared_server.call(newest_roll, group.campaign.pk)
    gm.roll(group.tam, group.skills["Spot"])
    ana.post("damage", group.mira, group.sabre, hit)
    joined = (["Mira Sword", "Sabre damage"], ["Tam Spot"])
    expect_cards(*joined)

    gm.post("correct", shared_server.call(newest_roll, group.campaign.pk), flat=2)
    expect_cards(*joined, mark=".kind-damage[id]:has-text('Corrected')")
    gm.post("hide", hit, audience="gm")
    expect_cards(["Tam Spot"])
    gm.post("reveal", hit)
    expect_cards(*joined)
    gm.post("void", shared_server.call(newest_roll, group.campaign.pk).redraws_id)
    expect_cards(*joined, mark=".voided[id]")

    ben.goto(group.ben.url("history"))
    assert ben.evaluate(AS_DRAWN) == list(joined)
    # The reading order needs a browser that knows `reading-flow`.
    if ben.evaluate("CSS.supports('reading-flow', 'flex-visual')"):
        attack = ben.locator(".roll", has_text="Mira Sword")
        attack.locator("summary").press("Tab")
        expect(ben.locator(".kind-damage[id] summary")).to_be_focused()
