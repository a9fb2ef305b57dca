"""Cards as the rules tell them apart, and a pile of them as counts in one integer.

Only fifteen *roles* matter to the rules. A pile gives five bits to each of the first eight and
three to each Character role. Piles add and subtract like numbers, and `pile & only(role)` filters.
An *action* is a move without its name: a role (play such a card), PASS, or USE + a role.
"""

from typing import Final

from mypy_extensions import i64

from timebandits.engine.cards import Ability, Card, Kind

TRAVEL: Final = 0
LOCATION: Final = 1
TREASURE: Final = 2
FOE: Final = 3
DELAY: Final = 4
GOD: Final = 5
HELP: Final = 6  # an Ally or a Talk
SOLUTION: Final = 7
KEVIN: Final = 8
FIDGIT: Final = 9
RANDALL: Final = 10
STRUTTER: Final = 11
DREAMER: Final = 12
OG: Final = 13  # or any other Character who raises the hand limit
DWARF: Final = 14  # a Character with no ability
ROLES: Final = 15

PASS: Final = 15
USE: Final = 16

CHARACTERS: Final = ((1 << 21) - 1) << 40

_KIND_ROLES: Final = {
    Kind.TRAVEL: TRAVEL,
    Kind.LOCATION: LOCATION,
    Kind.TREASURE: TREASURE,
    Kind.FOE: FOE,
    Kind.DELAY: DELAY,
    Kind.GOD: GOD,
    Kind.ALLY: HELP,
    Kind.TALK: HELP,
    Kind.SOLUTION: SOLUTION,
    Kind.CHARACTER: DWARF,
}
_ABILITY_ROLES: Final = {
    Ability.KEVIN: KEVIN,
    Ability.FIDGIT: FIDGIT,
    Ability.RANDALL: RANDALL,
    Ability.STRUTTER: STRUTTER,
    Ability.DREAMER: DREAMER,
    Ability.OG: OG,
}


def role_of(card: Card) -> int:
    return _KIND_ROLES[card.kind] if card.ability is None else _ABILITY_ROLES[card.ability]


def _shift(role: i64) -> i64:
    return 5 * role if role < KEVIN else 16 + 3 * role


def capacity(role: i64) -> i64:
    """The most cards of a role that a pile can count."""
    return 31 if role < KEVIN else 7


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
