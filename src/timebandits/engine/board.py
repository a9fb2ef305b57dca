"""The Table, with names for the cards that lie on it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.numbers import KEY_NAMES, Numbers
from timebandits.engine.core.packed import PASS, ROB_SEAT
from timebandits.engine.core.packed_player import NOWHERE
from timebandits.engine.core.position import (
    ASK_DESTINATION,
    ASK_FORFEIT,
    ASK_RECRUIT,
    ASK_ROB,
    ASK_SALVAGE,
    ASK_STEAL,
    GAME_OVER,
)
from timebandits.engine.core.ranking import deciding_key, leader, score
from timebandits.engine.core.table import Table
from timebandits.engine.hand import Hand
from timebandits.engine.moves import QUESTIONS, Move, Question, Vocabulary


@final
@mypyc_attr(acyclic=True)
class Board:
    """Cards are kept as the moves that play them. A crew or a pile is replaced, never changed."""

    def __init__(self, table: Table, vocabulary: Vocabulary, height_order: tuple[int, ...]) -> None:
        players = len(height_order)
        self.table: Final = table
        self.vocabulary: Final = vocabulary
        self.height_order = height_order
        self.crews: list[list[Move]] = [[]] * players
        self.piles: list[list[Move]] = [[]] * players
        self.locations: list[Move | None] = [None] * players
        self.discards = vec[i64]()  # by their number in the vocabulary, the oldest first
        # Treasures in each hand: shown at the end, and only if they break ties.
        self.held = vec[i64]([0] * players)

    def copy(self) -> "Board":
        twin = Board(self.table.copy(), self.vocabulary, self.height_order)
        twin.crews = self.crews.copy()
        twin.piles = self.piles.copy()
        twin.locations = self.locations.copy()
        twin.discards = self.discards[:]
        twin.held = self.held[:]
        return twin

    def to_move(self) -> int | None:
        return None if self.table.question == GAME_OVER else self.table.asked

    def question(self) -> Question | None:
        return QUESTIONS[self.table.question]

    def ranking(self) -> list[int]:
        scores = [score(self.table, self.held, seat) for seat in range(len(self.height_order))]
        return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)

    def winner(self) -> int | None:
        return leader(self.table, self.held) if self.table.question == GAME_OVER else None

    def decided_by(self) -> str:
        return KEY_NAMES[deciding_key(self.table, self.held, leader(self.table, self.held))]

    def legal_moves(self, hand: Hand) -> list[Move]:
        """The moves of the seat that is asked, given its hand."""
        moves = self.moves_with_copies(hand)
        if self.vocabulary.has_copies:
            for index in range(len(moves) - 1, 0, -1):
                if moves[index] is moves[index - 1]:
                    del moves[index]
        return moves

    def moves_with_copies(self, hand: Hand) -> list[Move]:
        """Each legal move, as often as there is a card to make it with."""
        table = self.table
        playable = table.playable(hand.packed.roles)
        if table.question == ASK_FORFEIT:
            return self.in_play(table.turn, playable)
        if table.question == ASK_SALVAGE:
            discards = [self.vocabulary.numbered[card] for card in sorted(self.discards)]
            return [card for card in discards if playable & card.packed]
        if table.question == ASK_ROB:
            return [self.vocabulary.robs[seat] for seat in table.seats_to_rob()]
        usable = table.usable()
        passing = self.vocabulary.passing
        if not playable | usable:
            return [passing] if table.may_pass() else []
        # Sized first and then filled, since growing a list costs more than making the move.
        filled = hand.packed.among(playable)
        total = filled + i64(table.may_pass())
        if usable:
            total += table.seats[table.asked].laid.among(usable)
        moves = [passing, passing] if total == 2 else [passing] * int(total)
        hand.write(playable, moves)
        if usable:
            for card in self.in_play(table.asked, usable):
                moves[filled] = self.vocabulary.uses[card.text]
                filled += 1
        return moves

    def in_play(self, seat: i64, roles: i64) -> list[Move]:
        """A seat's Location, Treasures and crew that have these roles, in the order of a hand."""
        location = self.locations[seat]
        cards = [location] if location is not None and roles & location.packed else []
        for card in self.piles[seat]:
            if roles & card.packed:
                cards.append(card)
        for card in self.crews[seat]:
            if roles & card.packed:
                cards.append(card)
        return cards

    def discarded(self) -> list[Move]:
        return [self.vocabulary.numbered[card] for card in self.discards]

    def is_legal(self, move: Move, hand: Hand) -> bool:
        if move.action == PASS:
            return self.table.may_pass()
        if self.table.comes_from_hand(move.action):
            return hand.holds(move) and self.table.playable(move.packed) != 0
        return any(legal is move for legal in self.legal_moves(hand))

    def play(self, move: Move) -> None:
        """Carry out a legal move."""
        table = self.table
        seat = table.turn
        question = table.question
        if question == ASK_ROB:
            robber, rival = table.asked, move.action - ROB_SEAT
            prize = self.prize(rival)
            self.piles[rival] = _without(self.piles[rival], prize)
            self.piles[robber] = _with(self.piles[robber], prize)
        was_somewhere = table.active.location != NOWHERE
        table.play(move.action)
        if move.action < PASS:
            self._place(move, seat, question)
        if was_somewhere and table.seats[seat].location == NOWHERE:
            location = self.locations[seat]
            assert location is not None
            self.discards = append(self.discards, location.order)
            self.locations[seat] = None

    def _place(self, card: Move, seat: i64, question: i64) -> None:
        if question == ASK_DESTINATION:
            self.locations[seat] = card
        elif question == ASK_RECRUIT:
            self.crews[seat] = _with(self.crews[seat], card)
        elif question == ASK_STEAL:
            self.piles[seat] = _with(self.piles[seat], card)
        elif question == ASK_SALVAGE:
            discards = list(self.discards)
            discards.remove(card.order)
            self.discards = vec[i64](discards)
        else:
            self.discards = append(self.discards, card.order)
            if question == ASK_FORFEIT:
                self.crews[seat] = _without(self.crews[seat], card)
                self.piles[seat] = _without(self.piles[seat], card)

    def prize(self, rival: i64) -> Move:
        """The Treasure that robbing a seat would take."""
        role = self.table.prize(rival)
        return next(card for card in self.piles[rival] if card.action == role)


def new_table(numbers: Numbers, height_order: tuple[int, ...]) -> Table:
    """As the first question is asked."""
    heights = vec[i64]([0] * len(height_order))
    for height, seat in enumerate(height_order):
        heights[seat] = height
    table = Table(numbers)
    table.start(heights)
    return table


def new_board(numbers: Numbers, vocabulary: Vocabulary, height_order: tuple[int, ...]) -> Board:
    table = new_table(numbers, height_order)
    board = Board(table, vocabulary, height_order)
    if numbers.has_crews:
        for seat in range(len(height_order)):
            for card in numbers.rules.crews[table.seats[seat].place]:
                board.crews[seat] = _with(board.crews[seat], vocabulary.by_text[card.name])
    return board


def _without(cards: list[Move], card: Move) -> list[Move]:
    fewer = cards.copy()
    for index in range(len(fewer)):
        if fewer[index] is card:
            del fewer[index]
            break
    return fewer


def _with(cards: list[Move], card: Move) -> list[Move]:
    more = [*cards, card]
    index = len(cards)
    while index > 0 and more[index - 1].order > card.order:
        more[index] = more[index - 1]
        index -= 1
    more[index] = card
    return more
