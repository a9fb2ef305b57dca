"""All that is public, told in full from the moves alone. A Game writes it only when asked."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from timebandits.engine.board import Board
from timebandits.engine.core.packed import PASS, ROB_SEAT
from timebandits.engine.core.table import (
    ASK_DESTINATION,
    ASK_RECRUIT,
    ASK_ROB,
    ASK_STEAL,
    ASK_THREATEN,
    NO_DANGER,
)
from timebandits.engine.event import Event
from timebandits.engine.moves import Move
from timebandits.engine.rules.cards import Card


@final
@mypyc_attr(acyclic=True)
class GameLog:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.locations: list[Move | None] = [None] * len(board.height_order)
        self.discards: list[Move] = []
        self.danger: Card | None = None
        self.used: Card | None = None  # the Character who was last paid
        self.history: list[Event] = []

    def copy(self) -> "GameLog":
        twin = GameLog(self.board.copy())
        twin.locations = self.locations.copy()
        twin.discards = self.discards.copy()
        twin.danger = self.danger
        twin.used = self.used
        twin.history = self.history.copy()
        return twin

    def play(self, move: Move) -> None:
        table = self.board.table
        seat = table.to_move()
        turn = table.turn
        question = table.question
        turns = table.turns_played
        taken = self.board.prize(move.action - ROB_SEAT).card if question == ASK_ROB else None
        self.board.play(move)
        self.history.append(
            Event(
                table.numbers.players,
                seat,
                turn,
                question,
                move,
                self.danger,
                table.ability_draw,
                table.turns_skipped,
                table.luck_draw,
                table.turns_played > turns,
                taken,
            )
        )
        if move.is_use:
            self.used = move.card
        if move.action < PASS:
            if question == ASK_DESTINATION:
                self.locations[seat] = move
            elif question not in (ASK_RECRUIT, ASK_STEAL):
                self.discards.append(move)
        self._discard_if_left(turn)
        if table.danger == NO_DANGER:
            self.danger = None
        elif self.danger is None:
            self.danger = (
                move.card if question == ASK_THREATEN and not move.is_use else self._posed()
            )

    def _posed(self) -> Card:
        """The Character who was paid to count as a danger, as a card of that kind."""
        assert self.used is not None
        kind = self.board.table.numbers.rules.effects(self.used).counts_as
        assert kind is not None
        return self.used._replace(kind=kind, ability=None)

    def _discard_if_left(self, seat: i64) -> None:
        location = self.locations[seat]
        if location is not None and not self.board.table.seats[seat].at_location:
            self.discards.append(location)
            self.locations[seat] = None
