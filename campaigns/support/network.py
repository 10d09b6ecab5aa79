"""The addresses at which phones might reach this machine. They come from its adapters; no packet is sent."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Interface, ip_address

import ifaddr
import psutil

# Adapters of containers, virtual machines and VPNs. Unix names match at the start, Windows names anywhere.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vme?net|lx[cd]|podman|cni|u?tun|tap|wg|zt|feth|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|loopback",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
# How long the list of adapters is cached. Listing is slow on Windows, but a new address must appear soon.
FRESH_SECONDS = 5


@dataclass(frozen=True)
class Address:
    interface: IPv4Interface
    # The adapter's name in the system's settings.
    adapter: str
    # On Windows, the adapter's make and model. Elsewhere, the same as `adapter`.
    description: str
    # Windows still lists the last address of an adapter that is unplugged.
    is_connected: bool

    @property
    def ip(self) -> str:
        return str(self.interface.ip)

    @property
    def is_virtual(self) -> bool:
        has_no_neighbours = self.interface.network.num_addresses <= 2
        return has_no_neighbours or self.is_named(VIRTUAL)

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, (self.adapter, self.description)))


def addresses() -> list[Address]:
    """List the addresses of the connected adapters, with the likeliest for phones first."""
    return [address for address in all_addresses() if address.is_connected]


def all_addresses() -> list[Address]:
    return _ranked(time.monotonic() // FRESH_SECONDS)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=1)
def _ranked(period: float) -> list[Address]:
    found = _listed()
    wifi = {each.interface.network for each in found if each.is_connected and each.is_named(WIRELESS)}

    def unlikeliness(address: Address) -> tuple[bool, bool, bool, bool, str]:
        return (
            address.is_virtual,
            address.interface.network not in wifi,
            not address.interface.ip.is_private,
            not address.ip.startswith("192.168."),
            address.ip,
        )

    return sorted(found, key=unlikeliness)


def _listed() -> list[Address]:
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        Address(
            IPv4Interface((ip.ip, ip.network_prefix)),
            ip.nice_name,
            adapter.nice_name,
            ip.nice_name not in down,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    return [each for each in found if not (each.interface.ip.is_loopback or each.interface.ip.is_link_local)]
