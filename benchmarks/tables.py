"""The table's server beside boardgame.io 0.50: `python -m benchmarks.tables [--tables 500 5000]`.

Each server gets a process of its own and the same driver: tables of four people, one WebSocket a
seat on loopback, speaking the protocol of the server's own page. Time Bandits runs as it ships,
with every move synced to disk before it is acknowledged. boardgame.io runs twice, with its
on-disk store (FlatFile, which does not sync) and in memory. It plays a card game of like size with
undo off (benchmarks/boardgame_io; this installs it with npm into a temporary folder). "One synced
commit" is a bare SQLite commit on the same disk at the same pace: the least that a move could take.

A move is one acknowledged message, although one of ours may be a whole heist. Every table makes 10
moves to warm up, then up to 30 that are measured. They come at random moments, at `--rate` a second
over all the tables; with `--rate 0` each table moves as soon as it can.
CPU is the server's user and
system time over all its threads. Latency runs from sending a move to its acknowledgement. Memory is
the growth of the resident set from an empty server to the end, divided among the tables.

Every seat is an open file: where the limit is 20,000, run 5,000 tables with `--seats 3`.
"""

import argparse
import asyncio
import gc
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil
import uvloop

from benchmarks.tables_players import BoardgameTable, TimeBanditsTable
from timebandits.engine import CARDS
from timebandits.server.storage.files import open_to_write
from timebandits.web.server import allow_many_sockets

WARM_UP, MEASURED = 10, 30
LONGEST_RUN = 20  # seconds, when the moves are paced
SITTING_AT_ONCE = 20


@contextmanager
def running(command):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"NODE_ENV": "production"}
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            yield psutil.Process(server.pid), url
        finally:
            server.kill()


def our_command(folder):
    data = tempfile.mkdtemp(dir=folder)
    return [
        sys.executable,
        "-m",
        "timebandits",
        "serve",
        "--no-browser",
        "--port=0",
        "--data",
        data,
    ]


def peer_command(folder, on_disk):
    peer = Path(folder) / "peer"
    if not peer.exists():
        shutil.copytree(Path(__file__).with_name("boardgame_io"), peer)
        subprocess.run([shutil.which("npm"), "install", "--silent"], cwd=peer, check=True)
    store = [tempfile.mkdtemp(dir=folder)] if on_disk else []
    return ["node", peer / "server.js", json.dumps([card.name for card in CARDS]), *store]


def synced_commit_ms(folder, rate):
    with closing(open_to_write(Path(folder, "bare.sqlite3"))) as sql:
        sql.execute("CREATE TABLE IF NOT EXISTS bare (id INTEGER PRIMARY KEY, body)")
        times = []
        for _ in range(200):
            time.sleep(random.expovariate(rate))
            began = time.perf_counter()
            sql.execute("REPLACE INTO bare VALUES (1, ?)", (os.urandom(500),))
            times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


async def play(table, moves, pause):
    """The moments are set beforehand, so a slow server is offered no fewer moves."""
    start, latencies = time.perf_counter(), []
    for moment in sorted(random.uniform(0, moves * pause) for _ in range(moves)):
        await asyncio.sleep(start + moment - time.perf_counter())
        await table.until(lambda: table.to_move() is not None)
        sent = time.perf_counter()
        await table.move(table.to_move())
        latencies.append(time.perf_counter() - sent)
    return latencies


async def drive(server, url, kind, count, seats, rate):
    async with asyncio.TaskGroup() as readers:
        tables = [kind(url, seats, readers) for _ in range(count)]
        figures = await measure(server, tables, rate)
        for table in tables:
            table.close()
    return figures


async def measure(server, tables, rate):
    empty, count = server.memory_info().rss, len(tables)
    for first in range(0, count, SITTING_AT_ONCE):
        await asyncio.gather(*(each.sit_down() for each in tables[first : first + SITTING_AT_ONCE]))
    await asyncio.gather(*(play(table, WARM_UP, 0) for table in tables))
    pause = count / rate if rate else 0
    each = min(MEASURED, math.ceil(LONGEST_RUN / pause)) if rate else MEASURED

    def counters():
        received = sum(table.messages for table in tables), sum(table.bytes for table in tables)
        return time.perf_counter(), sum(server.cpu_times()[:2]), *received

    before = counters()
    gc.disable()  # the driver's own pauses would count as the server's
    played = await asyncio.gather(*(play(table, each, pause) for table in tables))
    gc.enable()
    seconds, cpu, messages, size = (
        now - then for now, then in zip(counters(), before, strict=True)
    )
    grown = server.memory_info().rss - empty
    moves = count * each
    percentiles = statistics.quantiles([each for table in played for each in table], n=100)
    return {
        "moves a second": moves / seconds,
        "moves a CPU second": moves / cpu,
        "median, ms": percentiles[49] * 1000,
        "p99, ms": percentiles[98] * 1000,
        "KB a table": grown / count / 1000,
        "messages a move": messages / moves,
        "bytes a move": size / moves,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, nargs="+", default=[500])
    parser.add_argument("--seats", type=int, default=4, help="each is an open file, at both ends")
    parser.add_argument("--rate", type=float, nargs="+", default=[0, 100])
    parser.add_argument("--alone", action="store_true", help="leave boardgame.io out")
    options = parser.parse_args()
    allow_many_sockets()
    servers = {"Time Bandits": (our_command, TimeBanditsTable)}
    if not options.alone:
        servers["b.io on disk"] = (partial(peer_command, on_disk=True), BoardgameTable)
        servers["b.io in memory"] = (partial(peer_command, on_disk=False), BoardgameTable)
    # Not in the system's temporary folder, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        for count in options.tables:
            for rate in options.rate:
                results = []
                for command, kind in servers.values():
                    with running(command(folder)) as (server, url):
                        results.append(
                            uvloop.run(drive(server, url, kind, count, options.seats, rate))
                        )
                heading = f"{count} tables of {options.seats}, " + (
                    f"{rate:g} moves a second" if rate else "flat out"
                )
                show(heading, list(servers), results)
                if rate:
                    print(f"{'one synced commit, ms':42}{synced_commit_ms(folder, rate):16,.2f}")


def show(heading, names, results):
    print(f"\n{heading:42}" + "".join(f"{name:>16}" for name in names))
    for row in results[0]:
        figures = [result[row] for result in results]
        ratio = "".join(f"{figures[0] / peer:9.2f}x" for peer in figures[1:])
        print(f"{row:42}" + "".join(f"{each:16,.2f}" for each in figures) + ratio, flush=True)


if __name__ == "__main__":
    main()
