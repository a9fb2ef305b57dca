"""Observations and rewards as numbers, the same in both frameworks."""

from functools import lru_cache
from itertools import accumulate
from typing import Any, cast

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8
from numpy.typing import NDArray

from timebandits.bots.observation import all_fields, encode, width
from timebandits.engine import PUBLISHED, Rules, View
from timebandits.engine.core.numbers import Numbers


def observation(view: View, packed_hand: int) -> NDArray[np.uint8]:
    """A new array: the public part of the view, and a hand, from where the view's seat sits."""
    assert view.seat is not None
    row = _blank_row(view.table.numbers)[:]
    encode(view.table, view.seat, packed_hand, row)
    return np.frombuffer(cast(Any, row), np.uint8).copy()  # the row itself is read-only to NumPy


@lru_cache(maxsize=128)
def _blank_row(numbers: Numbers) -> vec[u8]:
    return vec[u8]([0] * width(numbers.players, numbers.rules))


def fields(players: int, rules: Rules = PUBLISHED) -> dict[str, slice]:
    """Where each field lies in an observation. Seat 0 is the observer, seat 1 on their left."""
    lengths = dict(all_fields(players, rules))
    ends = zip(lengths.items(), accumulate(lengths.values()), strict=True)
    return {name: slice(end - length, end) for (name, length), end in ends}


def loss(players: int) -> float:
    """The winner gets 1, and the others share the loss, so that rewards sum to zero."""
    return -1 / (players - 1)


def rewards(players: int, winner: int | None) -> list[float]:
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else loss(players) for seat in range(players)]
