"""The players of benchmarks.tables: one table of each server, driven by its own page's protocol."""

import asyncio
import random
import secrets
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from msgspec import Struct, json
from websockets.asyncio.client import connect

_http = build_opener(ProxyHandler({}))


async def post(url, body, **headers):
    request = Request(url, json.encode(body), {"Content-Type": "application/json", **headers})
    return json.decode(await asyncio.to_thread(lambda: _http.open(request).read()))


class DrivenTable:
    """A socket a seat, read as messages come. A move is done when its maker hears of it."""

    def __init__(self, url, seats, tasks):
        self.url = url
        self.seats = seats
        self.tasks = tasks
        self.sockets = []
        self.readers = []
        self.changed = asyncio.Event()
        self.messages = self.bytes = 0

    async def open_socket(self, path, **headers):
        address = self.url.replace("http", "ws") + path
        options = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 60}
        socket = await connect(address, additional_headers=headers, **options)
        self.readers.append(self.tasks.create_task(self._read(len(self.sockets), socket)))
        self.sockets.append(socket)
        return socket

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def close(self):
        for reader, socket in zip(self.readers, self.sockets, strict=True):
            reader.cancel()
            socket.transport.abort()

    async def _read(self, seat, socket):
        while True:
            message = await socket.recv(decode=False)
            self.messages += 1
            self.bytes += len(message)
            await self.hear(seat, message)
            self.changed.set()


class _Ask(Struct):
    offers: list[Any]


class _You(Struct):
    version: int
    ask: _Ask | None


class _Message(Struct):
    type: str
    text: str = ""
    seats: list[Any] = []
    you: _You | None = None


class TimeBanditsTable(DrivenTable):
    async def sit_down(self):
        self.yous = [None] * self.seats
        self.seated = 0
        cookies = [f"timebandits={secrets.token_urlsafe(32)}" for _ in range(self.seats)]
        code = (await post(f"{self.url}/api/tables", {}, Cookie=cookies[0]))["code"]
        for seat, cookie in enumerate(cookies):
            socket = await self.open_socket(f"/ws/{code}", Cookie=cookie)
            if seat:
                await socket.send('{"type":"sit"}')
            await self.until(lambda: self.seated == len(self.sockets))
        await socket.send('{"type":"start"}')

    async def hear(self, seat, data):
        message = json.decode(data, type=_Message)
        if message.type == "game":
            self.yous[seat] = message.you
        elif message.type == "table":
            self.seated = max(self.seated, len(message.seats))
        else:
            raise RuntimeError(f"Time Bandits refused a move: {message.text}")

    def to_move(self):
        return next((seat for seat, you in enumerate(self.yous) if you and you.ask), None)

    async def move(self, seat):
        you = self.yous[seat]
        offer = random.randrange(len(you.ask.offers))
        await self.sockets[seat].send(
            f'{{"type":"answer","version":{you.version},"offer":{offer}}}'
        )
        await self.until(lambda: self.yous[seat].version != you.version)


class _Turn(Struct, rename="camel"):
    current_player: str


class _State(Struct, rename={"version": "_stateID"}):
    ctx: _Turn
    version: int


class _Update(Struct, array_like=True):  # the log that follows these is skipped
    event: str
    match: str
    state: _State


class _Sync(Struct):
    state: _State


class BoardgameTable(DrivenTable):
    """Socket.IO over a plain WebSocket, with the events that boardgame.io's client sends."""

    async def sit_down(self):
        self.states = [None] * self.seats
        self.keys = []
        lobby = f"{self.url}/games/cards"
        self.match = (await post(f"{lobby}/create", {"numPlayers": self.seats}))["matchID"]
        for seat in range(self.seats):
            player = {"playerID": str(seat), "playerName": f"Player {seat}"}
            self.keys.append(
                (await post(f"{lobby}/{self.match}/join", player))["playerCredentials"]
            )
            await self.open_socket("/socket.io/?EIO=4&transport=websocket")
            await self.until(lambda: self.states[len(self.keys) - 1])

    async def hear(self, seat, data):
        event = data.removeprefix(b"42/cards,")
        if event.startswith(b'["update"'):
            self.states[seat] = json.decode(event, type=_Update).state
        elif event.startswith(b'["sync"'):
            self.states[seat] = json.decode(event, type=tuple[str, str, _Sync])[2].state
        elif data == b"2":
            await self.sockets[seat].send("3")
        elif data.startswith(b"0"):
            await self.sockets[seat].send("40/cards,")
        elif data.startswith(b"40"):
            await self._emit(seat, "sync", self.match, str(seat), self.keys[seat], self.seats)

    def to_move(self):
        latest = max(self.states, key=lambda state: state.version)
        seat = int(latest.ctx.current_player)
        return seat if self.states[seat].version == latest.version else None

    async def move(self, seat):
        version = self.states[seat].version
        move = {"type": "play", "args": [random.randrange(4)], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self.keys[seat]}}
        await self._emit(seat, "update", action, version, self.match, str(seat))
        await self.until(lambda: self.states[seat].version != version)

    async def _emit(self, seat, *event):
        await self.sockets[seat].send(b"42/cards," + json.encode(event), text=True)
