"""Tables with a chosen deal, put into a data folder before its server starts."""

import asyncio
import time
from random import Random

from tests import chance
from timebandits.match.apply import apply
from timebandits.match.commands import Answer
from timebandits.match.match import Match, Options, Sender
from timebandits.match.setup import Seat, Setup
from timebandits.server.storage.saved import to_save
from timebandits.server.storage.sqlite_store import SqliteStore
from timebandits.web.devices import device_of


def token_of(name):
    """The value of the cookie `timebandits` that holds this person's seats."""
    return name.ljust(43, "_")


def match_for(game, seats, hints=False):
    """A seat is a person's name, or a bot's name and level. All have given their heights."""
    people = tuple(
        Seat(seat, device_of(token_of(seat)))
        if isinstance(seat, str)
        else Seat(seat[0], bot=seat[1])
        for seat in seats
    )
    shortest = tuple(people[seat].name for seat in game.height_order)
    options = Options(dealer=Random(chance.seed))
    return Match.new(Setup(people, game.rules, shortest, hints), options, time.time(), game)


def tapped(match, offer):
    """The match after the person who is asked has taken the offer with this index."""
    seat = match.to_move
    sender = Sender(match.setup.seats[seat].device, seat)
    return apply(match, Answer(match.progress.version(seat), offer), time.time(), sender)[0]


def store_matches(folder, matches):
    """By their codes, each of six capital letters."""

    async def save():
        store = SqliteStore(folder)
        await store.save(*(to_save(code, match) for code, match in matches.items()))
        await store.close()

    folder.mkdir(exist_ok=True)
    asyncio.run(save())


def store_table(folder, code, game, seats, hints=False):
    """The game may have any moves made already."""
    store_matches(folder, {code: match_for(game, seats, hints)})
