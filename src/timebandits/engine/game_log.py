"""All that is public, told in full from the moves alone. A Game writes it only when asked."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from timebandits.engine.board import Board
from timebandits.engine.core.packed import ROB_SEAT
from timebandits.engine.core.position import (
    ASK_ROB,
    ASK_SALVAGE,
    ASK_SHED,
    ASK_THREATEN,
    NO_DANGER,
)
from timebandits.engine.event import NO_CAUSES, Causes, Event
from timebandits.engine.moves import Move, cards_of
from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.effects import DISCARD, RIVALS_DISCARD, ROB, SALVAGE

_NO_CARDS: Final[tuple[Card, ...]] = ()


@final
@mypyc_attr(acyclic=True)
class GameLog:
    """Its lists, but for the history, are replaced and never changed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.danger: Card | None = None
        self.used: Move | None = None  # the card that was last paid
        self.known: list[list[Move]] = [[]] * len(board.height_order)  # salvaged, and still held
        self.acted: list[Move] = []  # the cards behind the table's `acted`, among others
        self.acting: list[Move] = []  # the last of those to be set off together
        self.history: list[Event] = []
        if board.table.set_off:  # by a starting crew, as the first turn began
            self._set_off(board.vocabulary.passing, board.table.turn)

    def copy(self) -> "GameLog":
        twin = GameLog(self.board.copy())
        twin.danger = self.danger
        twin.used = self.used
        twin.known = self.known
        twin.acted = self.acted
        twin.acting = self.acting
        twin.history = self.history.copy()
        return twin

    def play(self, move: Move) -> None:
        table = self.board.table
        seat = table.asked
        turn = table.turn
        question = table.question
        turns = table.turns_played
        taken = self.board.prize(move.action - ROB_SEAT).card if question == ASK_ROB else None
        asked_by = self.asked_by()
        if table.numbers.salvageable:
            self._follow_salvaged(seat, move)
        if move.is_use:
            assert move.card is not None
            self.used = self.board.vocabulary.by_text[move.card.name]
        table.set_off = 0
        self.board.play(move)
        if table.turns_played > turns:
            self.acted = []
        causes = NO_CAUSES
        if table.set_off or asked_by:
            rival = table.threatener if table.danger != NO_DANGER or self.danger else None
            set_off = self._set_off(move, turn)
            causes = Causes(asked_by, cards_of(set_off), rival, table.rival_draw)
        table.set_off = 0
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
                causes,
            )
        )
        if table.danger == NO_DANGER:
            self.danger = None
        elif self.danger is None:
            self.danger = (
                move.card if question == ASK_THREATEN and not move.is_use else self._posed()
            )

    def asked_by(self) -> tuple[Card, ...]:
        """The cards whose effects put the question, if it is `rob`, `shed` or `salvage`."""
        table = self.board.table
        if not ASK_ROB <= table.question <= ASK_SALVAGE:
            return _NO_CARDS
        effect: i64 = ROB if table.question == ASK_ROB else SALVAGE
        if table.question == ASK_SHED:
            effect = RIVALS_DISCARD if table.to_shed else DISCARD
        return cards_of([it for it in self.acting if table.abilities.amount(it.action, effect)])

    def _set_off(self, move: Move, turn: i64) -> list[Move]:
        """By name, the cards whose abilities the move has set off."""
        board = self.board
        table, abilities = board.table, board.table.abilities
        roles = table.set_off
        cards: list[Move] = []
        if roles & abilities.on_played:
            cards.append(move)
        if roles & abilities.paid and self.used is not None:
            cards.append(self.used)
        if roles & abilities.on_unanswered and self.danger is not None:
            cards.append(board.vocabulary.by_text[self.danger.name])
        cards += board.in_play(turn, roles & (abilities.on_steal | abilities.on_threatened))
        in_new_turn = board.in_play(table.turn, roles & abilities.on_turn)
        if cards or in_new_turn:
            self.acting = in_new_turn or cards
            self.acted = [it for it in (*self.acted, *self.acting) if table.acted & it.packed]
        return cards + in_new_turn

    def _follow_salvaged(self, seat: i64, move: Move) -> None:
        table = self.board.table
        known = self.known[seat].copy()
        if table.question == ASK_SALVAGE:
            known.append(move)
        elif table.comes_from_hand(move.action) and move in known:
            known.remove(move)  # it may have been another copy, so this one is no longer certain
        self.known = self.known.copy()
        self.known[seat] = known

    def _posed(self) -> Card:
        """The card that was paid to count as a danger, as a card of that kind."""
        assert self.used is not None and self.used.card is not None
        kind = self.board.table.numbers.rules.effects(self.used.card).counts_as
        assert kind is not None
        return self.used.card._replace(kind=kind, ability=None, value=1)
