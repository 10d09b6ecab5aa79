"""A laptop on two networks. They are made up: the server listens on loopback all the same."""

import re
import sys

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import press, sit
from tests.real_server import free_port
from tests.remote_group import seat_group

COMMAND = """#!{python}
import sys

import pytest

sys.path.append({root!r})
from config import cli, serve
from tests.server.adapters import CABLE, HOTSPOT, plug_in

plug_in(pytest.MonkeyPatch(), HOTSPOT, CABLE)
listen = serve.listen
serve.listen = lambda host, port: listen("127.0.0.1", port)
cli.main()
"""


@pytest.fixture
def on_two_networks(new_server, tmp_path):
    command = tmp_path / "tableside"
    command.write_text(COMMAND.format(python=sys.executable, root=str(settings.BASE_DIR)))
    command.chmod(0o700)
    server = new_server(command=command, migrated=True)
    server.port = free_port()
    return server.start("--host", "0.0.0.0")


def seat_with_a_screen():
    group = seat_group()
    Campaign.objects.update(screen_token="tv", screen_shows_invite=True)
    return group


def pick(page, address):
    page.get_by_text("Can’t phones open it?").click()
    press(page, address)
    expect(page.locator(".share-address")).to_contain_text(f"http://{address}:")
    expect(page.get_by_role("button", name=address)).to_have_attribute("aria-pressed", "true")


def test_the_gm_picks_the_address_of_the_invite_a_seat_link_and_the_screen(on_two_networks, laptop, phone):
    server = on_two_networks
    assert "running at http://172.20.10.2:" in server.output
    group = server.call(seat_with_a_screen)
    tv, gm = laptop(server), sit(laptop(server, group.gm), group.gm)
    tv.goto("/screen/tv/")
    expect(tv.locator("body")).to_have_attribute("data-live", "on")

    pick(gm, "192.168.0.7")
    invite = f"http://192.168.0.7:{server.port}/join/{group.campaign.invite_token}/"
    expect(gm.locator(".share-address")).to_have_text(invite)
    expect(tv.locator(".share-address")).to_have_text(invite)

    gm = phone(server, group.gm)
    gm.goto(group.gm.url("member", group.ana.member))
    press(gm, re.compile("link", re.IGNORECASE))
    expect(gm.locator(".share-address")).to_contain_text(f"http://192.168.0.7:{server.port}/link/")
    link = gm.locator(".share-address").inner_text()
    pick(gm, "172.20.10.2")
    expect(gm.locator(".share-address")).to_have_text(link.replace("192.168.0.7", "172.20.10.2"))

    gm.goto(group.gm.url("screen_settings"))
    pick(gm, "192.168.0.7")
    # It fetches itself after each pick, and the restart would cut that off.
    tv.close()
    assert "running at http://192.168.0.7:" in server.restart("--host", "0.0.0.0").output
