"""The last turn, solved. Once the deck is empty, no luck is left but who holds what."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from timebandits.bots.neural.network import Floats
from timebandits.bots.normal import NormalBot
from timebandits.bots.search import Run, Search, legal_actions
from timebandits.engine import View
from timebandits.engine.core.packed_game import PackedGame
from timebandits.engine.core.position import ASK_DISCARD, ASK_PAY, ASK_TRAVEL, GAME_OVER
from timebandits.engine.rules.roles import DELAY, FOE, GOD, TREASURE

_DANGERS: Final = (FOE, DELAY, GOD)
_MOST_POSITIONS: Final = 20_000
_LONGEST_PAYMENT: Final = 4  # cards beyond these are paid by habit: there are too many ways


def can_solve(view: View) -> bool:
    """Inventions let more seats act in more ways than the shortcuts here allow for."""
    return view.deck_size == 0 and not view.rules.has_inventions


def sure_winner(deal: PackedGame) -> int | None:
    """Who wins however it is played, under any rules. With too many lines of play, nobody."""
    lines = [(deal, 0)]
    winners: set[int] = set()
    for _ in range(_MOST_POSITIONS):
        if not lines:
            return winners.pop()
        state, least = lines.pop()
        table = state.table
        if table.question == GAME_OVER:
            winners.add(state.winner())
            if len(winners) > 1:
                return None
            continue
        for action in legal_actions(table, state.hands[table.asked]):
            lets_go = table.question in (ASK_DISCARD, ASK_PAY) and table.comes_from_hand(action)
            if lets_go and action < least:
                continue  # each set of cards once
            after = PackedGame(table.numbers)
            after.load(state)
            after.play(action)
            more = table.owed > 1 if table.question == ASK_PAY else after.table.over_limit()
            same_turn = after.table.turns_played == table.turns_played
            lines.append((after, action if lets_go and more and same_turn else 0))
    return None


class Ending:
    """Weighs like a Search, on the same deals, with every seat playing perfectly from then on."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._spare: list[PackedGame] = []
        self._solved: dict[tuple[int, ...], dict[Run, float]] = {}

    def weigh_runs(self, runs: Sequence[Run], deals: int) -> Floats:
        rows = []
        for _ in range(deals):
            deal = self._search.imagine().state
            solved = self._solved.setdefault(_what_matters(deal), {})
            for run in runs:
                if run not in solved:
                    solved[run] = self._shares(deal, run)[deal.table.asked]
            rows.append([solved[run] for run in runs])
        return np.array(rows, np.float32)

    def chances(self) -> list[float]:
        """Each seat's share of the win, in a search that has been shown every hand."""
        return self._shares(self._search.imagine().state, ())

    def _shares(self, deal: PackedGame, run: Run) -> list[float]:
        state = self._copy(deal, 0)
        for action in run:
            state.play(action)
        winners = self._winners(state, 1, 0)
        return [(winners >> seat & 1) / winners.bit_count() for seat in range(len(deal.hands))]

    def _winners(self, state: PackedGame, depth: int, last_paid: int) -> int:
        """A bit for each seat. There are several if a player who cannot win picks the winner."""
        table = state.table
        if table.question == GAME_OVER:
            return 1 << state.winner()
        mover = 1 << table.asked
        best = 0
        for action in _worth_trying(state, last_paid):
            ordered = table.question == ASK_PAY and 1 < table.owed <= _LONGEST_PAYMENT
            after = self._copy(state, depth)
            after.play(action)
            paid = action if ordered and action not in _DANGERS else 0
            winners = self._winners(after, depth + 1, paid)
            if winners == mover:
                return winners
            if not (best | winners) & mover:
                best |= winners
            elif winners & mover and (not best & mover or winners.bit_count() < best.bit_count()):
                best = winners
        return best

    def _copy(self, state: PackedGame, depth: int) -> PackedGame:
        if depth == len(self._spare):
            self._spare.append(PackedGame(state.table.numbers))
        self._spare[depth].load(state)
        return self._spare[depth]


def _worth_trying(state: PackedGame, last_paid: int) -> list[int]:
    """The legal actions, less those that another is sure to match."""
    table = state.table
    hand = state.hands[table.asked]
    actions = legal_actions(table, hand)
    if table.question not in (ASK_DISCARD, ASK_PAY):
        return actions
    if table.question == ASK_DISCARD or table.interrupted != ASK_TRAVEL:
        # Nothing more will be played, and of the cards in hand only Treasures can count.
        return [min(actions, key=lambda action: action == TREASURE)]
    if useless := [action for action in actions if action in _DANGERS]:
        return useless[:1]
    if table.owed > _LONGEST_PAYMENT:
        return [NormalBot(0).decide(table, hand)]
    return [action for action in actions if action >= last_paid]  # each set of cards once


def _what_matters(deal: PackedGame) -> tuple[int, ...]:
    """Deals that agree in this end alike: only one seat can still play, and one threaten."""
    table, hands = deal.table, deal.hands
    threats = [
        table.layout.has(hands[table.left_of(table.turn)].roles, danger) for danger in _DANGERS
    ]
    counted = hands if table.numbers.counts_held else ()
    return (*hands[table.turn].counts, *threats, *[hand.of_kind(TREASURE) for hand in counted])
