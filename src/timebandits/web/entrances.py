"""What each port says of those who come in by it. No header can change that."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from starlette.datastructures import Headers

from timebandits.errors import UserError
from timebandits.server.limits import ADDRESS_SOCKETS
from timebandits.web.reach import LOOPBACK

Subnet = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Entrance:
    at_home: bool = False  # as far as the server knows, only this machine can reach it
    proxies: tuple[Subnet, ...] = ()  # whose word is taken for a visitor's address
    header: str = "x-forwarded-for"
    most_sockets: int = ADDRESS_SOCKETS  # for one address
    expects_a_proxy: bool = False

    def visitor(self, peer: str, headers: Headers) -> str:
        """The address that limits count. All entries but the last are the visitor's own word."""
        if self._is_a_proxy(peer):
            last = ",".join(headers.getlist(self.header)).rpartition(",")[2].strip()
            with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", last)
            if found := _parsed((with_port[1] or with_port[2]) if with_port else last):
                return counted_as(str(found))
        return counted_as(peer)

    def ignores_a_proxy(self, peer: str, headers: Headers) -> bool:
        return self.header in headers and not self._is_a_proxy(peer)

    def stands_for_many(self, peer: str) -> bool:
        """This machine may be running a proxy that the server was not told of."""
        return counted_as(peer) == LOOPBACK or self._is_a_proxy(peer)

    def _is_a_proxy(self, peer: str) -> bool:
        found = _parsed(peer) if self.proxies else None
        return found is not None and any(found in network for network in self.proxies)


def counted_as(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    found = _parsed(address) if ":" in address else None
    if isinstance(found, IPv6Address):
        return str(IPv6Network((int(found), 64), strict=False))
    return str(found or address)


def trusted_proxy(typed: str) -> Subnet:
    try:
        return ip_network(LOOPBACK if typed == "localhost" else typed.strip(), strict=False)
    except ValueError:
        raise UserError(
            "--trust-proxy must be the proxy's IP address, such as 127.0.0.1, or its network, "
            f"such as 10.0.0.0/8, not {typed!r:.80}"
        ) from None


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        found = ip_address(text)
    except ValueError:
        return None
    return found.ipv4_mapped or found if isinstance(found, IPv6Address) else found
