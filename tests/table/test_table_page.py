from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from campaigns.models import User
from campaigns.support.signals import sheet_changed
from rolls.demo import create_demo
from rolls.log.entries import PAGE_SIZE
from rolls.models import Entry
from tests.moves import board, call, challenge, newest, play, result, roll, text, this_round
from tests.pages import soup


def ids(response):
    return [card["id"][1:] for card in soup(response).select("article")]


def test_older_entries_come_once_and_in_order_while_new_ones_arrive(group):
    written = [play(group.ana, "note", text=number).pk for number in range(PAGE_SIZE + 5)]
    first = ids(group.ben.get("table"))
    play(group.ana, "note", text="Meanwhile")
    assert first + ids(group.ben.get("log", before=first[-1])) == written[::-1]


def test_play_opens_a_session_and_a_long_silence_ends_it(group):
    play(group.gm, "note", text="Prep")
    Entry.objects.update(created=F("created") - timedelta(days=1))
    roll(group, group.ana, group.mira, "Climb")
    Entry.objects.update(created=F("created") - timedelta(days=7))
    roll(group, group.ana, group.mira, "Climb")
    headings = [each.text for each in soup(group.ben.get("table")).select(".session-head")]
    assert headings == ["Session 2", "Session 1", "Between sessions"]


def test_a_players_skills_are_in_reach_with_their_totals(group):
    keys = [" ".join(key.text.split()) for key in soup(group.ben.get("table")).select("#skills .tile")]
    assert keys[:3] == ["Spot +8", "Pick Locks +3", "Brawling +2 1 die"]
    assert "Sword needs training" in text(group.ben.get("pad", group.tam))


def test_untrained_skills_are_in_reach_best_first(d20_group):
    group = d20_group
    group.tam.levels = {}
    group.tam.scores = {group.skills["Spot"].primary_id: 9}
    group.tam.save()
    assert soup(group.ben.get("table")).select_one("#skills .tile").text.split()[0] == "Spot"


def test_a_player_with_several_characters_switches_between_them(group):
    second = group.add_character("Wren", [0, 0, 0, 0], {}, player=group.ana.member)
    assert soup(group.ana.get("table")).select_one("#my-pad bdi").text.strip() == "Mira"
    assert soup(group.ana.get("table", **{"as": second.pk})).select_one("#my-pad bdi").text.strip() == "Wren"


def test_a_player_without_a_character_is_told_what_to_do(group):
    group.tam.delete()
    assert "Choose a character" in board(group.ben)


def test_a_players_sheet_edit_is_logged_for_them_and_the_gm(group):
    for character in (group.mira, group.guard):
        sheet_changed.send(
            None, campaign=group.campaign, character=character, by=group.ana.member, changes=["Up"]
        )
    assert [len(ids(person.get("log"))) for person in (group.gm, group.ana, group.ben)] == [1, 1, 0]


@pytest.mark.parametrize("who", ["gm", "ana"])
def test_queries_do_not_grow_with_the_table(group, who):
    def busier():
        number = group.campaign.characters.count()
        group.add_skill(f"Skill {number}", "Agility")
        extra = group.add_character(
            f"Extra {number}", [0] * 4, {"Sword": 1}, player=group.ana.member, hero_points=1
        )
        extra.weapons.create(name="Club", skill=group.skills["Sword"])
        play(group.gm, "condition", extra, "slowed")
        play(group.gm, "declare", extra)
        play(group.gm, "move_marker", round=this_round(), at=result(newest(kind="initiative")).total)
        play(group.gm, "roll_rest", call(group, "Spot"))
        play(group.gm, "answer", call(group, "Climb"), group.tam)
        challenge(group, "Climb", "Spot")
        roll(group, getattr(group, who), extra, "Sword", not_an_action="on")

    def queries():
        getattr(group, who).get("table")
        with CaptureQueriesContext(connection) as captured:
            assert getattr(group, who).get("table").status_code == 200
        return len(captured)

    play(group.gm, "start_fight")
    # The weapons of the first three characters take a query each.
    for _ in range(4):
        busier()
    few = queries()
    for _ in range(4):
        busier()
    assert queries() == few


def test_the_demo_is_ready_to_play_and_is_made_once(db, client):
    assert len(create_demo()) == 3
    entries = Entry.objects.count()
    links = dict(create_demo())
    assert Entry.objects.count() == entries
    assert not any(user.has_usable_password() for user in User.objects.all())
    client.post(links["Demo player 1"])
    seats = User.objects.get(pk=client.session["_auth_user_id"]).seats.all()
    assert {seat.campaign.ruleset for seat in seats} == {"2d8", "d20"}
    for seat in seats:
        assert "The GM calls for" in text(client.get(seat.campaign.get_absolute_url()))


def test_the_invite_stays_on_the_gms_table_until_play_begins(group):
    assert group.campaign.invite_token in board(group.gm)
    assert "Here so far: Ana and Ben" in board(group.gm)
    roll(group, group.ana, group.mira, "Climb")
    assert group.campaign.invite_token not in board(group.gm)
