"""Under the d20 house rule `dying`, party members who fall roll death saves."""

import pytest

from campaigns.models import Campaign, new_id
from rolls.health.stored import health_of
from rolls.models import Entry
from tests.fights.brawl import health, marked
from tests.fights.test_health import change
from tests.moves import end_fight, fresh, log, newest, next_round, play, refused, tap, text
from tests.pages import soup
from tests.transfer.helpers import exported, send_campaign


@pytest.fixture
def brawl(d20_brawl):
    Campaign.objects.update(house_rules={"dying": True})
    return d20_brawl


def save(brawl, dice, face):
    dice(face)
    play(brawl.ben, "death_save", brawl.tam, saves_seen=fresh(brawl.tam).death_saves)
    return newest(kind="free")


def standing(character):
    now = health_of(fresh(character))
    return now.state, now.successes, now.failures


def test_only_the_party_starts_dying(brawl):
    for character in (brawl.tam, brawl.goblin):
        change(brawl.gm, character, 8)
    assert (fresh(brawl.tam).state, fresh(brawl.goblin).state) == ("dying", "down")
    assert "Tam is dying" in log(brawl.ana)
    refused(brawl.ana, "death_save", brawl.mira, saves_seen=0)


@pytest.mark.parametrize(
    ("faces", "state", "news"),
    [((10, 9, 19, 15), "stable", "is stable"), ((1, 2), "dead", "is dead"), ((5, 20), "up", "is up again")],
)
def test_death_saves_decide_and_voiding_the_last_one_undoes_that(brawl, dice, faces, state, news):
    change(brawl.gm, brawl.tam, 8)
    for face in faces:
        before, last = standing(brawl.tam), save(brawl, dice, face)
    assert (fresh(brawl.tam).state, f"Tam {news}" in log(brawl.ana)) == (state, True)
    play(brawl.gm, "void", last)
    assert (standing(brawl.tam), health(brawl.tam)) == (before, 0)


def test_a_retry_and_a_second_phone_roll_no_second_save(brawl, dice):
    change(brawl.gm, brawl.tam, 8)
    key = new_id()
    dice(12)
    for _ in range(2):
        play(brawl.ben, "death_save", brawl.tam, saves_seen=0, key=key)
    refused(brawl.gm, "death_save", brawl.tam, saves_seen=0)
    assert tap(brawl.ana, "death_save", brawl.tam, saves_seen=1).status_code in (403, 404)
    assert standing(brawl.tam) == ("dying", 1, 0)


def test_voiding_the_blow_undoes_the_death_that_followed(brawl, dice):
    blow = change(brawl.gm, brawl.tam, 8)
    for face in (1, 1):
        save(brawl, dice, face)
    refused(brawl.gm, "change_health", brawl.tam, amount=3, heal="on")
    assert "is dead" in text(brawl.ben.get("change_health", brawl.tam))
    play(brawl.gm, "take_back_health", blow)
    assert (standing(brawl.tam), health(brawl.tam)) == (("up", 0, 0), 8)


def test_the_house_rule_counts_as_it_was_at_the_time(brawl):
    slip = change(brawl.gm, brawl.tam, 1)
    change(brawl.gm, brawl.tam, 8)
    Campaign.objects.update(house_rules={})
    play(brawl.gm, "take_back_health", slip)
    assert fresh(brawl.tam).state == "dying"


def test_the_gm_marks_someone_dead_and_up_again(brawl):
    change(brawl.gm, brawl.tam, 8)
    play(brawl.gm, "mark_down", brawl.tam, dead="on")
    assert fresh(brawl.tam).state == "dead"
    play(brawl.gm, "mark_down", brawl.tam, up="on")
    assert (fresh(brawl.tam).state, health(brawl.tam)) == ("up", 1)


def test_a_death_save_ends_its_rollers_turn_and_a_void_gives_the_turn_back(brawl, dice):
    brawl.begin(dice, mira=(5,), tam=19, goblins=(12,))
    change(brawl.gm, brawl.tam, 8)
    next_round(brawl)
    assert marked(brawl.ana) == ["Tam"]
    rolled = save(brawl, dice, 4)
    assert marked(brawl.ana) == ["Goblin"]
    play(brawl.gm, "void", rolled)
    assert (marked(brawl.ana), standing(brawl.tam)) == (["Tam"], ("dying", 0, 0))


def test_a_death_save_out_of_turn_costs_no_turn(brawl, dice):
    brawl.begin(dice, mira=(19,), tam=12, goblins=(2,))
    change(brawl.gm, brawl.tam, 8)
    assert save(brawl, dice, 12).round is None


def test_a_hit_on_the_dead_rolls_its_damage_and_changes_nothing(brawl, dice):
    brawl.begin(dice, mira=(5,), tam=2, goblins=(12,))
    dice(19)
    hit = brawl.attack(brawl.goblin, brawl.tam)
    play(brawl.gm, "mark_down", brawl.tam, dead="on")
    dice(4)
    brawl.damage(hit)
    assert (fresh(brawl.tam).state, health(brawl.tam)) == ("dead", 8)


def test_death_saves_are_in_the_history_and_survive_an_export(brawl, dice):
    change(brawl.gm, brawl.tam, 8)
    save(brawl, dice, 3)
    assert "Death save" in text(brawl.ana.get("history", kind="free", outcome="failure"))
    for page in ("statistics", "history_csv"):
        assert brawl.ana.get(page).status_code == 200
    send_campaign(brawl.gm, exported(brawl.campaign))
    copied = Entry.objects.exclude(campaign=brawl.campaign).get(kind="free")
    assert standing(copied.character) == ("dying", 0, 1)


def test_the_recap_counts_the_dying_as_down_once_the_save_that_raised_them_is_void(brawl, dice):
    brawl.begin(dice, mira=(5,), tam=19, goblins=(12,))
    change(brawl.gm, brawl.tam, 8)
    raised = save(brawl, dice, 20)
    end_fight(brawl)
    assert "Down: Tam" not in text(brawl.ana.get("recap", raised.session))
    play(brawl.gm, "void", raised)
    assert "Down: Tam" in text(brawl.ana.get("recap", raised.session))


def test_a_monster_attacks_the_dying_only_from_a_button_that_says_so(brawl, dice):
    def buttons():
        rows = soup(brawl.gm.get("table")).select(".turn .foes")
        return [[each.get("aria-label") for each in row.select(".btn")] for row in rows]

    brawl.begin(dice, goblins=(19,))
    change(brawl.gm, brawl.tam, 8)
    assert buttons() == [["Attack Mira", None], ["Attack Tam, who is dying"]]
    assert "just gone down" in refused(brawl.gm, "attack", brawl.goblin, foe=brawl.tam.pk)
    dice(15, 3)
    brawl.damage(brawl.attack(brawl.goblin, brawl.tam, fallen="on"))
    assert standing(brawl.tam) == ("dying", 0, 1)
    for _ in range(2):
        change(brawl.gm, brawl.tam, 1)
    assert "just died" in refused(brawl.gm, "attack", brawl.goblin, foe=brawl.tam.pk, fallen="on")
