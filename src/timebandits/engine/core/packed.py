"""A pile of cards as counts in one integer.

A pile gives five bits to each of the first eight roles, and three to each Character role.
Piles add and subtract like numbers, and `pile & only(role)` filters.
An *action* is a move without its name: a role (play such a card), PASS, or USE + a role.
"""

from typing import Final

from mypy_extensions import i64

from timebandits.engine.rules.roles import DWARF, KEVIN, capacity

PASS: Final = 15
USE: Final = 16

CHARACTERS: Final = ((1 << 21) - 1) << 40


def _shift(role: i64) -> i64:
    return 5 * role if role < KEVIN else 16 + 3 * role


def one(role: i64) -> i64:
    return 1 << _shift(role)


def only(role: i64) -> i64:
    return capacity(role) << _shift(role)


def count(pile: i64, role: i64) -> i64:
    return (pile >> _shift(role)) & capacity(role)


def has(pile: i64, role: i64) -> bool:
    return pile & only(role) != 0


def size(pile: i64) -> i64:
    # Add neighbouring counts into wider lanes; one multiplication then sums the lanes.
    kinds = (pile & 0x7C1F07C1F) + ((pile >> 5) & 0x7C1F07C1F)
    characters = ((pile >> 40) & 0o7070707) + ((pile >> 43) & 0o70707)
    return (((kinds * 0x40100401) >> 30) & 1023) + (((characters * 0o1010101) >> 18) & 63)


def nth(pile: i64, index: i64) -> i64:
    """The role of a card in a pile sorted by role."""
    role: i64 = 0
    while role < KEVIN:
        index -= pile & 31
        if index < 0:
            return role
        pile >>= 5
        role += 1
    while role < DWARF:
        index -= pile & 7
        if index < 0:
            return role
        pile >>= 3
        role += 1
    return role
