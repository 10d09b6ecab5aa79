"""The guards that depend on the process and its sockets. `tests/server` has the rest."""

import re

import httpx
import pytest

from campaigns.support.limits import JOINS_PER_MINUTE
from campaigns.support.links import sign_in_path
from tests.real_server import wait_for
from tests.remote_group import seat_group
from tests.server.remote import CSRF_TOKEN

PASSWORD = "eight sided dice"


def browser(server):
    client = httpx.Client(base_url=server.url, headers={"X-CSRFToken": CSRF_TOKEN})
    client.cookies.set("csrftoken", CSRF_TOKEN, domain="127.0.0.1")
    return client


def test_the_old_phone_is_cut_off_when_its_seat_moves(shared_server, remote):
    group = shared_server.call(seat_group)
    page = remote(shared_server, group.ana).listen()
    link = re.search(
        r"/link/[\w-]+/", remote(shared_server, group.gm).post("seat_link", group.ana.member).text
    )
    with browser(shared_server) as new_phone:
        assert new_phone.post(link[0]).status_code == 302
        wait_for(lambda: not page.is_alive())
        assert new_phone.get(group.ana.url("table")).status_code == 200
    assert remote(shared_server, group.ana).http.get(group.ana.url("stream")).status_code == 404
    assert link[0] not in shared_server.output


def test_a_new_password_cuts_off_the_other_devices(shared_server, remote):
    group = shared_server.call(seat_group)
    old_phone = remote(shared_server, group.ben)
    page = old_phone.listen()
    with browser(shared_server) as laptop:
        assert laptop.post(shared_server.call(sign_in_path, group.ben.user)).status_code == 302
        laptop.headers["X-CSRFToken"] = laptop.cookies[group.ben.csrf_cookie]
        chosen = {"username": f"ben{group.ben.user.pk}", "password": PASSWORD, "again": PASSWORD}
        assert laptop.post("/account/", data=chosen).status_code == 302
    wait_for(lambda: not page.is_alive())
    assert old_phone.http.get(group.ben.url("stream")).headers["HX-Refresh"] == "true"


def test_claiming_another_address_does_not_lift_the_limit_on_guesses(server):
    with browser(server) as guesser:
        statuses = [
            guesser.get("/join/guess/", headers={"X-Forwarded-For": f"192.0.2.{number}"}).status_code
            for number in range(3 * JOINS_PER_MINUTE)
        ]
    assert statuses[:JOINS_PER_MINUTE] == [404] * JOINS_PER_MINUTE
    assert 429 in statuses


@pytest.mark.parametrize("path", ["/sign-in/", "/screen/unknown/"])
def test_pages_carry_the_policy_and_answer_only_to_the_servers_names(shared_server, path):
    with browser(shared_server) as visitor:
        policy = visitor.get(path).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        claims = {"Host": "rebound.example", "X-Forwarded-Host": "127.0.0.1"}
        assert visitor.get(path, headers=claims).status_code == 400


@pytest.mark.parametrize("path", ["secret-key", "../secret-key", "%2e%2e/secret-key", "..%2fsecret-key"])
def test_the_data_folder_cannot_be_read_through_the_static_files(shared_server, path):
    assert (shared_server.data_dir / "secret-key").exists()
    with browser(shared_server) as visitor:
        response = visitor.get("/", extensions={"target": f"/static/{path}".encode()})
    assert response.status_code == 404
