"""Starting and stopping the whole server, and its log: a line for each fault, on standard error."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from timebandits.engine import Rules
from timebandits.match.match import Options
from timebandits.match.refusal import Refusal
from timebandits.protocol.rules import rule_sets
from timebandits.server.faults import described
from timebandits.server.limits import Turns
from timebandits.server.rooms import Rooms
from timebandits.server.services import Services
from timebandits.server.storage.folder_lock import note_address, only_server
from timebandits.server.storage.sqlite_store import SqliteStore
from timebandits.server.upkeep import every, keep_up
from timebandits.server.workers import MOST_PROCESSES, OwnBotWorkers, ProcessWorkers
from timebandits.web.entrances import Entrance, trusted_proxy
from timebandits.web.host_port import HostPort
from timebandits.web.lan.address import chosen_address, wifi_address
from timebandits.web.listeners import bind, listen
from timebandits.web.reach import Reach, listening_address, public_origin
from timebandits.web.routes import make_app

if sys.platform == "win32":
    from asyncio import run

    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
else:
    from uvloop import run

    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

NETWORK_CHECK_SECONDS: Final = 5
MOST_OPEN_FILES: Final = 65_536

OnReady = Callable[[Reach, bool], None]  # with whether phones may be waiting for the Wi-Fi


@dataclass(frozen=True)
class ServeOptions:
    folder: Path
    host: str
    port: int
    rules: Rules
    lan: bool
    share: bool
    public_url: str | None
    trust_proxy: tuple[str, ...]
    wifi_address: str | None
    pace: float
    patience: float
    keep_days: int | None
    own_bots: tuple[str, ...] = ()


def serve(options: ServeOptions, on_ready: OnReady) -> None:
    """Until Ctrl-C, or until its terminal is closed."""
    public = None if options.public_url is None else public_origin(options.public_url)
    host, proxies = listening_address(options.host), tuple(map(trusted_proxy, options.trust_proxy))
    allow_many_sockets()
    with only_server(options.folder), bind(host, options.port) as port:
        reach = Reach(port.getsockname()[1], public, host, bool(proxies))
        note_address(options.folder, reach.home)
        entrance = Entrance(reach.is_private, proxies, expects_a_proxy=bool(public or proxies))
        run(_serve(options, reach, port, entrance, on_ready))


async def _serve(
    options: ServeOptions, reach: Reach, port: socket.socket, entrance: Entrance, on_ready: OnReady
) -> None:
    start_log()
    chosen = options.wifi_address and chosen_address(options.wifi_address)
    async with AsyncExitStack() as closing:
        bots, coaches = ProcessWorkers(), ProcessWorkers()
        reviewers = ProcessWorkers(in_background=True)
        for workers in (bots, coaches, reviewers):
            closing.callback(workers.close)
        store = SqliteStore(options.folder)
        closing.push_async_callback(store.close)
        services = Services(store, bots, coaches, options.pace, reviewers=reviewers)
        services.bot_turns, services.coach_turns = Turns(MOST_PROCESSES), Turns(MOST_PROCESSES)
        services.own_bots = own_bots = OwnBotWorkers(options.own_bots)
        closing.callback(own_bots.close)
        rooms = Rooms(services, Options(rule_sets(options.rules), options.patience, own_bots.names))
        app = make_app(rooms)
        own = HostPort(rooms, reach, app, lambda: chosen or wifi_address(), options.folder)
        closing.push_async_callback(own.close)
        wifi = own.wifi
        with suppress(Refusal):  # the store has logged its cause
            wifi.recall(await store.has_an_unfinished_game())
        await wifi.follow()
        closing.push_async_callback(listen(app, port, reach, entrance).close)
        if options.lan:
            await wifi.open()
        chores = keep_up(rooms, store, options.keep_days), every(NETWORK_CHECK_SECONDS, wifi.follow)
        for chore in chores:
            closing.callback(asyncio.create_task(chore).cancel)
        stopped = asyncio.create_task(_set_on_a_signal().wait())
        closing.callback(stopped.cancel)
        if options.share:
            opening = asyncio.create_task(own.tunnel.open())
            closing.callback(opening.cancel)
            await asyncio.wait([opening, stopped], return_when=asyncio.FIRST_COMPLETED)
            if stopped.done():
                return
            await opening
        on_ready(reach, wifi.offers_to_reopen)
        await stopped


def _set_on_a_signal() -> asyncio.Event:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) is not signal.SIG_IGN:  # nohup
            signal.signal(
                number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.set)
            )
    return stopped


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS may refuse what its hard limit allows
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )


def start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine())
    logging.getLogger().addHandler(handler)
    logging.getLogger("timebandits").setLevel(logging.INFO)
    asyncio.get_running_loop().set_exception_handler(_log_unhandled)


class OneLine(logging.Formatter):
    """A library's account of an exception may quote a request or a card, so it is left out."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text = described(error) if error else record.getMessage()
        printable = "".join(each if each.isprintable() else " " for each in text).strip()
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {printable}"


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    logging.getLogger(__name__).error("%s", context["message"], exc_info=context.get("exception"))
