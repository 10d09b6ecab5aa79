"""Four characters against five goblins and a boss, by tapping."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, Character, Weapon
from campaigns.models.people import new_token
from rolls.models import Entry
from rolls.play.visit import Visit
from tests.browser.table import COUNT_TAPS, board, cards, open_tool, press, send, show_faces, sit, taps
from tests.fights.brawl import Brawl, mira_acts_twice_running, party_rolls_ones
from tests.group import Person
from tests.real_server import wait_for
from tests.remote_group import remote

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SMALL = {"viewport": {"width": 360, "height": 640}}
FOES = [*(f"Goblin {number}" for number in range(1, 6)), "Boss"]


def four_against_six(ruleset):
    """Only a bodge misses. Any blow fells a foe, and the party outlasts twelve."""
    brawl = Brawl(ruleset)
    house = {"automatics": False} if ruleset == "2d8" else {}
    Campaign.objects.filter(pk=brawl.campaign.pk).update(
        screen_token=new_token(), real_dice=True, house_rules=house
    )
    brawl.campaign.refresh_from_db()
    brawl.cleo, brawl.dev = Person(brawl.campaign, "Cleo"), Person(brawl.campaign, "Dev")
    for name, person in (("Björn", brawl.cleo), ("Sable", brawl.dev)):
        brawl.add_character(name, [2, 0, 1, 0], {}, player=person.member)
    brawl.add_character("Boss", [3, 0, 0, 0], {}, is_npc=True, health=12)
    for character in brawl.campaign.characters.all():
        character.levels[brawl.skills["Sword"].pk] = 6
        character.defence, character.hero_points = 5, 0
        if character.is_npc:
            character.scores[brawl.attributes["Dexterity"].pk] = 4
        else:
            character.health = 80
        character.save()
        if not character.weapons.exists():
            Weapon.objects.create(character=character, skill=brawl.skills["Sword"], name="Axe")
    Weapon.objects.create(character=brawl.mira, skill=brawl.skills["Sword"], name="Stiletto")
    Weapon.objects.filter(character__campaign=brawl.campaign, character__is_npc=False).update(
        formula="1d6+12"
    )
    return remote(brawl)


def acting(gm):
    """The names at the marker, NPCs first."""
    return [each.name for each in sorted(Visit(gm).round.acting_now, key=lambda each: not each.is_npc)]


def checks_of(gm):
    return list(
        Entry.objects.filter(campaign=gm.campaign_id, kind="check")
        .order_by("number")
        .values_list("outcome", flat=True)
    )


def health_of(character):
    return Character.objects.get(pk=character.pk).health_now


@pytest.fixture
def seated(shared_server, phone, laptop):
    def seat(ruleset, gm_device):
        group = shared_server.call(four_against_six, ruleset)
        group.pages = {
            "GM": laptop(shared_server, group.gm, **LAPTOP)
            if gm_device == "laptop"
            else phone(shared_server, group.gm)
        }
        people = {"Mira": group.ana, "Tam": group.ben, "Björn": group.cleo, "Sable": group.dev}
        group.pages |= {name: phone(shared_server, person, **SMALL) for name, person in people.items()}
        for name, person in {"GM": group.gm, **people}.items():
            group.pages[name].add_init_script(COUNT_TAPS)
            sit(group.pages[name], person)
        return group

    return seat


def start(gm):
    open_tool(gm, "Start a fight")
    for name in ["Goblin"] * 5 + ["Boss"]:
        press(gm, f"One more {name}", "#dialog")
    send(gm)


def strike(server, group, page, foe):
    """Attack, and roll the damage of a hit. Returns whether it hit."""
    before = len(server.call(checks_of, group.gm.member))
    expect(page.get_by_role("button", name=f"Attack {foe}")).to_be_in_viewport(ratio=1)
    press(page, f"Attack {foe}")
    [outcome] = wait_for(lambda: server.call(checks_of, group.gm.member)[before:])
    if outcome == "bodge":
        return False
    damage = board(page).locator(".offer .btn-primary")
    expect(damage).to_be_in_viewport(ratio=1)
    damage.click()
    expect(damage).to_have_count(0)
    return True


@pytest.mark.parametrize(("ruleset", "device"), [("2d8", "laptop"), ("d20", "phone")])
def test_three_rounds_within_the_budgets(shared_server, seated, ruleset, device):
    group = seated(ruleset, device)
    gm, standing, npc_attacks = group.pages["GM"], list(FOES), 0
    start(gm)
    spent = taps(gm)
    assert spent <= 10
    for number in (1, 2, 3):
        expect(board(gm)).to_contain_text(f"Round {number}")
        shared_server.call(party_rolls_ones, group.gm.member)
        # That was another process, whose moves no stream of this server carries.
        for page in group.pages.values():
            page.reload()
        while names := shared_server.call(acting, group.gm.member):
            if names[0] in FOES:
                shown = board(gm).locator(".turn b").first
                expect(shown).to_have_text(re.compile("|".join(each for each in names if each in FOES)))
                for control in board(gm).locator(".fight button").all() if device == "laptop" else ():
                    expect(control).to_be_in_viewport(ratio=1)
                # The damage appears above the fight, and must be in view even if the GM has scrolled.
                shown.evaluate("name => name.scrollIntoView({ behavior: 'instant' })")
                strike(shared_server, group, gm, "Tam")
                npc_attacks, made = npc_attacks + 1, taps(gm)
                spent += made
                assert made <= 2
                continue
            page = group.pages[names[0]]
            expect(page).to_have_title(re.compile("Your turn"))
            if attacks := len(standing) > 6 - 2 * number:
                if names[0] == "Mira":
                    page.get_by_label("Stiletto").check()
                del standing[: strike(shared_server, group, page, standing[0])]
                assert taps(page) <= 3
            if ruleset == "d20" or not attacks:
                press(page, "Done")
                assert taps(page) == 1
            expect(page).not_to_have_title(re.compile("Your turn"))
        expect(board(gm).locator(".fight .btn-primary")).to_have_text("Next round" if standing else "End")
        press(gm, "Next round" if standing else "End the fight")
        spent += taps(gm)
    expect(cards(group.pages["Tam"]).first).to_contain_text("The fight ends after 3 rounds")
    assert (npc_attacks, spent <= 35 + (device == "phone")) == (12, True)
    assert shared_server.call(health_of, group.tam) < 80


def test_a_small_phone_shows_every_foe_and_a_hits_damage_before_the_next_action(shared_server, seated):
    group = seated("2d8", "laptop")
    mira = group.pages["Mira"]
    start(group.pages["GM"])
    shared_server.call(mira_acts_twice_running, group.gm.member, group.mira)
    sit(mira, group.ana)
    for foe in FOES:
        expect(mira.get_by_role("button", name=f"Attack {foe}")).to_be_in_viewport(ratio=1)
    mira.get_by_label("Real dice").check()
    press(mira, "Attack Boss")
    show_faces(mira, 6, 6)
    expect(board(mira).locator(".offer .btn-primary")).to_be_in_viewport(ratio=1)
    for foe in FOES:
        expect(mira.get_by_role("button", name=f"Attack {foe}")).to_be_in_viewport(ratio=1)


def test_a_pick_survives_other_peoples_moves_and_health_is_typed_and_shown(shared_server, seated, laptop):
    group = seated("2d8", "laptop")
    gm, mira, tam = (group.pages[name] for name in ("GM", "Mira", "Tam"))
    tv = laptop(shared_server)
    tv.goto(f"/screen/{group.campaign.screen_token}/")
    start(gm)
    press(mira, "2 actions for Mira")
    expect(board(gm)).to_contain_text("Initiative to come: Björn, Sable and Tam")
    press(gm, "Roll for them")
    gm.locator(".order li", has_text="Mira").first.get_by_role("button").click()
    expect(gm.locator("#dialog[open]")).to_contain_text("Take out of the fight")
    # Unless it is her turn already.
    for move in gm.locator("#dialog").get_by_role("button", name="Move the marker").all()[:1]:
        move.click()
    mira.get_by_label("Stiletto").check()

    tam.locator("#my-health").click()
    tam.get_by_label("How much", exact=True).fill("50")
    send(tam)
    expect(tv.locator(".order li", has_text="Tam")).to_contain_text("badly hurt")
    tam.locator("#my-health").click()
    tam.get_by_label("How much", exact=True).fill("20")
    press(tam, "Healing", "#dialog")
    expect(tam.locator("#my-health")).to_contain_text("50/80")
    expect(cards(mira).first).to_contain_text("healed by 20")
    expect(mira.get_by_label("Stiletto")).to_be_checked()
