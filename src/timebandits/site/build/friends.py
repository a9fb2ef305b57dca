"""What the site needs for play between browsers: whom it calls, and the scripts that do it."""

import re
from collections.abc import Sequence
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from timebandits.errors import UserError
from timebandits.server import limits
from timebandits.site.browser import guests
from timebandits.site.build.downloads import Pin, npm_files

BROKER: Final = "https://0.peerjs.com"
ICE_SERVERS: Final = ("stun:stun.cloudflare.com:3478",)

PEERJS: Final = Pin(
    "peerjs", "1.5.5", "6fa731967a78df79e6f6a94b5e4339765e2eebadd911b3d981c9606d0a8903d0", npm=True
)
UQR: Final = Pin(
    "uqr", "0.1.3", "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af", npm=True
)
# Only for their licences: PeerJS's script has them inside it.
_IN_PEERJS: Final = [
    Pin(name, version, sha256, npm=True)
    for name, version, sha256 in map(
        str.split,
        [
            "eventemitter3 4.0.7 703cdecfa6951d9ad258f615ab96895750add3cb2d95e3727837b78709975de8",
            "peerjs-js-binarypack 2.1.0 "
            "9bb45c6209600184ede5844fe9d24ced4cac633d913f18abafdf33b8821d18d8",
            "sdp 3.2.3 fe54cca65a3ebdf38f1ee39f22b64d2157a03066743fdcfec97a9fe4518dedf2",
            "webrtc-adapter 9.0.6 361e50645a020ab2f598b5ea740ab81e49db32a22e1c588ecfde36ce874b428e",
        ],
    )
]
_HOST: Final = r"(?:[a-z0-9.-]+|\[[0-9a-f:]+\])"
_ICE_SERVER: Final = re.compile(
    rf"(?P<scheme>stuns?|turns?):(?://)?(?:(?P<username>[^:]+):(?P<credential>.+)@)?"
    rf"(?P<place>(?P<host>{_HOST})(?::\d{{1,5}})?(?:\?transport=(?:udp|tcp))?)/?",
    re.IGNORECASE,
)


class Friends(NamedTuple):
    broker: dict[str, Any]  # as PeerJS takes it
    ice_servers: list[dict[str, str]]  # as WebRTC takes them
    services: list[str]  # the hosts of both

    @classmethod
    def using(cls, broker: str | None, ice_servers: Sequence[str]) -> "Friends":
        called = _broker(BROKER if broker is None else broker)
        found = [_ice_server(each) for each in ice_servers or ICE_SERVERS if each.lower() != "none"]
        services = dict.fromkeys([called["host"], *(host for host, _ in found)])
        return cls(called, [server for _, server in found], list(services))

    @property
    def broker_origin(self) -> str:
        return f"ws{'s' * self.broker['secure']}://{self.broker['host']}:{self.broker['port']}"

    def for_the_page(self) -> dict[str, Any]:
        most = {
            "guests": guests.MOST_GUESTS,
            "message": limits.LARGEST_MESSAGE,
            "messages": limits.MESSAGES.most,
            "backlog": limits.LARGEST_BACKLOG * 8,  # here pictures and replays come this way too
        }
        return self._asdict() | {"version": guests.VERSION, "limits": most}


def friends_scripts() -> dict[str, bytes]:
    (peerjs,) = npm_files(PEERJS, "dist/peerjs.min.js").values()
    (uqr,) = npm_files(UQR, "dist/index.mjs").values()
    # Its own list of ICE servers is out of date, and the site must name no service but its own.
    peerjs = re.sub(rb'iceServers:\[\{urls:"stun.*?\}\]', b"iceServers:[]", peerjs)
    module = peerjs.partition(b"//# sourceMap")[0] + b"export const { Peer } = window.peerjs;\n"
    return {"js/friends/peerjs.js": module, "js/friends/uqr.js": uqr}


def friends_licences() -> dict[str, bytes]:
    texts = {}
    for pin in (PEERJS, *_IN_PEERJS, UQR):
        name = "LICENSE.md" if pin.name == "webrtc-adapter" else "LICENSE"
        texts[f"{pin.name} {pin.version}"] = npm_files(pin, name)[name]
    return texts


def _broker(typed: str) -> dict[str, Any]:
    try:
        parts = urlsplit(typed.strip())
        secure = {"https": True, "wss": True, "http": False, "ws": False}[parts.scheme]
        port = parts.port or (443 if secure else 80)
    except (KeyError, ValueError):
        parts = urlsplit("")
    if not re.fullmatch(r"[a-z0-9.-]+", parts.hostname or "") or parts.username:
        raise UserError(
            "--broker must be the address of a PeerJS server, such as "
            f"https://peers.example.org/path, not {typed!r:.80}"
        )
    (key, *_) = parse_qs(parts.query).get("key", ["peerjs"])
    path = parts.path or "/"
    return {"host": parts.hostname, "port": port, "path": path, "secure": secure, "key": key}


def _ice_server(typed: str) -> tuple[str, dict[str, str]]:
    """Its host, and the server. A mistake is not quoted, since it may hold a password."""
    found = _ICE_SERVER.fullmatch(typed.strip())
    scheme = found["scheme"].lower() if found else ""
    is_turn = scheme.startswith("turn")
    if not found or is_turn != bool(found["username"]) or (not is_turn and "?" in found["place"]):
        raise UserError(
            "--ice-server must be like stun:HOST:3478, or like turn:USER:PASSWORD@HOST:3478, "
            "or else none"
        )
    login = {part: unquote(found[part]) for part in ("username", "credential") if is_turn}
    return found["host"], {"urls": f"{scheme}:{found['place']}", **login}
