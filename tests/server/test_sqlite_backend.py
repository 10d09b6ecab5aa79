"""The backend's shorter ways give what Django's own do."""

from datetime import UTC, datetime

from django.db import connection

from campaigns.models import User


def test_a_percent_sign_before_an_s_is_no_placeholder(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT '100%%s', %s", ["%s"])
        assert cursor.fetchone() == ("100%s", "%s")


def test_a_time_comes_back_as_it_was_saved(db):
    joined = datetime(2031, 10, 26, 1, 30, 5, 123456, UTC)
    User.objects.create(username="ana", date_joined=joined)
    assert User.objects.values_list("date_joined", "last_login").get(username="ana") == (joined, None)
