"""A hand by name: for each role, one bit for each of its cards."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.packed import nth, only, size
from timebandits.engine.moves import Move, Vocabulary
from timebandits.engine.rules.roles import ROLES


@final
@mypyc_attr(acyclic=True)
class Hand:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._copies = vec[i64]([0] * ROLES)
        self.packed: i64 = 0

    def copy(self) -> "Hand":
        twin = Hand(self._vocabulary)
        for role in range(i64(ROLES)):
            twin._copies[role] = self._copies[role]
        twin.packed = self.packed
        return twin

    def add(self, card: Move) -> None:
        self._copies[card.action] |= card.bit
        self.packed += card.packed

    def remove(self, card: Move) -> None:
        self._copies[card.action] ^= card.bit
        self.packed -= card.packed

    def holds(self, card: Move) -> bool:
        return self._copies[card.action] & card.bit != 0

    def cards(self) -> list[Move]:
        cards = [self._vocabulary.passing] * int(size(self.packed))
        self.write(self.packed, cards)
        return cards

    def write(self, pile: i64, cards: list[Move]) -> None:
        """Put this hand's cards of the roles in `pile` at the start of a list, in order."""
        written: i64 = 0
        while pile:
            role = nth(pile, 0)
            pile &= ~only(role)
            before = self._vocabulary.role_starts[role] - 1
            copies = self._copies[role]
            while copies:
                lowest = copies & -copies
                copies ^= lowest
                cards[written] = self._vocabulary.numbered[before + int(lowest).bit_length()]
                written += 1
