"""Ready foes in the GM's forms, and how they become NPCs."""

import pytest

from campaigns.models import Character, new_id
from campaigns.sheets import services as sheet_services
from rolls.fights import places
from rolls.models import Place
from rolls.prep import services as prep_services
from tests.moves import end_fight, fresh, play, refused, tap
from tests.pages import soup, words
from tests.prep.making import launch, prepare, scene
from tests.starter_groups import StarterGroup

WOLF = "count-ready-wolf"


@pytest.fixture
def table(db):
    return StarterGroup("d20")


def npcs(table):
    return list(table.campaign.characters.filter(is_npc=True, is_copy=False).values_list("name", flat=True))


def own_npc(table, name, **numbers):
    return Character.objects.create(campaign=table.campaign, name=name, is_npc=True, **numbers)


def fighters(table):
    return sorted(Place.objects.values_list("character__name", flat=True))


def listed(table, rows="li"):
    return [each.text for each in soup(table.gm.get("start_fight")).select(f".foe-counts > {rows} bdi")]


def test_a_gm_without_npcs_sees_the_dozen_at_once_and_none_is_stored(table):
    shown = listed(table, "li:not([hidden])")
    assert (len(shown), shown[0], shown[-1]) == (12, "Giant rat", "Champion")
    assert not soup(table.gm.get("start_fight")).select("[type=search]")
    table.gm.get("start_fight", preview="danger", **{WOLF: 2})
    assert npcs(table) == []


def test_a_gm_with_npcs_of_their_own_finds_them_by_searching(table):
    own_npc(table, "Abbot")
    assert (listed(table, "li:not([hidden])"), len(listed(table))) == (["Abbot"], 13)
    assert soup(table.gm.get("start_fight")).select_one("[type=search]")["placeholder"] == "Ready foes…"


def test_a_foe_joins_the_npcs_once_however_often_it_is_used(table):
    sent = {WOLF: 2, "count-ready-ogre": 0, "key": new_id(), "unseen": "on"}
    for _ in range(2):
        play(table.gm, "start_fight", **sent)
    assert (npcs(table), fighters(table)) == (["Wolf"], ["Wolf A", "Wolf B"])
    assert table.campaign.characters.get(name="Wolf A").weapons.get().name == "Bite"
    # Another tab's form was drawn before the wolf was an NPC.
    play(table.gm, "start_fight", **{WOLF: 1})
    assert (npcs(table), len(fighters(table))) == (["Wolf"], 3)
    assert listed(table, "li:not([hidden])").count("Wolf") == 1
    assert len(listed(table, "li:not([hidden])")) == 12


def test_a_retry_adds_no_npc_even_after_a_rename(table):
    sent = {WOLF: 1, "key": new_id()}
    play(table.gm, "start_fight", **sent)
    table.campaign.characters.update(name="Fang")
    play(table.gm, "start_fight", **sent)
    assert npcs(table) == ["Fang"]
    assert {"Fang", "Wolf"} <= set(listed(table))


def test_the_gms_own_npc_of_that_name_is_used_unchanged(table):
    own = own_npc(table, "WOLF", health=99)
    assert "Wolf" not in listed(table)
    play(table.gm, "start_fight", **{WOLF: 1})
    assert (npcs(table), fighters(table), fresh(own).health) == (["WOLF"], ["WOLF"], 99)


@pytest.mark.parametrize(("name", "lost"), [("Wolf", 0), ("Fang", 2)])
def test_a_single_ready_foe_starts_each_fight_unhurt_until_it_is_renamed(table, name, lost):
    play(table.gm, "scene_cast", scene(table), **{WOLF: 1})
    table.campaign.characters.update(name=name)
    one = {f"count-{table.campaign.characters.get().pk}": 1}
    play(table.gm, "start_fight", **one)
    play(table.gm, "change_health", table.campaign.characters.latest("created"), amount=2)
    end_fight(table)
    play(table.gm, "start_fight", **one)
    assert (fighters(table), table.campaign.characters.latest("created").health_lost) == ([name], lost)


def test_a_retired_namesake_stays_retired(table):
    retired = own_npc(table, "Wolf", retired=True)
    for _ in range(2):
        play(table.gm, "start_fight", **{WOLF: 1})
        assert (npcs(table), fighters(table)) == (["Wolf", "Wolf 2"], ["Wolf 2"])
        end_fight(table)
    assert fresh(retired).retired


@pytest.mark.parametrize("wrong", [{WOLF: 21}, {"count-ready-ogre": 20}, {"count-ready-unicorn": 1}])
def test_a_form_with_an_error_adds_none_and_keeps_its_counts(table, wrong):
    response = tap(table.gm, "start_fight", **{"count-ready-bear": 2, **wrong})
    assert (response.status_code, npcs(table)) == (422, [])
    assert soup(response).select_one("#count-ready-bear")["value"] == "2"


def test_a_fight_or_scene_without_room_adds_none(table, monkeypatch):
    monkeypatch.setattr(places, "MAX_FIGHTERS", 1)
    monkeypatch.setattr(prep_services, "MAX_CUES", 0)
    assert "room for 1" in refused(table.gm, "start_fight", **{WOLF: 2})
    assert "at most 0" in refused(table.gm, "new_cue", scene(table), "fight", **{WOLF: 2})
    assert npcs(table) == []


def test_a_full_campaign_says_so_and_adds_none(table, monkeypatch):
    monkeypatch.setattr(sheet_services, "MAX_CHARACTERS", 1)
    both = {WOLF: 1, "count-ready-bear": 1}
    for move in (["start_fight"], ["scene_cast", scene(table)]):
        assert "Bear can't join your NPCs. There is no room" in refused(table.gm, *move, **both)
    assert npcs(table) == []


def test_a_cast_and_a_prepared_fight_take_ready_foes(table):
    den = scene(table)
    for _ in range(2):
        play(table.gm, "scene_cast", den, **{WOLF: 3})
    cue = prepare(table, den, "fight", **{"count-ready-bear": 1, WOLF: 2})
    ids = dict(table.campaign.characters.values_list("name", "pk"))
    assert (npcs(table), fresh(den).cast) == (["Bear", "Wolf"], {ids["Wolf"]: 3, ids["Bear"]: 1})
    launch(table, cue)
    assert fighters(table) == ["Bear", "Wolf 1", "Wolf 2"]


def test_the_gm_alone_opens_a_description_from_the_fight_with_its_lines(table):
    hero = Character.objects.create(campaign=table.campaign, name="Mira", player=table.ana.member)
    ghoul = own_npc(table, "Ghoul", description="Armour 12\nFears <b>bells</b>")
    play(table.gm, "start_fight", **{f"count-{ghoul.pk}": 2})
    copy = table.campaign.characters.get(name="Ghoul 2")
    shown = soup(table.gm.get("fighter", copy)).select_one("details .prose")
    assert (words(shown), len(shown.select("br"))) == ("Armour 12 Fears <b>bells</b>", 1)
    assert not soup(table.gm.get("fighter", hero)).select("details .prose")
    for page in (["table"], ["long_list", "order"], ["fighter", copy]):
        assert "bells" not in table.ana.get(*page).text
