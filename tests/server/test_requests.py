"""What every request gets, whatever its view."""

import logging
import time

import pytest
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path
from django.utils import timezone

from config import urls
from config.logs import HidingTokens
from config.sessions import WEEK
from config.urls import handler400, handler403, handler404, handler500  # noqa: F401

FAILURES = {
    "denied": PermissionDenied("Only <b>Gwen</b> can."),
    "bug": ZeroDivisionError("a private detail"),
    "database": OperationalError("a private detail"),
}


def fail(request, how):
    raise FAILURES[how]


urlpatterns = [
    path("fail/<how>/", fail),
    path("zone/", lambda request: HttpResponse(timezone.get_current_timezone_name())),
    path("me/", lambda request: HttpResponse(request.user.username)),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/nowhere/", 404, "yours to see"),
        ("/me/?id=%00", 400, "read that request"),
        ("/c/%00/stream/", 400, "read that request"),
        ("/fail/denied/", 403, "Gwen"),
        ("/fail/bug/", 500, "Something went wrong"),
        ("/fail/database/", 503, "disk may be full"),
    ],
)
def test_an_error_is_a_page_or_for_htmx_a_message(address, status, message):
    client = Client(raise_request_exception=False)
    page, toast = client.get(address), client.get(address, headers={"HX-Request": "true"})
    assert page.status_code == toast.status_code == status
    assert message in page.text
    assert "theme.css" in page.text
    assert "<b>" not in page.text
    assert message in toast.text
    assert toast["Content-Type"].startswith("text/plain")
    assert "private" not in page.text + toast.text
    assert "Ask your GM" not in toast.text


@pytest.mark.parametrize(("charset", "status"), [("UTF8", 200), ("utf-7", 400)])
def test_only_utf_8_is_read(client, charset, status):
    assert client.post("/zone/", "text=a", f"text/plain; charset={charset}").status_code == status


def test_a_post_needs_its_csrf_token():
    response = Client(enforce_csrf_checks=True).post("/zone/")
    assert response.status_code == 403
    assert "Reload it" in response.text


def test_an_unknown_host_is_refused(client):
    assert client.get("/zone/", headers={"Host": "localhost:8000"}).status_code == 200
    response = client.get("/zone/", headers={"Host": "rebound.example"})
    assert response.status_code == 400
    assert "answer to that name" in response.text


@pytest.mark.parametrize("address", ["/zone/", "/nowhere/"])
def test_pages_are_locked_down(client, address):
    response = client.get(address)
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response["Referrer-Policy"] == "strict-origin"
    assert response["Cache-Control"] == "no-store"


@pytest.mark.parametrize("cookie", ["", "Mars/Olympus", "../../etc", "America", "/etc/hosts", "x" * 999])
def test_the_zone_cookie_is_used_if_it_names_a_zone(client, cookie):
    client.cookies["zone"] = "Pacific/Auckland"
    assert client.get("/zone/").text == "Pacific/Auckland"
    client.cookies["zone"] = cookie
    assert client.get("/zone/").text == "UTC"


def test_a_session_is_renewed_weekly_and_not_on_every_request(group, monkeypatch, settings):
    def visit():
        with CaptureQueriesContext(connection) as queries:
            response = group.ana.client.get("/me/")
        assert response.text == group.ana.user.username
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        return cookie, any("UPDATE" in query["sql"] for query in queries)

    assert visit() == (None, False)
    next_week = time.time() + WEEK + 60
    monkeypatch.setattr(time, "time", lambda: next_week)
    cookie, written = visit()
    assert written
    assert cookie["max-age"] > 365 * 24 * 3600
    assert visit() == (None, False)


@pytest.mark.parametrize("address", ["/link/s3cret/", "/join/s3cret", "/?next=%2Fscreen%2Fs3cret%2F"])
def test_the_log_hides_tokens(address):
    error = ValueError(f"No luck with {address}")
    record = logging.LogRecord("", logging.ERROR, "", 0, "Failed: %s", (address,), (ValueError, error, None))
    line = HidingTokens().format(record)
    assert line.count("[hidden]") == 2
    assert "s3cret" not in line


def test_the_manifest_names_icons_that_exist(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [(settings.BASE_DIR / icon["src"][1:]).exists() for icon in icons] == [True, True]
