"""A pile of cards as counts in one integer.

Each role has a lane just wide enough for all its cards, in the order in which a hand is sorted.
Piles add and subtract like numbers, and `pile & layout.only(role)` filters.
An *action* is a move without its name: a role (play such a card), PASS, USE + a role, or
ROB_SEAT + a seat.
"""

from itertools import pairwise
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u64

from timebandits.engine.rules.roles import TREASURE, Roles

PASS: Final = 63
USE: Final = 64
ROB_SEAT: Final = 128

_DE_BRUIJN: Final = 0x03F79D71B4CB0A89  # times each power of two, its top six bits differ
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
        self._next: Final = self.shifts[:]  # the role of the following lane
        for role, following in pairwise(roles.in_order):
            self._next[role] = following
        self._role_of_bit: Final = vec[i64]([0] * 64)
        cards_a_bit: list[int] = []
        for role in roles.in_order:
            shift, width = len(cards_a_bit), roles.width(role)
            self.shifts[role] = shift
            self._ones[role] = min(width, 1) << shift
            self.lanes[role] = ((1 << width) - 1) << shift
            for bit in range(width):
                self._role_of_bit[(_DE_BRUIJN << (shift + bit) & _ALL_BITS) >> 58] = role
                cards_a_bit.append(1 << bit)
            if roles.values[role]:
                self.treasures |= self.lanes[role]
            elif roles.is_character(role):
                self.characters |= self.lanes[role]
        self._has_values: Final = max(roles.values) > 1
        self._cards_a_byte: Final = _sums_by_byte(cards_a_bit)

    def one(self, role: i64) -> i64:
        return self._ones[role]

    def only(self, role: i64) -> i64:
        return self.lanes[role]

    def count(self, pile: i64, role: i64) -> i64:
        return (pile & self.lanes[role]) >> self.shifts[role]

    def has(self, pile: i64, role: i64) -> bool:
        return pile & self.lanes[role] != 0

    def size(self, pile: i64) -> i64:
        sums = self._cards_a_byte
        cards = sums[pile & 255] + sums[256 + (pile >> 8 & 255)] + sums[512 + (pile >> 16 & 255)]
        cards += sums[768 + (pile >> 24 & 255)] + sums[1024 + (pile >> 32 & 255)]
        if pile >> 40:
            cards += sums[1280 + (pile >> 40 & 255)] + sums[1536 + (pile >> 48 & 255)]
            cards += sums[1792 + (pile >> 56)]
        return cards

    def of_kind(self, pile: i64, role: i64) -> i64:
        """As `count`, but TREASURE stands for a Treasure of any value."""
        if self._has_values and role == TREASURE:
            return self.size(pile & self.treasures)
        return (pile & self.lanes[role]) >> self.shifts[role]

    def treasures_in(self, pile: i64) -> i64:
        return self.of_kind(pile, TREASURE)

    def first(self, pile: i64) -> i64:
        """The role of the first card in a pile, or of the first lane in a filter."""
        return self._role_of_bit[i64((u64(pile & -pile) * _DE_BRUIJN & _ALL_BITS) >> 58)]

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
        role = self.first(pile)
        while True:
            index -= (pile & self.lanes[role]) >> self.shifts[role]
            if index < 0:
                return role
            role = self._next[role]


def _sums_by_byte(cards_a_bit: list[int]) -> vec[i64]:
    """For each of a pile's eight bytes, the cards that each of its 256 values stands for."""
    weights = cards_a_bit + [0] * (64 - len(cards_a_bit))
    table: list[int] = []
    for start in range(0, 64, 8):
        sums = [0]
        for weight in weights[start : start + 8]:
            sums += [total + weight for total in sums]
        table += sums
    return vec[i64](table)
