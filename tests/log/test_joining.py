"""An attack and its damage name one group, which pages draw as one card."""

import pytest

from tests.fights.brawl import Brawl
from tests.moves import missed, play
from tests.pages import soup


@pytest.fixture
def brawl(db, dice):
    brawl = Brawl("2d8")
    brawl.begin(dice, mira=(9, 8))
    return brawl


def blow(brawl, dice, **data):
    dice(6, 6, 1)
    hit = brawl.attack(brawl.mira, brawl.named("Goblin"), **data)
    return hit, brawl.damage(hit)


def groups(person, page="log"):
    return {card["id"][1:]: card["data-group"] for card in soup(person.get(page)).select("[data-group]")}


@pytest.mark.parametrize("page", ["log", "history"])
def test_damage_joins_its_own_attack_and_no_other(brawl, dice, page):
    first, second = blow(brawl, dice), blow(brawl, dice)
    named = groups(brawl.ben, page)
    [one], [other] = ({named[entry.pk] for entry in pair} for pair in (first, second))
    assert one != other


def test_a_page_that_wakes_is_sent_the_same_group(brawl, dice):
    hit, _ = blow(brawl, dice)
    assert f'data-group="{groups(brawl.ben)[hit.pk]}"' in str(missed(brawl.ben, hit))


def test_revealed_damage_says_nothing_of_its_secret_attack(brawl, dice):
    hit, damage = blow(brawl, dice, audience="private")
    play(brawl.gm, "reveal", damage)
    assert groups(brawl.ben).keys() == {damage.pk}
    assert hit.pk not in brawl.ben.get("log").text
