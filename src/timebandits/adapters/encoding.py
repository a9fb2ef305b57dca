"""Observations and rewards as numbers, the same in both frameworks."""

from functools import cache
from itertools import accumulate
from typing import Any, cast

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8
from numpy.typing import NDArray

from timebandits.bots.observation import MOMENT_FIELDS, SEAT_FIELDS, encode, width
from timebandits.engine import View


def observation(view: View, packed_hand: int) -> NDArray[np.uint8]:
    """A new array: the public part of the view, and a hand, from where the view's seat sits."""
    assert view.seat is not None
    row = _blank_row(view.players)[:]
    encode(view.table, view.seat, packed_hand, row)
    return np.frombuffer(cast(Any, row), np.uint8).copy()  # the row itself is read-only to NumPy


@cache
def _blank_row(players: int) -> vec[u8]:
    return vec[u8]([0] * width(players))


def fields(players: int) -> dict[str, slice]:
    """Where each field lies in an observation. Seat 0 is the observer, seat 1 on their left."""
    seats = [(f"seat_{n}_{name}", length) for n in range(players) for name, length in SEAT_FIELDS]
    lengths = dict([*MOMENT_FIELDS, *seats])
    ends = zip(lengths.items(), accumulate(lengths.values()), strict=True)
    return {name: slice(end - length, end) for (name, length), end in ends}


def loss(players: int) -> float:
    """The winner gets 1, and the others share the loss, so that rewards sum to zero."""
    return -1 / (players - 1)


def rewards(players: int, winner: int | None) -> list[float]:
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else loss(players) for seat in range(players)]
