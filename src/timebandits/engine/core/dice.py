"""A small random generator (SplitMix64) that gives the same numbers on every platform."""

import os
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

REMOVED: Final = -1  # stands in a deck for a card that house rules leave out

_ALL_BITS: Final = 0xFFFFFFFFFFFFFFFF
_STRIDE: Final = 0x9E3779B97F4A7C15


def _scramble(bits: u64) -> u64:
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _ALL_BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _ALL_BITS
    return bits ^ (bits >> 31)


def _below(state: u64, limit: i64) -> i64:
    return (i64(_scramble(state) >> 32) * limit) >> 32


def nth_seed(seed: u64, index: u64) -> u64:
    """One of many unrelated seeds that follow from one, so that work can be split anywhere."""
    return _scramble((_scramble(seed) + (index + 1) * _STRIDE) & _ALL_BITS)


def deal_seed(seed: u64, game: u64) -> u64:
    """The seed that deals the given game of a run."""
    return nth_seed(seed, 8 * game)


def bot_seed(seed: u64, game: u64, seat: u64) -> u64:
    return nth_seed(seed, 8 * game + 1 + seat)


def seed_bits(seed: int | None) -> int:
    """Any whole number as a 64-bit seed. None asks the operating system for one."""
    return int.from_bytes(os.urandom(8)) if seed is None else seed % (1 << 64)


@final
class Dice:
    def __init__(self, seed: int | None = None) -> None:
        self.state: u64 = seed_bits(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return Dice, (self.state,)

    def below(self, limit: i64) -> i64:
        self.state = (self.state + _STRIDE) & _ALL_BITS
        return _below(self.state, limit)

    def shuffle(self, source: vec[i64], target: vec[i64]) -> None:
        """Fill `target` with `source` in a random order. The two may be the same."""
        # Working forwards keeps most of the order when house rules add cards at the end.
        state = self.state
        for index in range(i64(len(source))):
            item = source[index]
            state = (state + _STRIDE) & _ALL_BITS
            other = _below(state, index + 1)
            target[index] = target[other]
            target[other] = item
        self.state = state

    def deal(self, height_order: vec[i64], uncut: vec[i64], deck: vec[i64]) -> None:
        """What a seed means: first the seats, shortest first, and then the deck."""
        for seat in range(i64(len(height_order))):
            height_order[seat] = seat
        self.shuffle(height_order, height_order)
        self.shuffle(uncut, deck)

    def order(self, length: int) -> list[int]:
        numbers = vec[i64](range(length))
        self.shuffle(numbers, numbers)
        return list(numbers)


def close_gaps(deck: vec[i64]) -> None:
    """Move the cards of a shuffled deck up over any that are REMOVED."""
    kept: i64 = 0
    for card in deck:
        if card != REMOVED:
            deck[kept] = card
            kept += 1


def secret_shuffle(items: vec[i64]) -> None:
    """A shuffle with no seed behind it: every choice comes from the operating system."""
    noise = os.urandom(5 * len(items))
    for index in range(i64(len(items))):
        lot: i64 = 0
        for byte in range(5 * index, 5 * index + 5):
            lot = (lot << 8) + noise[byte]
        other = lot % (index + 1)
        items[index], items[other] = items[other], items[index]
