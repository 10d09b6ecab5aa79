import random
import resource
import signal
import socket
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial

import httpx
import pytest

from campaigns.models import Character, new_id
from tests.real_server import wait_for
from tests.remote_group import seat_group
from tests.server.remote import log_of, reloaded

HERO_POINTS = 99
KILLS = 10


def give_hero_points(campaign):
    Character.objects.filter(campaign=campaign).update(hero_points=HERO_POINTS)


def roll_until_answered(phone, character, skill, hero):
    """Like a player, send the same form again if no answer comes."""
    key = new_id()
    while True:
        try:
            return key, phone.roll(character, skill, key=key, hero=hero)
        except httpx.TransportError:
            time.sleep(0.03)


def test_kills_under_load_lose_and_double_nothing(server, remote):
    group = server.call(seat_group)
    server.call(give_hero_points, group.campaign)
    page = remote(server, group.gm).listen(reconnect=True)
    seats = [(remote(server, group.ana), group.mira), (remote(server, group.ben), group.tam)]
    moments, taps = random.Random(1), []

    with ThreadPoolExecutor(6) as phones:
        for _ in range(KILLS):
            # Keep ten rolls waiting, and kill the server among them, just after it has answered one.
            answered = sum(tap.done() for tap in taps)
            for turn in range(len(taps), answered + 10):
                hero = turn % 3 == 0
                taps.append(phones.submit(roll_until_answered, *seats[turn % 2], group.skills["Spot"], hero))
            assert wait([tap for tap in taps if not tap.done()], 30, FIRST_COMPLETED).done
            time.sleep(moments.uniform(0, 0.01))
            server.kill()
            connections = page.names.count("ready")
            server.start()
            # A page that missed many of these short lives would be told to load the log afresh.
            wait_for(lambda before=connections: page.names.count("ready") > before)

    answers = dict(tap.result() for tap in taps)
    assert {answer.is_success for answer in answers.values()} == {True}
    log = server.call(log_of, group.campaign)
    assert sorted(entry.key for entry in log if entry.is_roll) == sorted(answers)
    assert [entry.number for entry in log] == list(range(1, len(log) + 1))
    for character in (group.mira, group.tam):
        spent = sum(entry.hero_spent for entry in log if entry.character_id == character.pk)
        assert 0 < spent == HERO_POINTS - server.call(reloaded, character).hero_points
    wait_for(lambda: len(page.entries) >= len(log))
    assert page.entries == [entry.pk for entry in log]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of a running process.")
@pytest.mark.one_database
def test_a_full_disk_gets_a_visible_error_and_a_safe_retry(new_server, remote):
    server = new_server(env={"DATABASE_URL": ""}, migrated=True).start()
    group = server.call(seat_group)
    ana, page = remote(server, group.ana), remote(server, group.ben).listen()
    tap = partial(ana.roll, group.mira, group.skills["Climb"], key=new_id(), hero=True)

    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))
    refusal = tap()
    assert refusal.status_code == 503
    assert "disk may be full" in refusal.text
    assert ana.http.get(group.ana.url("table")).status_code == 200
    assert ana.http.post(f"/c/{group.campaign.pk}/import/", content=bytes(200_000)).status_code == 503

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert tap().is_success
    assert tap().is_success
    (roll,) = server.call(log_of, group.campaign)
    assert server.call(reloaded, group.mira).hero_points == 2 - roll.hero_spent
    assert wait_for(lambda: page.entries) == [roll.pk]


def test_a_backup_taken_during_play_is_whole(server, new_server, remote, tmp_path):
    group = server.call(seat_group)
    tap = partial(remote(server, group.ana).roll, group.mira, group.skills["Climb"])
    assert tap().is_success
    with ThreadPoolExecutor(1) as terminal:
        backup = terminal.submit(server.run, "backup", tmp_path / "evening.zip")
        while wait([backup], 0.1).not_done:
            assert tap().status_code < 500

    other = new_server()
    assert other.run("restore", tmp_path / "evening.zip").returncode == 0
    saved = other.call(log_of, group.campaign)
    assert saved
    assert saved == server.call(log_of, group.campaign)[: len(saved)]


def test_ctrl_c_stops_it_with_streams_and_a_stalled_upload_open(server, remote):
    group = server.call(seat_group)
    pages = [remote(server, person).listen() for person in (group.gm, group.ana)]
    with socket.create_connection(("127.0.0.1", server.port)) as upload:
        upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nhalf")
        httpx.get(f"{server.url}/healthz").raise_for_status()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(10) == 0
    wait_for(lambda: not any(page.is_alive() for page in pages))
    assert server.output.endswith("Press Ctrl-C to stop.\n")
