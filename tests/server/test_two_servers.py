import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlsplit

import pytest
from django.db import connection

from campaigns.models import LostSeat, new_id
from campaigns.seats.services import vacate
from campaigns.support.news import report_access
from campaigns.support.writing import writing
from rolls.log.live.relay import CHANNEL, LISTENER
from tests.real_server import POSTGRESQL, administer, wait_for
from tests.remote_group import seat_group
from tests.server.remote import log_of

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="Set DATABASE_URL to a PostgreSQL server.")


@pytest.fixture
def servers(new_server):
    """Started at the same moment on one empty database."""
    key = {"TABLESIDE_SECRET_KEY": new_id() * 4}
    east = new_server(env=key)
    west = new_server(env=key | {"DATABASE_URL": east.env["DATABASE_URL"]})
    with ThreadPoolExecutor() as terminals:
        return list(terminals.map(lambda server: server.start(), [east, west]))


def database_of(server):
    return urlsplit(server.env["DATABASE_URL"]).path[1:]


def disconnect(server, application="%"):
    administer(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        f"WHERE datname = '{database_of(server)}' AND application_name LIKE '{application}'"
    )


def test_racing_commits_reach_both_servers_in_order_even_if_listeners_drop(servers, remote):
    east, west = servers
    group = east.call(seat_group)
    pages = [remote(server, group.ben).listen(reconnect=True) for server in servers]
    phones = [remote(server, group.ana) for server in servers]

    def roll(turn):
        if turn == 35:
            disconnect(east, LISTENER)
        audience = "private" if turn % 5 == 0 else "everyone"
        return phones[turn % 2].roll(group.mira, group.skills["Climb"], audience=audience).is_success

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(roll, range(25)))
        wait_for(lambda: all(len(page.entries) >= 20 for page in pages))
        assert [page.names.count("ready") for page in pages] == [1, 1]
        assert all(threads.map(roll, range(25, 50)))

    public = [entry.pk for entry in west.call(log_of, group.campaign) if entry.audience == "everyone"]
    assert len(public) == 40
    wait_for(lambda: all(len(page.entries) >= 40 for page in pages))
    assert [page.entries for page in pages] == [public, public]


def test_presence_nudges_and_removal_cross_servers(servers, remote):
    east, west = servers
    group = east.call(seat_group)
    ana = remote(west, group.ana).listen()
    gwen = remote(east, group.gm)
    gm = gwen.listen(reconnect=True)
    wait_for(lambda: gm.present == {group.gm.member.pk, group.ana.member.pk}, seconds=10)

    remote(west, group.ben).roll(group.tam, group.skills["Spot"], hero=True)
    gwen.roll(group.mira, group.skills["Spot"])
    wait_for(lambda: "nudge" in ana.names)

    gwen.post("remove_member", group.ana.member)
    wait_for(lambda: not ana.is_alive(), seconds=10)
    wait_for(lambda: gm.present == {group.gm.member.pk}, seconds=10)


def remove_behind_a_crowd(member):
    """The server hears of it only after a great many broadcasts."""
    with writing(member.campaign):
        with connection.cursor() as cursor:
            nudges = "SELECT pg_notify(%s, json_build_array('', 'nudge', n::text, '', null)::text)"
            cursor.execute(f"{nudges} FROM generate_series(1, 50000) n", [CHANNEL])
        vacate(member, LostSeat.Reason.REMOVED)
        report_access(member.campaign_id)


def test_a_roll_never_overtakes_a_removal(server, remote):
    group = server.call(seat_group)
    removed, ben = remote(server, group.ana).listen(), remote(server, group.ben)
    server.call(remove_behind_a_crowd, group.ana.member)
    assert ben.roll(group.tam, group.skills["Spot"]).is_success
    wait_for(lambda: not removed.is_alive())
    assert removed.entries == []


def test_workers_deliver_each_others_rolls(new_server, remote):
    server = new_server().start("--workers", "2")
    group = server.call(seat_group)
    wait_for(lambda: server.call(listeners) == 2)
    pages = [remote(server, group.ben).listen() for _ in range(10)]
    for _ in range(10):
        assert remote(server, group.ana).roll(group.mira, group.skills["Climb"]).is_success
    log = [entry.pk for entry in server.call(log_of, group.campaign)]
    wait_for(lambda: all(page.entries == log for page in pages))

    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(10) == 0


def listeners():
    with connection.cursor() as cursor:
        cursor.execute("SELECT application_name FROM pg_stat_activity WHERE datname = current_database()")
        return cursor.fetchall().count((LISTENER,))


def test_an_unreachable_database_gets_a_visible_error_and_a_safe_retry(server, remote):
    group = server.call(seat_group)
    ana, page = remote(server, group.ana), remote(server, group.ben).listen(reconnect=True)
    tap = partial(ana.roll, group.mira, group.skills["Climb"], key=new_id())

    administer(f"ALTER DATABASE {database_of(server)} ALLOW_CONNECTIONS false")
    disconnect(server)
    refusal = tap()
    assert (refusal.status_code, ana.http.get("/healthz").status_code) == (503, 503)
    assert "can't use its database" in refusal.text

    administer(f"ALTER DATABASE {database_of(server)} ALLOW_CONNECTIONS true")
    assert tap().is_success
    assert wait_for(lambda: page.entries) == [entry.pk for entry in server.call(log_of, group.campaign)]
    assert "Traceback" not in server.output
