"""Bots that need only the packed part of a view, and so can play millions of games."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u64

from timebandits.engine.core.dice import Dice
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Pile
from timebandits.engine.core.packed_game import PackedGame
from timebandits.engine.core.position import ASK_DEFEND, ASK_ROB, GAME_OVER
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
        self.dice: Final = Dice(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.dice.state,)

    def reseed(self, seed: u64) -> None:
        self.dice.state = seed

    def decide(self, table: Table, hand: Pile) -> i64:
        """An action, from the public table and the packed hand of the seat that is asked."""
        raise NotImplementedError

    def choose(self, view: View) -> Move:
        moves_to_choose_from(view)
        return move_for(view, self.decide(view.table, view.packed_hand))

    def rob_anyone(self, table: Table) -> i64:
        rivals = table.seats_to_rob()
        return ROB_SEAT + rivals[self.pick(len(rivals))]

    def pick(self, moves: i64) -> i64:
        return self.dice.below(moves) if moves > 1 else i64(0)


class RandomBot(Policy):
    """Any legal move, each as likely as the next. Two copies of a card are two moves."""

    def decide(self, table: Table, hand: Pile) -> i64:
        cards = table.playable(hand.roles)
        usable = table.usable()
        if not cards | usable:
            return self.rob_anyone(table) if table.question == ASK_ROB else i64(PASS)
        if not table.layout.rest(cards) | usable and table.question <= ASK_DEFEND:  # mostly so
            role = table.layout.first(cards)
            return role if self.dice.below(hand.count(role) + 1) < hand.count(role) else i64(PASS)
        source = table.source(hand)
        playing = source.among(cards)
        using = table.seats[table.asked].laid.among(usable) if usable else i64(0)
        pick = self.pick(playing + using + i64(table.may_pass()))
        if pick < playing:
            return source.nth(cards, pick)
        if pick < playing + using:
            return USE + table.seats[table.asked].laid.nth(usable, pick - playing)
        return PASS

    def choose(self, view: View) -> Move:
        moves = view.moves_with_copies() or moves_to_choose_from(view)
        return moves[self.pick(len(moves))]


def play_out(state: PackedGame, policies: vec[Policy]) -> i64:
    """Play to the end, and count the decisions. Each policy is shown its own hand alone."""
    table = state.table
    decisions: i64 = 0
    while table.question != GAME_OVER:
        seat = table.asked
        state.play(policies[seat].decide(table, state.hands[seat]))
        decisions += 1
    return decisions


def play_out_by(state: PackedGame, policy: Policy) -> None:
    """With one policy in every seat."""
    play_out(state, vec[Policy]([policy] * state.table.numbers.players))
