"""Where the page is served: an address that the GM gives, or this machine's own."""

import re
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from tracker.core.errors import Refusal
from tracker.core.text import cite

# Adapters of containers, virtual machines and VPNs, which a phone at the table can't reach.
_VIRTUAL = re.compile(
    r"docker|^br-|^bridge|veth|virbr|vbox|virtual|vmnet|vmware|hyper-v|wsl|^u?tun|^tap|^wg|^zt"
    r"|tailscale|vpn|wireguard|wintun|nordlynx|tunnel|zerotier|mullvad|proton|warp|anyconnect"
    r"|pangp|fortinet|^ppp|^ipsec",
    re.IGNORECASE,
)
# The "bad ports" of the Fetch standard, on which browsers open no page.
BLOCKED_PORTS = frozenset(
    {1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102}
    | {103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427}
    | {465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989}
    | {990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665}
    | {6666, 6667, 6668, 6669, 6679, 6697, 10080}
)


class Address(NamedTuple):
    host: str = ""
    """Empty for this machine's address on the local network."""
    port: int = 0
    """0 for any that is free."""

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host


def parse(text: str) -> Address:
    """`HOST:PORT`, `HOST`, `:PORT` or nothing. No name is ever looked up."""
    parts = re.fullmatch(r"(?:\[(.+)\]|([^:]*))(?::([0-9]+))?", text.strip())
    host = (parts[1] or parts[2]) if parts else text
    try:
        host = "127.0.0.1" if host.lower() == "localhost" else host and str(ip_address(host))
    except ValueError:
        raise Refusal(
            f"{cite(text)} is not an address. Give one such as 192.168.1.20:8000, or :8000."
        ) from None
    port = (parts and parts[3]) or "0"
    if len(port) > 5 or int(port) > 65535:
        raise Refusal(f"A port is at most 65535, not {cite(port)}.")
    return Address(host, int(port))


def local() -> list[str]:
    """This machine's addresses on private networks, the likeliest to be the table's first."""
    ranks = {
        each.ip: (_is_virtual(adapter, each), not each.ip.startswith("192.168."))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_private(each.ip)  # IPv6 comes as a tuple
    }
    return sorted(ranks, key=ranks.__getitem__)


def _is_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    """Windows has a name for the driver and one for the connection. A tunnel may have any name,
    but its network is mostly the one address."""
    return ip.network_prefix == 32 or any(map(_VIRTUAL.search, (adapter.nice_name, ip.nice_name)))


def _is_private(host: str) -> bool:
    ip = ip_address(host)
    return ip.is_private and not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)


def default() -> str:
    if not (hosts := local()):
        raise Refusal(
            "This machine is on no local network. Join the players' Wi-Fi or a phone's hotspot, "
            "and type share again."
        )
    return hosts[0]


def reachable(host: str) -> str:
    """The host for the link. That of a server on every address is the local network's."""
    return default() if ip_address(host).is_unspecified else host


def is_ours(host: str) -> bool:
    """Whether an address that was served on before is still this machine's."""
    ip = ip_address(host)
    return ip.is_loopback or ip.is_unspecified or host in local()
