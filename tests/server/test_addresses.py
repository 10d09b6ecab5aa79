import ifaddr
import pytest

from config import addresses


@pytest.fixture(autouse=True)
def laptop_with_docker_and_a_vpn(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.0.0.2",
        "en5": "169.254.3.4",
        "en0": "10.1.1.23",
        "en1": ("fe80::1", 0, 4),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("0.0.0.0", "http://10.1.1.23:8000"),
        ("10.0.0.2", "http://10.0.0.2:8000"),
        ("fd00::5", "http://[fd00::5]:8000"),
        ("127.0.0.1", ""),
    ],
)
def test_phones_are_given_the_wifi_address(host, url):
    assert addresses.share_url(host, 8000) == url


def test_the_server_answers_to_each_of_its_addresses():
    assert {"localhost", "[::1]", "10.1.1.23", "10.0.0.2"} <= set(addresses.own_names("0.0.0.0"))
