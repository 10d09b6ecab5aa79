"""In a container, every phone may seem to have the address of Docker's gateway."""

import pytest
from django.test import Client, RequestFactory

from campaigns.backend import BACKEND
from campaigns.models import User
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


def new_browser():
    return Client(REMOTE_ADDR=GATEWAY)


def use_up_the_strangers_tries():
    statuses = [sign_in(new_browser(), "wrong") for _ in range(5)]
    assert statuses == [200, 200, 200, 200, 429]


def test_clearing_cookies_buys_no_more_wrong_passwords(owner):
    use_up_the_strangers_tries()
    assert sign_in(new_browser(), PASSWORD) == 429


@pytest.mark.parametrize("is_behind", [True, False])
def test_strangers_lock_out_no_browser_that_the_account_has_used(owner, settings, is_behind):
    settings.BEHIND_GATEWAY = is_behind
    by_password, by_link, signed_in = new_browser(), new_browser(), new_browser()
    sign_in(by_password, PASSWORD)
    del by_password.cookies[settings.SESSION_COOKIE_NAME]
    for browser in (by_link, signed_in):
        browser.force_login(owner, BACKEND)
    by_link.post("/sign-out/")
    use_up_the_strangers_tries()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("campaigns.support.pages.allow_visitor", lambda *_: False)
        assert [sign_in(browser, PASSWORD) for browser in (by_password, by_link)] == [302, 302]
        assert signed_in.post("/account/").status_code != 429
    assert sign_in(new_browser(), PASSWORD) == 429


def test_a_known_browser_has_five_tries_of_its_own(owner):
    browser = new_browser()
    sign_in(browser, PASSWORD)
    browser.post("/sign-out/")
    assert [sign_in(browser, "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(new_browser(), PASSWORD) == 302


def test_a_new_password_leaves_only_the_browser_that_set_it_known(owner, settings):
    shared, own = new_browser(), new_browser()
    for browser in (shared, own):
        sign_in(browser, PASSWORD)
    new = "a quite different one"
    own.post("/account/", {"username": "Gwen", "current": PASSWORD, "password": new, "again": new})
    del own.cookies[settings.SESSION_COOKIE_NAME]
    use_up_the_strangers_tries()
    assert [sign_in(browser, new) for browser in (shared, own)] == [429, 302]


def test_being_known_to_one_account_buys_no_tries_at_another(owner):
    browser = new_browser()
    browser.force_login(User.objects.create_user("Mal", password="mine alone"), BACKEND)
    browser.post("/sign-out/")
    use_up_the_strangers_tries()
    assert sign_in(browser, PASSWORD) == 429
    assert browser.post("/sign-in/", {"username": "Mal\0", "password": "x"}).status_code == 200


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
