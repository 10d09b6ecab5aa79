"""Losing access ends an open stream, on the real server."""

import httpx
import pytest
from django.urls import reverse

from campaigns.models import Campaign, Member
from tests.real_server import wait_for
from tests.remote_group import seat_group


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


def promote(member):
    Member.objects.filter(pk=member.pk).update(is_gm=True)


def open_screen(campaign):
    Campaign.objects.filter(pk=campaign.pk).update(screen_token=campaign.pk)
    return reverse("screen_stream", args=[campaign.pk])


def test_revoking_the_table_screens_link_ends_its_stream(shared_server, group, remote):
    address = shared_server.url + shared_server.call(open_screen, group.campaign)
    with httpx.stream("GET", address, timeout=10) as screen:
        remote(shared_server, group.gm).post("screen_settings", action="revoke")
        assert screen.read().startswith(b"event: ready")
    assert httpx.get(address).status_code == 404


def test_a_removed_member_gets_nothing_more(shared_server, group, remote):
    gwen, ana, ben = (remote(shared_server, person) for person in (group.gm, group.ana, group.ben))
    removed, staying = ana.listen(), ben.listen(reconnect=True)
    gwen.post("remove_member", group.ana.member)
    assert ben.roll(group.tam, group.skills["Spot"]).is_success
    wait_for(lambda: staying.entries and not removed.is_alive())
    assert removed.entries == []
    assert ana.http.get(group.ana.url("stream")).status_code == 404


def test_a_demoted_gm_gets_no_more_secrets(shared_server, group, remote):
    shared_server.call(promote, group.ana.member)
    gwen, page = remote(shared_server, group.gm), remote(shared_server, group.ana).listen(reconnect=True)
    gwen.roll(group.guard, group.skills["Spot"], audience="gm", reason="the first secret")
    gwen.roll(group.guard, group.skills["Spot"])
    wait_for(lambda: len(page.entries) == 2)
    assert "the first secret" in str(page.events)

    gwen.post("demote_member", group.ana.member)
    assert gwen.roll(group.guard, group.skills["Spot"], audience="gm", reason="the second secret").is_success
    wait_for(lambda: page.names.count("ready") == 2)
    assert "the second secret" not in str(page.events)


def test_signing_out_ends_the_stream_for_good(shared_server, group, remote):
    page = remote(shared_server, group.ana).listen()
    remote(shared_server, group.ana).http.post(reverse("sign_out"))
    wait_for(lambda: not page.is_alive())
    assert (
        httpx.get(shared_server.url + group.ana.url("stream"), cookies=group.ana.cookies).status_code == 302
    )
