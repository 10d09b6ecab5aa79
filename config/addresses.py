"""Where this machine can be reached. Found by listing its interfaces; no packet is sent."""

import socket
from ipaddress import IPv4Address

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Containers, virtual machines and VPNs: phones on the Wi-Fi can't reach these.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """The likeliest Wi-Fi address comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL) or "virtual" in name or "vmware" in name
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not home, str(address)))
    return [address for *_, address in sorted(ranked)]


def own_names(host: str) -> list[str]:
    """What a browser's Host header may say for a server that listens on `host`."""
    machine = socket.gethostname().lower()
    names = [*LOOPBACK, machine, f"{machine.split('.')[0]}.local", *lan_addresses()]
    return [_bracketed(name) for name in [*names, host] if name not in EVERYWHERE]


def share_url(host: str, port: int) -> str:
    """The address for phones, or nothing if they can't reach the server."""
    reachable = lan_addresses() if host in EVERYWHERE else [] if host in LOOPBACK else [host]
    return url_of(reachable[0], port) if reachable else ""


def url_of(host: str, port: int) -> str:
    return f"http://{_bracketed('localhost' if host in EVERYWHERE else host)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
