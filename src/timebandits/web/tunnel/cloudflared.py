"""Running Cloudflare's program, and reading how it is getting on from its log."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from timebandits.errors import UserError

CONNECT_SECONDS: Final = 60
RECONNECT_SECONDS: Final = 300  # it keeps its link if it gets through again, so it is worth a wait

# The link stands alone in a box. An error may name api.trycloudflare.com, which is no link.
_LINK: Final = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
_CONNECTED: Final = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_RETRYING: Final = "Retrying connection"
_FORGOTTEN: Final = "Unauthorized: "  # as after a long sleep; it would go on trying for ever
_CHATTER: Final = re.compile(r"\S+ (DBG|INF|WRN) ")
_STAMP: Final = re.compile(r"^\S+ (ERR|FTL) ")

_DOWNLOADS: Final = "https://github.com/cloudflare/cloudflared/releases/latest"


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise UserError(f"cannot share without the program cloudflared. {how_to_install(sys.platform)}")


def how_to_install(platform: str) -> str:
    if platform == "darwin":
        return "Install it with `brew install cloudflared`"
    if platform == "win32":
        return (
            "Install it with `winget install --id Cloudflare.cloudflared`, "
            "then start Time Bandits again in a new window"
        )
    kinds = [kind for kind, tool in ((".deb", "dpkg"), (".rpm", "rpm")) if shutil.which(tool)]
    if kinds:
        return f"Install its {kinds[0]} package from {_DOWNLOADS}"
    return f"Install your system's cloudflared package, or put it on the PATH from {_DOWNLOADS}"


async def run(program: str, target: str, on_link: Callable[[str], None]) -> str:
    """Until the tunnel is lost or this is cancelled. Returns why it was lost."""
    from timebandits.web.tunnel.dns_wait import until_published  # slow to import

    # The host's settings for tunnels of their own would send this one elsewhere, or log cookies.
    options = ["--config", "", "--no-autoupdate", "--metrics", "127.0.0.1:0", "--url", target]
    options += ["--protocol", "http2"]  # its own choice is QUIC, and many networks block UDP
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", str(Path(__file__).with_name("keeper.py"))),
        *(program, "tunnel", *options),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        start_new_session=True,  # Ctrl-C is for the server
    )
    assert process.stdin and process.stdout
    connected: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def show_link() -> None:
        link = await connected
        await until_published(link.removeprefix("https://"))
        on_link(link)

    showing = asyncio.create_task(show_link())
    try:
        return await _follow(process.stdout, connected.set_result)
    finally:
        showing.cancel()
        process.stdin.close()
        await process.stdout.read()
        await process.wait()


async def _follow(log: asyncio.StreamReader, on_connected: Callable[[str], None]) -> str:
    link, complaint, connected = "", "", False
    try:
        async with asyncio.timeout(CONNECT_SECONDS) as patience:
            while line := await _next_line(log):
                if found := _LINK.search(line):
                    link = link or found[1]
                elif link and _CONNECTED.search(line):
                    patience.reschedule(None)
                    if not connected:
                        on_connected(link)
                    connected = True
                elif connected and _FORGOTTEN in line:
                    return "Cloudflare has closed the tunnel"
                elif _RETRYING in line and patience.when() is None:
                    patience.reschedule(asyncio.get_running_loop().time() + RECONNECT_SECONDS)
                elif not connected and line.strip() and not _CHATTER.match(line):
                    complaint = f": {_STAMP.sub('', line).strip():.200}"
    except TimeoutError:
        return "cloudflared cannot reach Cloudflare. It needs the internet, and port 7844 outwards"
    # Its later errors quote visitors' requests, so they are not passed on.
    return "cloudflared has stopped" + ("" if connected else complaint)


async def _next_line(log: asyncio.StreamReader) -> str:
    while True:
        with suppress(ValueError):  # a line too long to matter
            return (await log.readline()).decode(errors="replace")
