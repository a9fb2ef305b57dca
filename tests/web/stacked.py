"""Tables with a chosen deal, put into a data folder before its server starts."""

import asyncio

from timebandits.tables.play import Play
from timebandits.tables.setup import Seat, Setup
from timebandits.tables.store import Store
from timebandits.web.devices import device_of


def token_of(name):
    """The value of the cookie `timebandits` that holds this person's seats."""
    return name.ljust(43, "_")


def setup_for(game, seats, hints=False):
    """A seat is a person's name, or a bot's name and level."""
    people = [
        Seat(seat, device_of(token_of(seat)))
        if isinstance(seat, str)
        else Seat(seat[0], bot=seat[1])
        for seat in seats
    ]
    return Setup(tuple(people), game.rules, hints=hints)


def store_table(folder, code, game, seats, hints=False):
    """The game may have any moves made already. The code is six capital letters."""

    async def save():
        store, play = Store(folder), Play.begin(game)
        store.put_setup(code, setup_for(game, seats, hints), play)
        store.put_moves(code, play)
        await store.commit()
        await store.close()

    folder.mkdir(exist_ok=True)
    asyncio.run(save())
