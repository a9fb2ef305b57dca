"""A game: the public Board, with the hands and the deck that are hidden from it."""

from collections.abc import Iterable, Sized
from typing import TYPE_CHECKING, Any, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.board import Board, new_board
from timebandits.engine.core.numbers import numbers_of
from timebandits.engine.core.position import ASK_SALVAGE, GAME_OVER
from timebandits.engine.deal import (
    checked_deck,
    checked_heights,
    checked_list,
    checked_rules,
    checked_seat,
    lots,
    whole_number,
)
from timebandits.engine.event import Event
from timebandits.engine.game_log import GameLog
from timebandits.engine.hand import Hand
from timebandits.engine.moves import IllegalMove, Move, Question, cards_of, vocabulary_of
from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.data import rules_from_data
from timebandits.engine.rules.roles import TREASURE
from timebandits.engine.rules.ruleset import Rules
from timebandits.engine.view import View

if TYPE_CHECKING:  # it loads msgspec, which only a record needs
    from timebandits.engine.record_format import Contents


@final
@mypyc_attr(acyclic=True)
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
            self._rules: Rules = _twin._rules
            self._board: Board = _twin._board.copy()
            self._hands: vec[Hand] = vec[Hand]([hand.copy() for hand in _twin._hands])
            # Cards and moves are kept by their number in the vocabulary.
            self._deck: vec[i64] = _twin._deck[:]
            self._moves: vec[i64] = _twin._moves[:]
            self._drawn_by: vec[i64] = _twin._drawn_by[:]
            self._log: GameLog | None = None if _twin._log is None else _twin._log.copy()
            return
        if players is None:
            players = len(height_order) if isinstance(height_order, Sized) else 2
        seats = whole_number("the number of players", players)
        self._rules = checked_rules(rules)  # the caches below may hold a twin with other pictures
        numbers = numbers_of(self._rules, seats)
        vocabulary = vocabulary_of(numbers.rules)
        heights, shuffled = lots(seats, vocabulary, seed)
        order = tuple(heights) if height_order is None else checked_heights(height_order, seats)
        self._board = new_board(numbers, vocabulary, order)
        self._hands = vec[Hand]([Hand(vocabulary) for _ in range(seats)])
        self._deck = shuffled if deck is None else checked_deck(deck, vocabulary)
        self._moves = vec[i64](capacity=256)
        self._drawn_by = vec[i64](capacity=numbers.deck_size)
        self._log = None
        for place in range(seats):
            self._give((order[0] + place) % seats, numbers.hand_sizes[place])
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
        return self._rules

    @property
    def height_order(self) -> tuple[int, ...]:
        return self._board.height_order

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(self._full_log().history)

    @property
    def moves(self) -> list[str]:
        """The text of every move so far."""
        return [self._board.vocabulary.numbered[move].text for move in self._moves]

    @property
    def deck(self) -> list[str]:
        """The whole deck as it was dealt, top first. Secret until the game is over."""
        return [self._board.vocabulary.numbered[card].text for card in self._deck]

    @property
    def drawn_by(self) -> tuple[int, ...]:
        """The seat that took each card of `deck` so far."""
        return tuple(self._drawn_by)

    def hand(self, seat: object) -> tuple[Card, ...]:
        return cards_of(self._hands[checked_seat(seat, self.players)].cards())

    def view(self, seat: object) -> View:
        """What a seat may know; for None, what a spectator may."""
        if seat is None:
            return View(self._rules, self._full_log().copy(), None, Hand(self._board.vocabulary))
        number = checked_seat(seat, self.players)
        return View(self._rules, self._full_log().copy(), number, self._hands[number].copy())

    def legal_moves(self) -> list[Move]:
        return self._board.legal_moves(self._hands[self._board.table.asked])

    def play(self, move: object) -> None:
        """Make a move, given as a Move or as its text."""
        board = self._board
        table = board.table
        turn = table.turn
        hand = self._hands[table.asked]
        found = board.vocabulary.find(move)
        if found is None or not board.is_legal(found, hand):
            raise IllegalMove(self._refusal(move))
        if table.comes_from_hand(found.action):
            hand.remove(found)
        elif table.question == ASK_SALVAGE:
            hand.add(found)
        board.play(found)
        self._moves = append(self._moves, found.order)
        if table.rival_draw:
            self._give(table.threatener, table.rival_draw)
        if table.ability_draw:
            self._give(turn, table.ability_draw)
        if table.luck_draw:
            self._give(table.turn, table.luck_draw)
        if table.question == GAME_OVER:
            self._show_hands()

    def supply(self, index: object, card: object) -> None:
        """Make `card` the one at `deck[index]`, by swapping it with a card further down.

        This lets a caller decide each draw: after a move, supply the cards that it drew, in order.
        """
        self._supply(whole_number("the index", index), card)

    def _supply(self, index: int, card: object) -> None:
        table = self._board.table
        drawn = len(self._drawn_by)
        just_drawn = int(table.rival_draw + table.ability_draw + table.luck_draw)
        settled = drawn - just_drawn if len(self._moves) else 0
        if not settled <= index < len(self._deck):
            raise ValueError(f"card {index} of the deck cannot be supplied now")
        wanted = self._board.vocabulary.find(card)
        if wanted is None or wanted.order not in self._deck[index:]:
            raise ValueError(f"{str(card)!r:.60} is not among the cards still to be drawn")
        other = index
        while self._deck[other] != wanted.order:
            other += 1
        in_hands = [place for place in {index, other} if place < drawn]
        for place in in_hands:
            self._hands[self._drawn_by[place]].remove(self._card(place))
        self._deck[index], self._deck[other] = self._deck[other], self._deck[index]
        for place in in_hands:
            self._hands[self._drawn_by[place]].add(self._card(place))
        if self.is_over:
            self._show_hands()

    def copy(self) -> "Game":
        return Game(_twin=self)

    def rewound(self, moves: object) -> "Game":
        """A new game on the same deal, after only the first so many moves."""
        kept = whole_number("the number of moves", moves)
        if kept < 0:
            raise ValueError(f"the number of moves must be 0 or more, not {kept}")
        return replayed(self.rules, self.height_order, self.deck, self.moves[:kept])

    def to_record(self, names: Iterable[object] | None = None) -> bytes:
        """What a saved game's file holds, the whole deck included."""
        from timebandits.engine.record_format import Participant, formatted

        usual = [f"Player {seat + 1}" for seat in range(self.players)]
        people = tuple([Participant(str(name)) for name in checked_list("names", names or usual)])
        return formatted(people, self.height_order, self.rules, self.moves, self.deck)

    @staticmethod
    def from_record(record: object) -> "Game":
        """From the bytes or the text of a saved game's file."""
        from timebandits.engine.record_format import parsed

        data = record.encode(errors="replace") if isinstance(record, str) else record
        if not isinstance(data, bytes):
            raise ValueError(f"a record is the bytes or the text of a file, not {record!r:.60}")
        return recorded(parsed(data))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (self.rules, self.height_order, self.deck, self.moves)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} at {self.question}"
        return f"<Game of {self.players}, {len(self._moves)} moves, {state}>"

    def _full_log(self) -> GameLog:
        board, log = self._board, self._log
        if log is None:
            log = GameLog(new_board(board.table.numbers, board.vocabulary, board.height_order))
            self._log = log
        for index in range(len(log.history), len(self._moves)):
            log.play(board.vocabulary.numbered[self._moves[index]])
        log.board.held = board.held
        return log

    def _show_hands(self) -> None:
        if self._board.table.numbers.counts_held:
            self._board.held = vec[i64]([hand.packed.of_kind(TREASURE) for hand in self._hands])

    def _card(self, index: i64) -> Move:
        return self._board.vocabulary.numbered[self._deck[index]]

    def _refusal(self, move: object) -> str:
        # Names no legal move: the text may be shown to someone who must not see this hand.
        if self.is_over:
            return f"{str(move)!r:.60} cannot be played: the game is over"
        return f"{str(move)!r:.60} is not a legal move for seat {self.to_move} at {self.question}"

    def _give(self, seat: i64, cards: i64) -> None:
        for _ in range(cards):
            self._hands[seat].add(self._card(len(self._drawn_by)))
            self._drawn_by = append(self._drawn_by, seat)


def recorded(contents: "Contents") -> Game:
    from timebandits.engine.record_format import RecordError, check_participants

    try:
        game = replayed(rules_from_data(contents.rules), contents.height_order, contents.deck, ())
        check_participants(contents.players, game.players)
    except ValueError as error:
        raise RecordError(f"it does not describe a game: {error}") from None
    for number, move in enumerate(contents.moves, 1):
        try:
            game.play(move)
        except IllegalMove as error:
            raise RecordError(f"move {number} breaks the rules: {error}") from None
    return game


def replayed(
    rules: Rules, height_order: Iterable[int], deck: Iterable[object], moves: Iterable[object]
) -> Game:
    """The game that a deal and its moves lead to."""
    # The seed only spares the system a shuffle that is not used.
    game = Game(seed=0, deck=deck, height_order=tuple(height_order), rules=rules)
    for move in moves:
        game.play(move)
    return game
