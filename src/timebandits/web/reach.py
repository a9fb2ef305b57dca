"""The addresses at which the server answers, and which requests are meant for it."""

import re
from dataclasses import dataclass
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


@dataclass
class Reach:
    port: int
    public: str | None = None  # the origin of a reverse proxy
    wifi: str | None = None  # the address that is open to the local network

    @property
    def home(self) -> str:
        return origin(LOOPBACK, self.port)

    @property
    def address(self) -> str | None:
        """Where friends can reach the server."""
        return self.public or (origin(self.wifi, self.port) if self.wifi else None)

    def is_home(self, page_origin: str | None) -> bool:
        """Whether a page was opened by this machine's own address."""
        return page_origin in [origin(name, self.port) for name in _LOOPBACK_NAMES]

    def check(self, host: str, page_origin: str | None) -> None:
        """A site that points its own name at this machine fails on Host; any other, on Origin."""
        known = (*_LOOPBACK_NAMES, self.wifi, urlsplit(self.public or "").hostname)
        named = re.fullmatch(r"\[?([\w.:-]+?)\]?(:\d{1,5})?", host.lower(), re.ASCII)
        if not named or named[1] not in known:
            raise Refusal(f"This server does not answer to that name. {_BEHIND_A_PROXY}")
        if page_origin not in (None, f"http://{host}", self.public):
            raise Refusal(f"That request came from another site. {_BEHIND_A_PROXY}")


_BEHIND_A_PROXY: Final = "If it is behind a proxy, start it with --public-url."
