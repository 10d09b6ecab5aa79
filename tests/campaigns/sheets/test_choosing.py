"""Taking a ready character, as a player who joins or as a GM who fills the party."""

import pytest

from campaigns.models import Campaign, Character
from campaigns.sheets.ready import ready_sheets
from tests.moves import play
from tests.pages import soup, words
from tests.starter_groups import STARTS, StarterGroup
from tests.transfer.helpers import exported, send_campaign


@pytest.fixture
def group(db):
    return StarterGroup("2d8")


def card(page, name):
    return soup(page).select_one(f"#ready-{name.lower()}")


def fields(page, name):
    return {each["name"]: each["value"] for each in card(page, name).select("input")}


def take(person, ready, name="", page=None):
    page = page or person.get("choose_character")
    return person.post("choose_character", **fields(page, ready) | {"name": name})


def party(group):
    return {each.name: each.player and each.player.name for each in group.campaign.characters.all()}


def lock(group):
    Campaign.objects.filter(pk=group.campaign.pk).update(sheets_locked=True)


def test_free_characters_come_first_then_ready_ones_then_a_blank_sheet(group):
    Character.objects.create(campaign=group.campaign, name="Wren")
    controls = [words(each) for each in soup(group.ana.get("choose_character")).select("main .btn")]
    assert controls[:2] == ["Play Wren", "Play Brenna"]
    assert controls[7] == "Make my own character"


def test_a_ready_character_that_somebody_plays_comes_last(group):
    take(group.ana, "Brenna")
    names = [words(each) for each in soup(group.ben.get("choose_character")).select(".ready-card h3")]
    assert (names[0], names[-1]) == ("Pip", "Brenna")


@pytest.mark.parametrize(("typed", "name"), [("", "Brenna"), ("  Wren ", "Wren")])
def test_a_double_tap_makes_one_character_named_or_not(group, typed, name):
    page = group.ana.get("choose_character")
    assert [take(group.ana, "Brenna", typed, page).url for _ in range(2)] == [group.ana.url("table")] * 2
    assert party(group) == {name: "Ana"}


def test_a_second_card_of_the_same_page_makes_no_second_character(group):
    page = group.ana.get("choose_character")
    take(group.ana, "Brenna", page=page)
    shown = words(soup(group.ana.client.get(take(group.ana, "Pip", page=page).url)))
    assert "Your first try went through: Brenna" in shown
    assert party(group) == {"Brenna": "Ana"}


def test_a_second_character_is_made_knowingly(group):
    take(group.ana, "Brenna")
    assert "gives you one more character" in words(soup(group.ana.get("choose_character")))
    take(group.ana, "Pip")
    assert party(group) == {"Brenna": "Ana", "Pip": "Ana"}


def test_the_slower_of_two_players_is_told_and_may_play_a_second_one(group):
    page = group.ben.get("choose_character")
    take(group.ana, "Brenna", "Wren")
    refused = take(group.ben, "Brenna", "Moss", page)
    assert "Brenna has just been taken" in words(card(refused, "Brenna"))
    assert "Ana already plays this character, as Wren." in words(card(refused, "Brenna"))
    assert party(group) == {"Wren": "Ana"}
    group.ben.post("choose_character", **fields(refused, "Brenna"))
    assert party(group) == {"Wren": "Ana", "Moss": "Ben"}


@pytest.mark.parametrize(("typed", "error"), [("PIP", "already a character called Pip"), ("x" * 61, "60")])
def test_a_bad_name_is_refused_on_its_card_and_kept(group, typed, error):
    take(group.ana, "Pip")
    refused = take(group.ben, "Brenna", typed)
    assert [error in words(each) for each in soup(refused).select(".field-error")] == [True]
    assert (fields(refused, "Brenna")["name"], fields(refused, "Odo")["name"]) == (typed, "")
    assert party(group) == {"Pip": "Ana"}


def test_a_card_asks_for_a_name_only_if_a_party_member_has_its_own(group):
    Character.objects.create(campaign=group.campaign, name="Pip", retired=True)
    Character.objects.create(campaign=group.campaign, name="Odo", is_npc=True, made_from="Odo")
    required = soup(group.ana.get("choose_character")).select("[required]")
    assert [each["id"] for each in required] == ["name-pip"]


