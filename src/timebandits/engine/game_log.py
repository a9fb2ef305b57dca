"""All that is public, told in full from the moves alone. A Game writes it only when asked."""

from typing import final

from mypy_extensions import i64

from timebandits.engine.board import Board
from timebandits.engine.core.packed import PASS
from timebandits.engine.core.table import (
    ASK_DESTINATION,
    ASK_RECRUIT,
    ASK_STEAL,
    ASK_THREATEN,
    NO_DANGER,
)
from timebandits.engine.event import Event
from timebandits.engine.moves import Move
from timebandits.engine.rules.cards import Card


@final
class GameLog:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.locations: list[Move | None] = [None] * len(board.height_order)
        self.discards: list[Move] = []
        self.danger: Card | None = None
        self.history: list[Event] = []

    def copy(self) -> "GameLog":
        twin = GameLog(self.board.copy())
        twin.locations = self.locations.copy()
        twin.discards = self.discards.copy()
        twin.danger = self.danger
        twin.history = self.history.copy()
        return twin

    def play(self, move: Move) -> None:
        table = self.board.table
        seat = table.to_move()
        turn = table.turn
        question = table.question
        self.board.play(move)
        players, drew, skips = table.numbers.players, table.ability_draw, table.turns_skipped
        self.history.append(
            Event(players, seat, turn, question, move, self.danger, drew, skips, table.luck_draw)
        )
        if move.action < PASS:
            if question == ASK_DESTINATION:
                self.locations[seat] = move
            elif question not in (ASK_RECRUIT, ASK_STEAL):
                self.discards.append(move)
        self._discard_if_left(turn)
        if table.danger == NO_DANGER:
            self.danger = None
        elif question == ASK_THREATEN:
            self.danger = move.card

    def _discard_if_left(self, seat: i64) -> None:
        location = self.locations[seat]
        if location is not None and not self.board.table.seats[seat].at_location:
            self.discards.append(location)
            self.locations[seat] = None
