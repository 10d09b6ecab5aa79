"""A page away from the table is sent what is asked of its player, and nothing else."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rolls.rules.dice import RandomDice
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, fresh, play, roll, start_fight
from tests.open_pages import AwayPage, BoardPage, send_updates
from tests.pages import soup

pytestmark = pytest.mark.usefixtures("new_hub")


def test_a_call_reaches_those_asked_until_it_is_answered_or_cancelled(group, committed):
    ana, ben = AwayPage(group.ana), AwayPage(group.ben)
    with committed():
        climb, spot = call(group, "Climb", group.mira), call(group, "Spot", group.mira)
    assert (ana.asks, ben.asks) == (["Roll Climb", "Roll Spot"], [])
    with committed():
        play(group.ana, "answer", climb, group.mira)
    assert ana.asks == ["Roll Spot"]
    with committed():
        play(group.gm, "cancel_call", spot)
    assert ana.asks == []
    assert set(ana.names) == {"board", "ready", "parts"}


def test_a_challenge_asks_on_each_turn(group, committed):
    ana = AwayPage(group.ana)
    with committed():
        talk = challenge(group, "Climb", name="The wall %%a trap%%", order="turns", goal=9)
    assert [ask.strip() for ask in ana.asks] == ["Your turn: The wall"]
    with committed():
        play(group.ana, "pass_turn", talk, group.mira)
    assert ana.asks == []
    with committed():
        play(group.gm, "next_turn", talk, turn=1)
    assert len(ana.asks) == 1


def test_a_challenge_without_turns_asks_those_in_it_until_it_ends(group, committed):
    ana, ben = AwayPage(group.ana), AwayPage(group.ben)
    with committed():
        wall = challenge(group, "Climb", name="The wall %%a trap%%", who=group.mira.pk)
    assert ([ask.strip() for ask in ana.asks], ben.asks) == (["Your move: The wall"], [])
    with committed():
        play(group.gm, "close_challenge", wall)
    assert ana.asks == []


def test_a_fight_asks_for_initiative_and_then_for_the_turn(db, committed, monkeypatch):
    monkeypatch.setattr(RandomDice, "roll", lambda _, sides: (4,) * len(sides))
    brawl = Brawl("2d8")
    ana = AwayPage(brawl.ana)
    with committed():
        start_fight(brawl)
    assert ana.asks == ["Roll initiative"]
    with committed():
        play(brawl.gm, "take_out", brawl.tam)
        play(brawl.ana, "declare", brawl.mira)
    assert ana.asks == ["Your turn"]


def test_secrets_and_the_log_send_no_byte(group, committed):
    ana = AwayPage(group.ana)
    before = ana.events
    with committed():
        call(group, "Spot", group.mira, audience="secret")
        roll(group, group.gm, group.mira, "Spot", audience="gm")
        private = call(group, "Climb", group.tam, audience="private")
        play(group.ben, "answer", private, group.tam)
        roll(group, group.ben, group.tam, "Spot")
        play(group.gm, "note", text="Dusk")
    assert ana.events == before


def test_an_unseen_foes_fall_sends_no_byte(db, committed):
    brawl = Brawl("2d8")
    start_fight(brawl, {brawl.goblin: 1}, unseen="on")
    pages = AwayPage(brawl.ana), BoardPage(brawl.ben)
    before = [page.events for page in pages]
    with committed():
        play(brawl.gm, "change_health", brawl.goblin, amount=20)
    assert fresh(brawl.goblin).is_down
    assert [page.events for page in pages] == before


def test_a_player_away_from_the_table_counts_as_connected_since_a_call_reaches_them(group):
    gm = BoardPage(group.gm)
    AwayPage(group.ana)
    presence = [each.data for each in gm.events if each.name == "presence"]
    assert group.ana.member.pk in presence[-1].split()


def test_a_removed_members_stream_closes(group, committed):
    ana = AwayPage(group.ana)
    with committed():
        group.gm.post("remove_member", group.ana.member)
    assert not ana.is_open
    assert AwayPage(group.ana).stream is None


def test_it_costs_fewer_queries_and_bytes_than_a_table_page(group, django_capture_on_commit_callbacks):
    def cost(kind, person, character):
        with django_capture_on_commit_callbacks(execute=True):
            page = kind(person)
            asked = call(group, "Climb", character)
        with CaptureQueriesContext(connection) as queries:
            send_updates()
        assert page.changed == [f"part-call-{asked.pk}"]
        page.stream.open_board.is_ready = False
        return len(queries), len(page.received)

    table, away = cost(BoardPage, group.ben, group.tam), cost(AwayPage, group.ana, group.mira)
    assert away[0] < table[0] and away[1] * 10 < table[1], (away, table)


@pytest.mark.parametrize(
    "name", ["party", "history", "sessions", "statistics", "rules", "characters", "own_seat"]
)
def test_a_players_pages_listen_and_a_gms_do_not(group, name):
    [holder] = soup(group.ana.get(name)).select("[data-stream]")
    assert holder["data-stream"].endswith("?away=asks")
    assert not soup(group.gm.get(name)).select("[data-stream]")


def test_members_hears_of_a_newcomer_but_not_of_play_and_only_a_gm_may_listen(group, committed):
    def version():
        return soup(group.gm.get("members")).select_one("#roster-version")["data-version"]

    gm, ana, first = AwayPage(group.gm, away="members"), AwayPage(group.ana, away="members"), version()
    assert first in gm.parts["part-members-"]
    with committed():
        play(group.ana, "answer", call(group, "Climb"), group.mira)
    assert gm.changed == []
    with committed():
        Client().post(f"/join/{group.campaign.invite_token}/", {"name": "Cleo"})
    assert version() != first and version() in gm.parts["part-members-"]
    assert ana.parts == {}
