"""Stands in for cloudflared and for Cloudflare, on loopback. Its log has the real one's form.

A test steers it by a file of lines to log, and finds it by the file that it writes.
"""

import asyncio
import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

CONNECTED = "INF Registered tunnel connection connIndex=0 location=lhr01 protocol=http2"


def install(folder, monkeypatch):
    """Returns the function that gives the facts of the latest run."""
    from tests.web.name_server import name_server  # which the program itself could not import

    name_server().reset()
    monkeypatch.setenv("TIMEBANDITS_DNS_PORT", str(name_server().port))
    folder.mkdir()
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "{folder}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return lambda: json.loads((folder / "run.json").read_text())


def log(line):
    print(f"2027-01-01T12:00:00Z {line}", file=sys.stderr, flush=True)


async def pump(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()


async def main(folder, *arguments):
    folder, target = Path(folder), urlsplit(arguments[arguments.index("--url") + 1])

    async def relay(reader, writer):
        """One request for each connection. Host passes through as it came."""
        head, peer = await reader.readuntil(b"\r\n\r\n"), writer.get_extra_info("peername")[0]
        head = re.sub(rb"(?im)^cf-connecting-ip:.*\n", b"", head)
        answers, onward = await asyncio.open_connection(target.hostname, target.port)
        onward.write(head[:-2] + f"Cf-Connecting-Ip: {peer}\r\n\r\n".encode())
        await asyncio.gather(pump(reader, onward), pump(answers, writer))

    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    edge = await asyncio.start_server(relay, "127.0.0.1", 0)
    port = edge.sockets[0].getsockname()[1]
    link = f"https://stand-in-{port}.trycloudflare.com"
    settings = [name for name in os.environ if name.startswith("TUNNEL_")]
    facts = {"pid": os.getpid(), "port": port, "link": link, "target": target.port}
    (folder / "run.json").write_text(json.dumps(facts | {"given": [*arguments, *settings]}))
    log("INF |  Your quick Tunnel has been created! Visit it at (it may take some time):  |")
    log(f"INF |  {link:<72}  |")
    stuck_on_quic = (folder / "no-udp").exists() and "--protocol http2" not in " ".join(arguments)
    if not ((folder / "blocked").exists() or stuck_on_quic):
        log(CONNECTED)
    while True:
        await asyncio.sleep(0.05)
        if (script := folder / "say").exists() and (line := script.read_text()):
            script.unlink()
            log(line)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
