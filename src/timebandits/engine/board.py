"""All that is public, by name: the Table, the cards face up on it, and the history."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from timebandits.engine.cards import Card
from timebandits.engine.event import Event
from timebandits.engine.moves import QUESTIONS, Move, Question, Vocabulary, insert_in_order
from timebandits.engine.numbers import KEY_NAMES
from timebandits.engine.packed import PASS, USE, has
from timebandits.engine.ranking import deciding_key, leader, score
from timebandits.engine.table import (
    ASK_DESTINATION,
    ASK_FORFEIT,
    ASK_RECRUIT,
    ASK_STEAL,
    ASK_THREATEN,
    GAME_OVER,
    NO_DANGER,
    Table,
)

_ASKED: Final = tuple(Question)


@final
class Board:
    """Cards are kept as the moves that play them. A crew or a pile is replaced, never changed."""

    def __init__(self, table: Table, vocabulary: Vocabulary, height_order: tuple[int, ...]) -> None:
        players = len(height_order)
        self.table = table
        self.vocabulary = vocabulary
        self.height_order = height_order
        self.crews: list[list[Move]] = [[]] * players
        self.piles: list[list[Move]] = [[]] * players
        self.locations: list[Move | None] = [None] * players
        self.discards: list[Move] = []
        self.danger: Card | None = None
        self.history: list[Event] = []
        # Treasures in each hand: shown at the end, and only if they break ties.
        self.held = vec[i64]([0] * players)

    def start(self) -> None:
        heights = vec[i64]([0] * len(self.height_order))
        for height, seat in enumerate(self.height_order):
            heights[seat] = height
        self.table.start(heights)

    def copy(self) -> "Board":
        twin = Board(self.table.copy(), self.vocabulary, self.height_order)
        twin.crews = self.crews.copy()
        twin.piles = self.piles.copy()
        twin.locations = self.locations.copy()
        twin.discards = self.discards.copy()
        twin.danger = self.danger
        twin.history = self.history.copy()
        twin.held = self.held[:]
        return twin

    def to_move(self) -> int | None:
        return None if self.table.question == GAME_OVER else self.table.to_move()

    def question(self) -> Question | None:
        return QUESTIONS[self.table.question]

    def ranking(self) -> list[int]:
        scores = [score(self.table, self.held, seat) for seat in range(len(self.height_order))]
        return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)

    def winner(self) -> int | None:
        return leader(self.table, self.held) if self.table.question == GAME_OVER else None

    def decided_by(self) -> str:
        return KEY_NAMES[deciding_key(self.table, self.held, leader(self.table, self.held))]

    def source(self, hand: list[Move]) -> list[Move]:
        """Where a card played now would come from, given the hand of the seat asked."""
        if self.table.question != ASK_FORFEIT:
            return hand
        return self.crews[self.table.turn] or self.piles[self.table.turn]

    def legal_moves(self, hand: list[Move]) -> list[Move]:
        table = self.table
        moves = [move for move in self.source(hand) if table.playable(move.packed) != 0]
        usable = table.usable()
        if usable:
            for character in self.crews[table.turn]:
                if has(usable, character.action):
                    moves.append(self.vocabulary.by_text["use " + character.text])
        if table.may_pass():
            moves.append(self.vocabulary.passing)
        return moves

    def play(self, move: Move) -> None:
        """Carry out a legal move."""
        table = self.table
        seat, turn, question, danger = table.to_move(), table.turn, table.question, self.danger
        table.play(move.action)
        if move.action < PASS:
            self._lay(move, seat, question)
        location = self.locations[turn]
        if location is not None and not table.seats[turn].at_location:
            self.discards.append(location)
            self.locations[turn] = None
        if table.danger == NO_DANGER:
            self.danger = None
        elif question == ASK_THREATEN:
            self.danger = move.card
        skipped: tuple[int, ...] = ()
        if table.turns_skipped:
            players = len(self.height_order)
            skipped = tuple([(turn + 1 + step) % players for step in range(table.turns_skipped)])
        next_turn: int | None = table.turn if table.luck_draw else None
        self.history.append(
            Event(
                seat,
                turn,
                _ASKED[question],
                move,
                danger,
                table.ability_draw,
                skipped,
                next_turn,
                table.luck_draw,
            )
        )

    def _lay(self, card: Move, seat: i64, question: i64) -> None:
        if question == ASK_DESTINATION:
            self.locations[seat] = card
        elif question == ASK_RECRUIT:
            self.crews[seat] = _with(self.crews[seat], card)
        elif question == ASK_STEAL:
            self.piles[seat] = _with(self.piles[seat], card)
        else:
            self.discards.append(card)
            if question == ASK_FORFEIT:
                self.crews[seat] = [each for each in self.crews[seat] if each is not card]
                self.piles[seat] = [each for each in self.piles[seat] if each is not card]

    def being_paid(self) -> Card | None:
        if self.table.owed > 0:
            for event in reversed(self.history):
                if event.move.action >= USE:
                    return event.move.card
        return None


def _with(cards: list[Move], card: Move) -> list[Move]:
    more = cards.copy()
    insert_in_order(more, card)
    return more
