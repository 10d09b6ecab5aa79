"""Each server has cookies of its own, and still honours those of release 1.0.0."""

from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from campaigns.backend import BACKEND
from tests.remote_group import seat_group

OWN, OLD = settings.SESSION_COOKIE_NAME, "sessionid"


def browser_with(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def key_of(person):
    return person.client.session.session_key


def another_session(person):
    client = Client()
    client.force_login(person.user, backend=BACKEND)
    return client.session.session_key


@pytest.mark.parametrize("own", [{}, {OWN: "from-before-a-restore"}])
def test_an_old_cookie_is_carried_over_once_and_kept_for_going_back(group, own):
    phone = browser_with({OLD: key_of(group.ana), **own})
    first = phone.get(group.ana.url("table"))
    assert (first.status_code, first.cookies[OWN].value) == (200, key_of(group.ana))
    assert first.cookies[OWN]["max-age"] > 365 * 24 * 3600
    assert OLD not in first.cookies
    assert OWN not in phone.get(group.ana.url("table")).cookies


def test_cookies_that_name_no_session_here_are_left_alone(group):
    response = browser_with({OWN: "of-a-copied-server", OLD: "of-another-server"}).get(group.ana.url("table"))
    assert response.url.startswith("/sign-in/")
    assert not {OWN, OLD} & response.cookies.keys()


@pytest.mark.parametrize("own_session", [None, key_of, another_session])
def test_signing_out_ends_the_sessions_of_both_cookies(group, own_session):
    cookies = {OLD: key_of(group.ana)} | ({OWN: own_session(group.ana)} if own_session else {})
    assert browser_with(cookies).post("/sign-out/").cookies[OLD]["max-age"] == 0
    assert browser_with(cookies).get(group.ana.url("table")).url.startswith("/sign-in/")


def test_signing_out_spares_the_old_cookie_of_another_server(group):
    response = browser_with({OWN: key_of(group.ana), OLD: "of-another-server"}).post("/sign-out/")
    assert response.cookies[OWN]["max-age"] == 0
    assert OLD not in response.cookies


def expire(key):
    Session.objects.filter(pk=key).update(expire_date=timezone.now() - timedelta(days=1))


def session_keys():
    return set(Session.objects.values_list("pk", flat=True))


def test_a_sign_in_clears_expired_sessions(group):
    before, expired = session_keys(), key_of(group.ben)
    expire(expired)
    new = another_session(group.ana)
    assert session_keys() == before - {expired} | {new}


def test_a_start_clears_expired_sessions(server):
    (expired,) = server.call(seat_group).ben.cookies.values()
    server.call(expire, expired)
    before = server.call(session_keys)
    assert server.restart().call(session_keys) == before - {expired}


def cookie_names(server):
    return set(httpx.get(f"{server.url}/sign-in/", timeout=30).cookies)


def test_the_names_follow_the_secret_key_and_not_the_port_or_folder(shared_server, new_server):
    key = (shared_server.data_dir / "secret-key").read_text()
    twin, stranger = (new_server(env=env, migrated=True) for env in ({"TABLESIDE_SECRET_KEY": key}, {}))
    assert cookie_names(twin.start()) == cookie_names(shared_server) != cookie_names(stranger.start())
