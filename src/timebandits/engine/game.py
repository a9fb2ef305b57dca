"""A game: the public Board, with the hands and the deck that are hidden from it."""

from collections.abc import Iterable, Sized
from typing import Any, final

from mypy_extensions import i64

from timebandits.engine.board import Board
from timebandits.engine.cards import Card
from timebandits.engine.deal import checked_deck, checked_heights, checked_rules, lots, whole_number
from timebandits.engine.event import Event
from timebandits.engine.moves import (
    IllegalMove,
    Move,
    Question,
    cards_of,
    insert_in_order,
    position,
    vocabulary_of,
)
from timebandits.engine.numbers import numbers_of
from timebandits.engine.packed import PASS, TREASURE
from timebandits.engine.rules import Rules, TieBreak
from timebandits.engine.table import GAME_OVER, Table
from timebandits.engine.view import View


@final
class Game:
    """One game of Time Bandits. Give players and bots a `view`, never the game itself."""

    def __init__(
        self,
        players: object = None,
        seed: object = None,
        *,
        deck: Iterable[object] | None = None,
        height_order: Iterable[object] | None = None,
        rules: object = None,
        _twin: "Game | None" = None,
    ) -> None:
        if _twin is not None:
            self._board: Board = _twin._board.copy()
            self._deck: list[Move] = _twin._deck.copy()
            self._hands: list[list[Move]] = [hand.copy() for hand in _twin._hands]
            self._drawn_by: list[int] = _twin._drawn_by.copy()
            return
        if players is None:
            players = len(height_order) if isinstance(height_order, Sized) else 2
        count = whole_number("the number of players", players)
        numbers = numbers_of(checked_rules(rules), count)
        vocabulary = vocabulary_of(numbers.rules)
        heights, shuffled = lots(count, vocabulary, seed)
        order = tuple(heights) if height_order is None else checked_heights(height_order, count)
        self._board = Board(Table(numbers), vocabulary, order)
        self._deck = shuffled if deck is None else checked_deck(deck, vocabulary)
        self._hands = [[] for _ in range(count)]
        self._drawn_by = []
        self._board.start()
        for place in range(count):
            self._give((order[0] + place) % count, numbers.hand_sizes[place])
        self._give(order[0], self._board.table.luck_draw)

    @property
    def is_over(self) -> bool:
        return self._board.table.question == GAME_OVER

    @property
    def to_move(self) -> int | None:
        return self._board.to_move()

    @property
    def question(self) -> Question | None:
        return self._board.question()

    @property
    def winner(self) -> int | None:
        return self._board.winner()

    @property
    def ranking(self) -> list[int]:
        return self._board.ranking()

    @property
    def players(self) -> int:
        return len(self._hands)

    @property
    def rules(self) -> Rules:
        return self._board.table.numbers.rules

    @property
    def height_order(self) -> tuple[int, ...]:
        return self._board.height_order

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(self._board.history)

    @property
    def moves(self) -> list[str]:
        """The text of every move so far."""
        return [event.move.text for event in self._board.history]

    @property
    def deck(self) -> list[str]:
        """The whole deck as it was dealt, top first. Secret until the game is over."""
        return [card.text for card in self._deck]

    @property
    def drawn_by(self) -> tuple[int, ...]:
        """The seat that took each card of `deck` so far."""
        return tuple(self._drawn_by)

    def hand(self, seat: int) -> tuple[Card, ...]:
        return cards_of(self._hands[self._checked(seat)])

    def view(self, seat: object) -> View:
        """What a seat may know; for None, what a spectator may."""
        if seat is None:
            return View(self._board.copy(), None, [])
        number = self._checked(seat)
        return View(self._board.copy(), number, self._hands[number].copy())

    def legal_moves(self) -> list[Move]:
        return self._board.legal_moves(self._hands[self._board.table.to_move()])

    def play(self, move: object) -> None:
        """Make a move, given as a Move or as its text."""
        board = self._board
        table = board.table
        seat = table.to_move()
        hand = self._hands[seat]
        found = board.vocabulary.find(move)
        if found is None or not self._is_legal(found, hand):
            raise IllegalMove(self._refusal(move))
        if table.comes_from_hand(found.action):
            hand.pop(position(hand, found))
        board.play(found)
        if table.ability_draw:
            self._give(seat, table.ability_draw)
        if table.luck_draw:
            self._give(table.turn, table.luck_draw)
        if table.question == GAME_OVER and TieBreak.TREASURES_IN_HAND in self.rules.tie_breaks:
            for holder, cards in enumerate(self._hands):
                board.held[holder] = len([card for card in cards if card.action == TREASURE])

    def supply(self, index: int, card: object) -> None:
        """Make `card` the one at `deck[index]`, by swapping it with a card further down.

        This lets a caller decide each draw: after a move, supply the cards that it drew, in order.
        """
        table = self._board.table
        fresh = table.ability_draw + table.luck_draw if self._board.history else len(self._drawn_by)
        if not len(self._drawn_by) - fresh <= index < len(self._deck):
            raise ValueError(f"card {index} of the deck cannot be supplied now")
        wanted = self._board.vocabulary.find(card)
        other = -1 if wanted is None else position(self._deck, wanted)
        if other < index:
            raise ValueError(f"{str(card)!r:.60} is not among the cards still to be drawn")
        self._deck[index], self._deck[other] = self._deck[other], self._deck[index]
        for place, old in ((index, other), (other, index)):
            if place < len(self._drawn_by) and index != other:
                hand = self._hands[self._drawn_by[place]]
                hand.pop(position(hand, self._deck[old]))
                insert_in_order(hand, self._deck[place])

    def copy(self) -> "Game":
        return Game(_twin=self)

    def rewound(self, moves: int) -> "Game":
        """A new game on the same deal, after only the first so many moves."""
        return replayed(self.rules, self.height_order, self._deck, self.moves[:moves])

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (self.rules, self.height_order, self.deck, self.moves)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} at {self.question}"
        return f"<Game of {self.players}, {len(self._board.history)} moves, {state}>"

    def _is_legal(self, move: Move, hand: list[Move]) -> bool:
        board = self._board
        if move.action < PASS:
            return (
                board.table.playable(move.packed) != 0 and position(board.source(hand), move) >= 0
            )
        if move.action == PASS:
            return board.table.may_pass()
        return position(board.legal_moves(hand), move) >= 0

    def _refusal(self, move: object) -> str:
        # Names no legal move: the text may be shown to someone who must not see this hand.
        if self.is_over:
            return f"{str(move)!r:.60} cannot be played: the game is over"
        return f"{str(move)!r:.60} is not a legal move for seat {self.to_move} at {self.question}"

    def _checked(self, seat: object) -> int:
        number = whole_number("a seat", seat)
        if not 0 <= number < len(self._hands):
            raise ValueError(f"there is no seat {number}: the seats are 0 to {self.players - 1}")
        return number

    def _give(self, seat: i64, cards: i64) -> None:
        for _ in range(cards):
            insert_in_order(self._hands[seat], self._deck[len(self._drawn_by)])
            self._drawn_by.append(seat)


def replayed(
    rules: Rules, height_order: Iterable[int], deck: Iterable[object], moves: Iterable[object]
) -> Game:
    """The game that a deal and its moves lead to."""
    # The seed only spares the system a shuffle that is not used.
    game = Game(seed=0, deck=deck, height_order=tuple(height_order), rules=rules)
    for move in moves:
        game.play(move)
    return game