@pytest.mark.parametrize("start", STARTS)
def test_a_player_who_tries_them_all_leaves_no_strays(db, start):
    group = StarterGroup(start)
    lock(group)
    for sheet in ready_sheets(group.campaign, npcs=False):
        take(group.ana, sheet.name, "Wren")
        give_back = soup(group.ana.get("choose_character")).select_one(".notice form")["action"]
        for _ in range(2):
            assert group.ana.client.post(give_back).url == group.ana.url("choose_character")
        assert party(group) == {}


def test_a_call_stops_waiting_for_an_untouched_character_that_is_given_back(group):
    take(group.ana, "Brenna")
    take(group.ben, "Pip")
    brenna, pip = group.campaign.characters.all()
    play(group.gm, "new_call", "check", subject=skill(group).pk, who="all", difficulty=11)
    play(group.ben, "answer", group.campaign.calls.get(), pip)
    group.ana.post("give_back_character", brenna)
    assert party(group) == {"Pip": "Ben"}
    assert not group.campaign.calls.get().pending


def skill(group):
    return group.campaign.skills.get(name="Climb")


USES = {
    "a roll": lambda group, brenna: play(group.ana, "roll", brenna, skill(group)),
    "a wound": lambda group, brenna: play(group.ana, "change_health", brenna, amount=1),
    "notes": lambda group, brenna: group.campaign.characters.update(notes="Owes Odo a favour"),
    "a weapon": lambda group, brenna: brenna.weapons.update(formula="2d6"),
    "a saved roll": lambda group, brenna: brenna.saved_rolls.create(formula="1d6", label="Luck"),
}


@pytest.mark.parametrize("use", USES)
def test_a_used_character_that_is_given_back_is_free_for_another(group, use):
    take(group.ana, "Brenna")
    brenna = group.campaign.characters.get()
    USES[use](group, brenna)
    group.ana.post("give_back_character", brenna)
    assert party(group) == {"Brenna": None}
    page = group.ben.get("choose_character")
    assert card(page, "Brenna") is None
    assert "Play Brenna A caravan guard" in words(soup(page))


def test_a_character_that_the_gm_added_stays_when_given_back(group):
    take(group.gm, "Brenna", "Wren")
    wren = group.campaign.characters.get()
    group.ana.post("claim_character", wren)
    assert party(group) == {"Wren": "Ana"}
    group.ana.post("give_back_character", wren)
    assert party(group) == {"Wren": None}


def test_locked_sheets_allow_no_second_character(group):
    take(group.ana, "Brenna")
    page = group.ana.get("choose_character")
    lock(group)
    shown = group.ana.client.get(take(group.ana, "Pip", page=page).url)
    assert "locked" in words(soup(shown).select_one(".notice-error"))
    assert not soup(shown).select(".ready-card")
    assert party(group) == {"Brenna": "Ana"}


def test_the_gm_adds_several_from_one_page(group):
    page, players_page = group.gm.get("choose_character"), group.ana.get("choose_character")
    for name in ("Brenna", "Pip", "Pip", "Odo"):
        assert f"{name} is in the party" in words(card(take(group.gm, name, page=page), name))
    shown = group.ana.client.get(take(group.ana, "Pip", "Wren", players_page).url)
    assert "Pip is already in the party, free to pick." in words(soup(shown))
    assert party(group) == {"Brenna": None, "Pip": None, "Odo": None}


@pytest.mark.parametrize("ready", ["", "Nobody", "Bandit"])
def test_only_a_ready_character_can_be_taken(group, ready):
    assert group.ana.post("choose_character", ready=ready).url == group.ana.url("choose_character")
    assert party(group) == {}


def test_markup_in_a_typed_name_stays_text(group):
    markup = '"><blink>'
    take(group.ana, "Pip", markup)
    refused = take(group.ben, "Odo", markup)
    assert not soup(refused).blink
    assert markup in words(card(refused, "Pip"))


def test_an_exported_campaign_still_knows_its_ready_characters(group):
    take(group.ana, "Pip", "Wren")
    group.gm.campaign = send_campaign(group.gm, exported(group.campaign)).campaign
    assert "Wren" in words(card(group.gm.get("choose_character"), "Pip"))
