"""The addresses at which the server answers, and which requests are meant for it."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from timebandits.errors import UserError
from timebandits.match.refusal import Refusal

LOOPBACK: Final = "127.0.0.1"
_LOOPBACK_NAMES: Final = (LOOPBACK, "localhost")
_USUAL_PORTS: Final = {"http": 80, "https": 443}


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    """As a browser writes it."""
    name = f"[{host}]" if ":" in host else host
    return f"{scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", host) and not extras:
            return origin(host, parts.port, parts.scheme)
    except ValueError:
        pass
    raise UserError(
        f"--public-url must be a scheme and a host with no path, such as "
        f"https://cards.example.org, not {url!r:.80}"
    )


def listening_address(typed: str) -> str:
    try:
        return str(ip_address(LOOPBACK if typed == "localhost" else typed.strip(" []")))
    except ValueError:
        raise UserError(
            "--host must be an IP address of this machine, or 0.0.0.0 for all of them, "
            f"not {typed!r:.80}"
        ) from None


@dataclass
class Reach:
    port: int
    public: str | None = None  # the origin of a reverse proxy
    listens_on: str = LOOPBACK  # the usual port's address
    proxied: bool = False  # some proxy is trusted
    wifi: str | None = None  # the address that is open to the local network
    tunnel: str | None = None  # its origin, while it is open
    host_port: int = 0

    @property
    def listens_everywhere(self) -> bool:
        return ip_address(self.listens_on).is_unspecified

    @property
    def is_private(self) -> bool:
        """Whether, as far as the server was told, only this machine comes to the usual port."""
        return self.listens_on == LOOPBACK and not self.public and not self.proxied

    @property
    def home(self) -> str:
        return origin(LOOPBACK if self.listens_everywhere else self.listens_on, self.port)

    @property
    def address(self) -> str | None:
        """Where friends can reach the server."""
        on_a_network = not (self.listens_everywhere or ip_address(self.listens_on).is_loopback)
        near = self.wifi or (self.listens_on if on_a_network else None)
        return self.tunnel or self.public or (origin(near, self.port) if near else None)

    def is_own_page(self, page_origin: str) -> bool:
        ports = (self.port, self.host_port)
        return page_origin in [origin(name, port) for name in _LOOPBACK_NAMES for port in ports]

    def check(self, host: str, page_origin: str | None) -> None:
        """A site that points its own name at this machine fails on Host; any other, on Origin."""
        outer = [each for each in (self.public, self.tunnel) if each]
        known = (
            *_LOOPBACK_NAMES,
            self.listens_on,
            self.wifi,
            *(urlsplit(at).hostname for at in outer),
        )
        named = re.fullmatch(r"\[?([\w.:-]+?)\]?(:\d{1,5})?", host.lower(), re.ASCII)
        if not named or not (named[1] in known or self._may_be_its_number(named[1])):
            raise Refusal(f"This server does not answer to that name. {_BEHIND_A_PROXY}")
        if page_origin not in (None, f"http://{host}", *outer):
            raise Refusal(f"That request came from another site. {_BEHIND_A_PROXY}")

    def _may_be_its_number(self, name: str) -> bool:
        """No other site can make a number point here."""
        try:
            return self.listens_everywhere and bool(ip_address(name))
        except ValueError:
            return False


_BEHIND_A_PROXY: Final = "If it is behind a proxy, start it with --public-url."
