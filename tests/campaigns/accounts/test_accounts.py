import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns.models import User
from campaigns.support.limits import SIGN_INS_PER_MINUTE
from campaigns.support.links import sign_in_path
from tests.campaigns.conftest import PASSWORD
from tests.campaigns.pages import errors, fresh, text

NEW = {"username": "Gwen", "password": "a different one", "again": "a different one"}


def sign_in(username, password, address="192.168.1.5", **more):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": username, "password": password, **more})


def printed_link(*arguments):
    output = StringIO()
    call_command("sign_in_link", *arguments, stdout=output)
    return re.search(r"/link/\S+/", output.getvalue())[0]


def test_signing_in_ignores_the_usernames_case_and_stays_on_this_server(owner):
    assert sign_in("gWEN", PASSWORD, next="/account/").url == "/account/"
    assert sign_in("Gwen", PASSWORD, next="https://example.org/").url == "/"
    assert "don't go together" in text(sign_in("Gwen", "wrong"))


def test_wrong_passwords_lock_one_username_at_one_address(owner):
    User.objects.create_user("ana", password=PASSWORD)
    for spelling in ["Gwen", "gwen", "GWEN", "gWen", "gweN"]:
        sign_in(spelling, "wrong")
    assert sign_in("Gwen", PASSWORD).status_code == 429
    assert sign_in("ana", PASSWORD).status_code == 302
    assert sign_in("Gwen", PASSWORD, address="192.168.1.6").status_code == 302


def test_one_address_cannot_try_usernames_without_end(db):
    statuses = [sign_in(f"user{number}", "wrong").status_code for number in range(2 * SIGN_INS_PER_MINUTE)]
    assert 429 not in statuses[:SIGN_INS_PER_MINUTE]
    assert 429 in statuses


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(client, owner, group, heard):
    group.campaign.members.create(user=owner, name="Owner")
    elsewhere = Client()
    for browser in (client, elsewhere):
        browser.force_login(owner)
    assert list(errors(client.post("/account/", NEW | {"current": "wrong"}))) == ["current"]
    assert client.post("/account/", NEW | {"current": PASSWORD}).status_code == 302
    assert [browser.get("/").status_code for browser in (client, elsewhere)] == [200, 302]
    assert group.campaign.pk in heard.access


def test_a_player_is_warned_before_signing_out_and_may_add_a_password(client, owner, group):
    client.post(reverse("join", args=[group.campaign.invite_token]), {"name": "Cy"})
    assert "cannot sign back in" in text(client.get("/sign-out/"))
    assert list(errors(client.post("/account/", NEW | {"username": "gwen"}))) == ["username"]
    client.post("/account/", NEW | {"username": "cy"})
    assert "cannot sign back in" not in text(client.get("/sign-out/"))
    client.post("/sign-out/")
    assert client.get("/").status_code == 302
    assert sign_in("cy", NEW["password"]).url == group.campaign.get_absolute_url()


@pytest.mark.parametrize("arguments", [(), ("gwen",)])
def test_the_command_lets_a_gm_set_a_forgotten_password(client, owner, arguments):
    path = printed_link(*arguments)
    client.get(path)
    assert client.get("/").status_code == 302
    assert client.post(path).url == "/account/"
    client.post("/account/", NEW)
    assert fresh(owner).check_password(NEW["password"])
    assert Client().post(path).status_code == 404
    assert list(errors(client.post("/account/", NEW))) == ["current"]


def test_the_command_names_the_gms_when_it_finds_nobody(owner, group):
    group.gm.post("promote_member", group.ana.member)
    with pytest.raises(CommandError) as error:
        printed_link("nobody")
    assert str(error.value).splitlines()[1:] == [
        "  Gwen",
        f"  {group.gm.user.username}  “Gwen” in “The Sunken Road”",
        f"  {group.ana.user.username}  “Ana” in “The Sunken Road”",
    ]


def test_a_sign_in_link_takes_a_passwordless_player_to_their_table(client, group):
    group.ana.user.set_unusable_password()
    group.ana.user.save()
    replaced, path = sign_in_path(group.ana.user), sign_in_path(group.ana.user)
    assert client.post(replaced).status_code == 404
    assert "Sign in as Ana" in text(client.get(path))
    assert client.post(path).url == group.campaign.get_absolute_url()


def test_a_player_is_warned_that_signing_in_leaves_a_seat_without_a_password(client, group):
    assert "loses it" not in text(client.get("/sign-in/"))
    client.post(reverse("join", args=[group.campaign.invite_token]), {"name": "Cy"})
    assert "loses it by signing in" in text(client.get("/sign-in/"))
