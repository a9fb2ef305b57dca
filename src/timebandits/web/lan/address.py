"""Finding this machine's address on the local network."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import Final

import ifaddr

from timebandits.errors import UserError
from timebandits.web.reach import LOOPBACK

# Containers, virtual machines and VPNs: no phone on the Wi-Fi can reach these.
_VIRTUAL: Final = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|podman|cni|vmnet|vboxnet|u?tun|tap|ppp|ipsec|wg|zt)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS: Final = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)
# A laptop's own hotspot looks virtual, but on Windows and on macOS it has its own addresses.
_HOTSPOT: Final = re.compile(
    r"wi-?fi direct.* 192\.168\.137\.1$|^bridge\d+ 192\.168\.[23]\.1$", re.I
)
_SHARED: Final = ipaddress.IPv4Network("100.64.0.0/10")  # hotels, campuses and mobile routers


def wifi_address() -> str | None:
    """This machine's address on the local network, if it is on one."""
    found = [
        (rank, not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and (rank := _rank(adapter.nice_name, ip.ip)) is not None
    ]
    return next((address for *_, address in sorted(found) if can_bind(address)), None)


def can_bind(address: str) -> bool:
    """Windows goes on listing the address of an adapter that is no longer connected."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind((address, 0))
        return True
    return False


def _rank(adapter: str, text: str) -> int | None:
    """The lower, the likelier that the phones are there. None if they cannot be."""
    address = ipaddress.IPv4Address(text)
    if _HOTSPOT.search(f"{adapter} {text}"):
        return 1
    local = address.is_private or address in _SHARED
    if _VIRTUAL.search(adapter) or not local or address.is_loopback or address.is_link_local:
        return None
    if address.is_unspecified:  # an adapter that has been given no address
        return None
    return 0 if _WIRELESS.search(adapter) else 2


def chosen_address(typed: str) -> str:
    if typed.strip() == LOOPBACK:
        raise UserError(
            f"--wifi-address cannot be {LOOPBACK}, which no other device can reach. "
            "Give the one in this machine's Wi-Fi settings, such as 192.168.1.20"
        )
    with suppress(ValueError):
        if not (address := ipaddress.IPv4Address(typed.strip())).is_unspecified:
            return str(address)
    raise UserError(f"--wifi-address must be one IPv4 address of this machine, not {typed!r:.80}")
