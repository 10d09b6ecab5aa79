"""Made-up network adapters, as ifaddr and psutil report them."""

from types import SimpleNamespace
from typing import NamedTuple

import ifaddr
import psutil

from campaigns.support import network


class Adapter(NamedTuple):
    name: str
    address: str
    # Windows has one, beside the name.
    description: str = ""
    is_up: bool = True

    def as_listed(self):
        ip, _, prefix = self.address.partition("/")
        ips = [ifaddr.IP(ip, int(prefix or 24), self.name), ifaddr.IP(("fe80::1", 0, 4), 64, self.name)]
        return ifaddr.Adapter(self.name, self.description or self.name, ips)


HOTSPOT = Adapter("Wi-Fi", "172.20.10.2/28", "Intel(R) Wi-Fi 6 AX201 160MHz")
CABLE = Adapter("Ethernet", "192.168.0.7", "Realtek PCIe GbE Family Controller")
TUNNEL = Adapter("office", "10.8.0.2", "WireGuard Tunnel")


def plug_in(monkeypatch, *adapters):
    states = {adapter.name: SimpleNamespace(isup=adapter.is_up) for adapter in adapters}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter.as_listed() for adapter in adapters])
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "FRESH_SECONDS", 1e-9)
