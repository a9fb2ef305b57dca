"""Finding this machine's address on the local network."""

import ipaddress
import re
from contextlib import suppress
from typing import Final

import ifaddr

from timebandits.errors import UserError

# Containers, virtual machines and VPNs: no phone on the Wi-Fi can reach these.
_VIRTUAL: Final = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|podman|cni|vmnet|vboxnet|u?tun|tap|ppp|ipsec|wg|zt)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS: Final = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)


def wifi_address() -> str | None:
    """This machine's address on the local network, if it is on one."""
    found = [
        (not _WIRELESS.search(adapter.nice_name), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        if not _VIRTUAL.search(adapter.nice_name)
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local_network(ipaddress.IPv4Address(ip.ip))
    ]
    return min(found)[-1] if found else None


def _is_local_network(address: ipaddress.IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)


def chosen_address(typed: str) -> str:
    with suppress(ValueError):
        if not (address := ipaddress.IPv4Address(typed.strip())).is_unspecified:
            return str(address)
    raise UserError(f"--wifi-address must be one IPv4 address of this machine, not {typed!r:.80}")
