"""Bots that need only the packed part of a view, and so can play millions of games."""

from mypy_extensions import i64, u64

from timebandits.engine.core.dice import Dice
from timebandits.engine.core.packed import PASS, USE, nth, size
from timebandits.engine.core.table import Table
from timebandits.engine.moves import Move
from timebandits.engine.view import View


def moves_to_choose_from(view: View) -> list[Move]:
    moves = view.legal_moves()
    if not moves:
        raise ValueError(f"seat {view.seat} has no move to choose: it is not being asked")
    return moves


def move_for(view: View, action: i64) -> Move:
    """The first legal move that does this. Others like it differ only in name."""
    for move in view.legal_moves():
        if move.action == action:
            return move
    raise AssertionError(f"action {action} is not legal at {view.question}")


class Policy:
    def __init__(self, seed: int | None = None) -> None:
        self.dice = Dice(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.dice.state,)

    def reseed(self, seed: u64) -> None:
        self.dice.state = seed

    def decide(self, table: Table, hand: i64) -> i64:
        """An action, from the public table and the packed hand of the seat that is asked."""
        raise NotImplementedError

    def choose(self, view: View) -> Move:
        moves_to_choose_from(view)
        return move_for(view, self.decide(view.table, view.packed_hand))


class RandomBot(Policy):
    """Any legal move, each as likely as the next."""

    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        usable = table.usable()
        if not cards | usable:
            return PASS
        playing = size(cards)
        using = size(usable)
        pick = self._pick(playing + using + i64(table.may_pass()))
        if pick < playing:
            return nth(cards, pick)
        if pick < playing + using:
            return USE + nth(usable, pick - playing)
        return PASS

    def choose(self, view: View) -> Move:
        moves = moves_to_choose_from(view)
        return moves[self._pick(len(moves))]

    def _pick(self, moves: i64) -> i64:
        return self.dice.below(moves) if moves > 1 else i64(0)
