"""A session's row is read for every request."""

import pytest
from django.contrib.sessions.models import Session

from config.sessions import SessionStore


@pytest.fixture
def key(db):
    session = SessionStore()
    session["seen"] = ["dawn"]
    session.create()
    return session.session_key


def test_a_change_reaches_the_next_request_only_if_it_is_saved(key):
    session = SessionStore(key)
    session["seen"].append("dusk")
    assert SessionStore(key)["seen"] == ["dawn"]
    session.save()
    assert SessionStore(key)["seen"] == ["dawn", "dusk"]


def test_a_session_that_was_deleted_is_gone_at_once(key):
    assert "seen" in SessionStore(key)
    Session.objects.all().delete()
    assert "seen" not in SessionStore(key)
