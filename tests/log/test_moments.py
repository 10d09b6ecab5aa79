"""What a card carries for its moment: the colour of its dice, and a fall or a rise."""

import json
import re
from pathlib import Path

import pytest

from campaigns.models import Character
from campaigns.models.characters import DICE_COLOURS
from campaigns.sheets.services import retire_character
from rolls.models import Entry
from tests.fights.brawl import Brawl
from tests.moves import newest, play
from tests.pages import soup, words
from tests.transfer.helpers import exported, send_campaign


@pytest.fixture
def brawl(db):
    return Brawl("2d8")


def colours(campaign):
    return dict(campaign.characters.filter(is_npc=False, retired=False).values_list("name", "dice_colour"))


def recruit(group, count):
    return [group.add_character(f"Hero {number}", [0] * 4, {}) for number in range(count)]


def retire(group, character, *, retired=True):
    retire_character(by=group.gm.member, character=character, retired=retired)


def card(person, entry):
    return soup(person.get("log")).find(id=f"e{entry.pk}")


def test_a_party_of_ten_has_ten_colours_and_nobody_changes_theirs(group):
    before = colours(group.campaign)
    leaver, *_ = recruit(group, DICE_COLOURS - len(before))
    full = colours(group.campaign)
    assert sorted(full.values()) == list(range(1, DICE_COLOURS + 1))
    assert before.items() <= full.items()

    retire(group, leaver)
    group.add_character("Heir", [0] * 4, {})
    assert colours(group.campaign) == {("Heir" if n == leaver.name else n): c for n, c in full.items()}


def test_a_colour_is_shared_only_while_none_is_free(group):
    first, *_, extra = recruit(group, DICE_COLOURS - 1)
    crowded = colours(group.campaign)
    assert crowded[extra.name] == crowded["Mira"]
    retire(group, first)
    crowded[extra.name] = crowded.pop(first.name)
    assert colours(group.campaign) == crowded


def test_npcs_take_no_colour_that_a_player_could_miss(group):
    spy = group.add_character("Spy", [0] * 4, {}, is_npc=True)
    [hero] = recruit(group, 1)
    assert (spy.dice_colour, hero.dice_colour) == (0, 3)


def test_a_roll_keeps_its_rollers_colour(brawl, dice):
    brawl.begin(dice)
    dice(6, 6, 6, 6)
    mine, theirs = brawl.attack(brawl.mira, brawl.goblin), brawl.attack(brawl.goblin, brawl.tam)
    Character.objects.filter(pk=brawl.mira.pk).update(dice_colour=9, hero_points=1)
    dice(3)
    play(brawl.ana, "late_hero", mine)
    assert "set-1" in card(brawl.ben, mine)["class"]
    assert "set-0" in card(brawl.ben, theirs)["class"]


def test_the_party_of_an_older_file_gets_colours(group):
    file = json.loads(exported(group.campaign))
    for character in file["characters"]:
        del character["dice_colour"]
    assert colours(send_campaign(group.gm, json.dumps(file).encode()).campaign) == {"Mira": 1, "Tam": 2}


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_every_colour_is_drawn_with_legible_numbers():
    css = (Path(__file__).parents[2] / "static/css/cards.css").read_text()
    fills = dict(re.findall(r"\.set-(\d+) \{\s+--set: (#\w+)", css))
    pale, dark_ink = re.search(r"((?:\.set-\d+,?\s+)+)\{\s+--pips: (#\w+)", css).groups()
    assert list(fills) == [str(number) for number in range(DICE_COLOURS + 1)]
    assert len(set(fills.values())) == len(fills)
    for number, fill in fills.items():
        ink = dark_ink if number in re.findall(r"\d+", pale) else "#fffaf1"
        darker, lighter = sorted(map(luminance, (fill, ink)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, number


def test_only_the_partys_falls_and_rises_are_moments(brawl, dice):
    brawl.begin(dice)
    dice(8, 7, 6)
    brawl.damage(brawl.attack(brawl.mira, brawl.goblin))
    assert "tone-plain" in card(brawl.ana, newest(kind="condition"))["class"]

    play(brawl.gm, "mark_down", brawl.tam)
    fall = newest(kind="health")
    play(brawl.gm, "take_back_health", fall)
    for entry, tone in ((fall, "tone-down"), (newest(kind="condition"), "tone-up")):
        drawn = card(brawl.ana, entry)
        assert tone in drawn["class"]
        assert drawn["data-for"] == brawl.ben.member.pk


def test_a_fall_is_found_in_history_and_survives_an_export(brawl):
    play(brawl.gm, "mark_down", brawl.tam)
    assert "Tam is down" in words(
        soup(brawl.ana.client.get(brawl.ana.url("history"), {"kind": "health"})).main
    )
    copy = send_campaign(brawl.gm, exported(brawl.campaign)).campaign
    assert Entry.objects.get(campaign=copy, outcome="down").who == "Tam"
