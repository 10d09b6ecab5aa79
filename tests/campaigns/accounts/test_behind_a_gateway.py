"""In a container, every phone may seem to have the address of Docker's gateway."""

import pytest
from django.test import Client, RequestFactory

from campaigns.support import throttle
from campaigns.support.limits import JOINS_PER_MINUTE
from tests.campaigns.conftest import PASSWORD

GATEWAY = "172.17.0.1"


@pytest.fixture(autouse=True)
def behind_a_gateway(settings):
    settings.BEHIND_GATEWAY = True


def sign_in(browser, password):
    browser.get("/sign-in/")
    return browser.post("/sign-in/", {"username": "Gwen", "password": password}).status_code


@pytest.mark.parametrize(("is_behind", "status_elsewhere"), [(True, 302), (False, 429)])
def test_wrong_passwords_lock_only_the_browser_that_sent_them(owner, settings, is_behind, status_elsewhere):
    settings.BEHIND_GATEWAY = is_behind
    player, gm = Client(REMOTE_ADDR=GATEWAY), Client(REMOTE_ADDR=GATEWAY)
    for _ in range(5):
        sign_in(player, "wrong")
    assert sign_in(player, PASSWORD) == 429
    assert sign_in(gm, PASSWORD) == status_elsewhere


def test_a_phone_that_keeps_trying_a_dead_invite_keeps_nobody_else_out(group):
    phone = Client(REMOTE_ADDR=GATEWAY)
    assert 429 in (phone.get("/join/x/").status_code for _ in range(3 * JOINS_PER_MINUTE))
    assert Client(REMOTE_ADDR=GATEWAY).get(f"/join/{group.campaign.invite_token}/").status_code == 200


def test_new_cookies_do_not_buy_tries_without_end():
    def is_allowed(cookie):
        request = RequestFactory(REMOTE_ADDR=GATEWAY).get("/", headers={"Cookie": f"csrftoken={cookie}"})
        return throttle.allow_visitor("sign-in", request, 1)

    allowed = [is_allowed(number) for number in range(3 * throttle.GATEWAY_ALLOWANCES)]
    assert all(allowed[: throttle.GATEWAY_ALLOWANCES])
    assert not all(allowed)
