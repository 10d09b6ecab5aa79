"""Seats and their links on a real server, with taps that cross."""

import re

import pytest

from campaigns.models import SeatRequest, User, new_id
from campaigns.seats.request_services import ask
from tests.real_server import wait_for
from tests.remote_group import seat_group
from tests.server.test_races import race


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


def ask_for_ana(campaign):
    user = ask(campaign=campaign, user=User(username=new_id()), name="Ana")
    return SeatRequest.objects.get(user=user).pk


def answers(campaign):
    return sorted(campaign.seat_requests.values_list("answer", flat=True))


def test_of_two_requests_allowed_at_once_one_gets_the_seat(shared_server, group, remote):
    gm = remote(shared_server, group.gm)
    requests = [shared_server.call(ask_for_ana, group.campaign) for _ in range(2)]
    assert race(lambda turn: gm.post("allow_seat_request", requests[turn % 2])) == 10
    assert shared_server.call(answers, group.campaign) == ["allowed", "ended"]


def test_a_form_sent_twenty_times_at_once_makes_one_link(shared_server, group, remote):
    gm, key, paths = remote(shared_server, group.gm), new_id(), set()

    def tap(turn):
        page = gm.post("seat_link", group.ana.member, key=key)
        paths.update(re.findall(r"/link/[\w-]+/", page.text))
        return page

    assert race(tap) == 20
    [path] = paths
    assert gm.http.get(path).status_code == 200


def test_a_players_stream_carries_nothing_of_a_request(shared_server, group, remote):
    gm, asked = remote(shared_server, group.gm), shared_server.call(ask_for_ana, group.campaign)
    gms_page, anas_page = gm.listen(), remote(shared_server, group.ana).listen()
    gm.post("decline_seat_request", asked)
    gm.post("note", text="After the answer", audience="everyone")
    wait_for(lambda: anas_page.entries and "nudge" in gms_page.names)
    names = [name for name in anas_page.names if name != "beat"]
    assert names[:2] == ["ready", "entry"]
