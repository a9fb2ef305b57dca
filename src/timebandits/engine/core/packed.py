"""A pile of cards as counts in one integer.

Each role has a lane just wide enough for all its cards, in the order in which a hand is sorted.
Piles add and subtract like numbers, and `pile & layout.only(role)` filters.
An *action* is a move without its name: a role (play such a card), PASS, USE + a role, or
ROB_SEAT + a seat.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8, u64

from timebandits.engine.rules.roles import TREASURE, Roles

PASS: Final = 63
USE: Final = 64
ROB_SEAT: Final = 128

_DE_BRUIJN: Final = 0x03F79D71B4CB0A89  # times each power of two, its top six bits differ
_PARTS: Final = 1 << 13
_PART: Final = _PARTS - 1
_BYTES: Final = bytes(range(256))
_ALL_BITS: Final = 0xFFFFFFFFFFFFFFFF


@final
@mypyc_attr(acyclic=True)
class Layout:
    def __init__(self, roles: Roles) -> None:
        self.roles: Final[i64] = len(roles.cards)
        self.characters: i64 = 0  # these two are filters
        self.treasures: i64 = 0
        self.shifts: Final = vec[i64]([0] * self.roles)
        self._ones: Final = self.shifts[:]
        self.lanes: Final = self.shifts[:]
        self._role_of_bit: Final = vec[i64]([0] * 64)
        self._place_of_bit: Final = self._role_of_bit[:]
        cards_a_bit: list[int] = []
        for place, role in enumerate(roles.in_order):
            shift, width = len(cards_a_bit), roles.width(role)
            self.shifts[role] = shift
            self._ones[role] = min(width, 1) << shift
            self.lanes[role] = ((1 << width) - 1) << shift
            for bit in range(width):
                self._role_of_bit[_lowest_bit(1 << (shift + bit))] = role
                self._place_of_bit[_lowest_bit(1 << (shift + bit))] = place
                cards_a_bit.append(1 << bit)
            if roles.values[role]:
                self.treasures |= self.lanes[role]
            elif roles.is_character(role):
                self.characters |= self.lanes[role]
        self.has_values: Final = max(roles.values) > 1
        self._sums: Final = _sums_by_part(cards_a_bit)
        self._in_order: Final = vec[i64](roles.in_order)
        self._lanes_in_order: Final = vec[i64]([self.lanes[role] for role in roles.in_order])
        self._shifts_in_order: Final = vec[i64]([self.shifts[role] for role in roles.in_order])

    def one(self, role: i64) -> i64:
        return self._ones[role]

    def only(self, role: i64) -> i64:
        return self.lanes[role]

    def count(self, pile: i64, role: i64) -> i64:
        return (pile & self.lanes[role]) >> self.shifts[role]

    def has(self, pile: i64, role: i64) -> bool:
        return pile & self.lanes[role] != 0

    def size(self, pile: i64) -> i64:
        sums = self._sums
        cards = i64(sums[pile & _PART]) + i64(sums[_PARTS + (pile >> 13 & _PART)])
        cards += i64(sums[2 * _PARTS + (pile >> 26 & _PART)])
        if pile >> 39:  # the published deck ends before this
            cards += i64(sums[3 * _PARTS + (pile >> 39 & _PART)]) + i64(
                sums[4 * _PARTS + (pile >> 52)]
            )
        return cards

    def of_kind(self, pile: i64, role: i64) -> i64:
        """As `count`, but TREASURE stands for a Treasure of any value."""
        if self.has_values and role == TREASURE:
            return self.size(pile & self.treasures)
        return (pile & self.lanes[role]) >> self.shifts[role]

    def treasures_in(self, pile: i64) -> i64:
        return self.of_kind(pile, TREASURE)

    def first(self, pile: i64) -> i64:
        """The role of the first card in a pile, or of the first lane in a filter."""
        return self._role_of_bit[_lowest_bit(pile)]

    def rest(self, pile: i64) -> i64:
        """A pile without the cards of its first role."""
        return pile & ~self.lanes[self.first(pile)]

    def last(self, pile: i64) -> i64:
        role: i64 = 0
        while pile:
            role = self.first(pile)
            pile &= ~self.lanes[role]
        return role

    def nth(self, pile: i64, index: i64) -> i64:
        """The role of a card in a sorted pile."""
        place = self._place_of_bit[_lowest_bit(pile)]
        while True:
            index -= (pile & self._lanes_in_order[place]) >> self._shifts_in_order[place]
            if index < 0:
                return self._in_order[place]
            place += 1


def _lowest_bit(pile: i64) -> i64:
    """A number below 64 that tells which it is."""
    return i64((u64(pile & -pile) * _DE_BRUIJN & _ALL_BITS) >> 58)


def _sums_by_part(cards_a_bit: list[int]) -> vec[u8]:
    """For each 13 bits of a pile, the cards that each of their values stands for."""
    weights = cards_a_bit + [0] * (65 - len(cards_a_bit))
    table = b""
    for start in range(0, 65, 13):
        sums = b"\0"
        for weight in weights[start : start + 13]:
            sums += sums.translate(_BYTES[weight:] + _BYTES[:weight])  # adds the weight to each
        table += sums
    return vec[u8](table)
