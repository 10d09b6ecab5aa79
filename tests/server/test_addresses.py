import pytest
from django.http.request import validate_host

from campaigns.models import Campaign
from campaigns.support import network, sharing
from config import addresses
from tests.pages import soup
from tests.server.adapters import CABLE, HOTSPOT, TUNNEL, Adapter, plug_in


@pytest.fixture
def on_every_address(settings, tmp_path):
    settings.LAN_PORT, settings.DATA_DIR = 8000, tmp_path
    settings.ALLOWED_HOSTS = addresses.allowed_hosts("0.0.0.0", ["laptop.test"])


@pytest.mark.parametrize(
    ("wanted", "other"),
    [
        (HOTSPOT, TUNNEL),
        (HOTSPOT, CABLE),
        (CABLE._replace(address="192.168.5.7"), HOTSPOT._replace(address="192.168.1.9", is_up=False)),
        (CABLE._replace(address="172.20.10.2"), Adapter("Ethernet 2", "10.8.0.2", "TAP-Windows Adapter V9")),
        (CABLE._replace(address="10.0.0.7"), Adapter("Ethernet 3", "192.168.56.1", "VirtualBox Host-Only")),
        (Adapter("en0", "172.20.10.2/28"), Adapter("named-by-its-user", "10.2.0.2/32")),
        (Adapter("en0", "172.20.10.2/28"), Adapter("ztks5abc", "10.147.17.2")),
        (Adapter("en0", "10.1.1.23"), Adapter("utun3", "10.0.0.2")),
        (Adapter("eth0", "172.20.1.23"), Adapter("docker0", "172.17.0.1/16")),
        (Adapter("eth0", "192.168.1.4"), Adapter("wlan0", "192.168.1.5")),
    ],
    ids=lambda adapter: adapter.name,
)
def test_the_likeliest_address_for_phones_comes_first(monkeypatch, wanted, other):
    plug_in(monkeypatch, Adapter("lo", "127.0.0.1"), Adapter("en5", "169.254.3.4"), other, wanted)
    assert [each.adapter for each in network.addresses()] == [wanted.name, other.name][: 1 + other.is_up]


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("10.0.0.2", "http://10.0.0.2:8000"),
        ("fd00::5", "http://[fd00::5]:8000"),
        ("127.0.0.1", ""),
        ("::", ""),
    ],
)
def test_a_server_on_one_address_gives_out_that_one(host, url):
    assert addresses.fixed_url(host, 8000) == url


def test_the_server_answers_to_each_of_its_addresses_as_they_change(monkeypatch):
    plug_in(monkeypatch, TUNNEL, CABLE._replace(is_up=False))
    allowed = addresses.allowed_hosts("0.0.0.0", [])
    assert {"localhost", "[::1]", "10.8.0.2", "192.168.0.7"} <= set(allowed)
    assert not validate_host("172.20.10.2", allowed)
    plug_in(monkeypatch, HOTSPOT)
    assert validate_host("172.20.10.2", allowed)


def code_on(person, url, host="localhost:8000"):
    """Return the host in the page's code, and the hosts that it offers."""
    page = soup(person.client.get(url, headers={"Host": host}))
    choices = [button["value"] for button in page.select("#address-choices button")]
    return page.select_one(".share-address").text.split("/")[2], choices


def pick(person, host, **form):
    return person.client.post("/address/", {"host": host, **form}, headers={"Host": "localhost:8000"})


@pytest.mark.usefixtures("on_every_address")
class TestPicking:
    def test_one_address_is_no_choice(self, group, monkeypatch):
        plug_in(monkeypatch, HOTSPOT, CABLE._replace(is_up=False))
        assert code_on(group.gm, group.gm.url("members")) == ("172.20.10.2:8000", [])

    def test_a_pick_holds_everywhere_and_the_table_screen_offers_none(self, group, monkeypatch):
        plug_in(monkeypatch, HOTSPOT, CABLE)
        Campaign.objects.update(screen_token="tv", screen_shows_invite=True)
        pick(group.gm, "192.168.0.7")
        offered = ["172.20.10.2", "192.168.0.7"]
        assert code_on(group.gm, group.gm.url("members"), "172.20.10.2:8000") == ("192.168.0.7:8000", offered)
        assert code_on(group.gm, "/screen/tv/") == ("192.168.0.7:8000", [])
        assert sharing.server_url() == "http://192.168.0.7:8000"

    def test_a_pick_follows_its_adapter_and_rests_while_that_is_down(self, group, monkeypatch):
        plug_in(monkeypatch, HOTSPOT, CABLE)
        pick(group.gm, "192.168.0.7")
        plug_in(monkeypatch, HOTSPOT, CABLE._replace(address="192.168.0.99"))
        assert code_on(group.gm, group.gm.url("members"), "192.168.0.99:8000")[0] == "192.168.0.99:8000"
        plug_in(monkeypatch, HOTSPOT, CABLE._replace(is_up=False))
        assert code_on(group.gm, group.gm.url("members"))[0] == "172.20.10.2:8000"

    def test_the_name_in_the_address_bar_can_be_picked_back(self, group, monkeypatch):
        plug_in(monkeypatch, HOTSPOT)
        for host in ["172.20.10.2", "laptop.test"]:
            pick(group.gm, host)
            shown = code_on(group.gm, group.gm.url("members"), "laptop.test:8000")
            assert shown == (f"{host}:8000", ["172.20.10.2", "laptop.test"])

    def test_only_a_gm_picks_and_only_among_the_machines_addresses(self, group, monkeypatch):
        plug_in(monkeypatch, HOTSPOT, CABLE)
        assert pick(group.ana, "192.168.0.7").status_code == 403
        drawn = soup(pick(group.gm, "elsewhere.example", shared_path="@elsewhere.example" + "x" * 5000))
        assert drawn.select_one(".share-address").text.startswith("http://172.20.10.2:8000/@")
