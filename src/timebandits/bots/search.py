"""Weighing actions over deals that fit a view."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from timebandits.bots.neural.clues import clues_in
from timebandits.bots.neural.inputs import action_for
from timebandits.bots.neural.network import Floats, network_for, one_thread
from timebandits.bots.neural.rollout import (
    BY_HABIT,
    CERTAIN,
    Rollout,
    branch,
    play_each,
    still_choosing,
    winners,
)
from timebandits.bots.normal import NormalBot
from timebandits.engine import View
from timebandits.engine.core.dice import Dice
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Pile
from timebandits.engine.core.position import ASK_ROB
from timebandits.engine.core.table import Table
from timebandits.engine.rules.roles import KINDS

Run = tuple[int, ...]  # actions that one seat takes in a row; only the last may draw a card

_TURNS_AHEAD: Final = 3


def legal_actions(table: Table, hand: Pile) -> list[int]:
    if table.question == ASK_ROB:
        return [ROB_SEAT + seat for seat in table.seats_to_rob()]
    actions = []
    for roles, way in ((table.playable(hand.roles), 0), (table.usable(), USE)):
        while roles:
            actions.append(way + table.layout.first(roles))
            roles = table.layout.rest(roles)
    return [*actions, PASS] if table.may_pass() else actions


class Search:
    """The instinct and `normal` play a few turns on, and the judge rates the position.

    Every action is tried on the same deals, so that luck cancels when they are compared.
    """

    def __init__(self, view: View, dice: Dice) -> None:
        assert view.to_move is not None
        self._dice = dice
        self._seat = view.to_move
        self._players = players = view.players
        self._rollouts: list[Rollout] = []
        self._known = [self._seat]
        self._weights = [CERTAIN] * (KINDS * players)
        self._root = root = Rollout(view.table.numbers)
        root.table.load(view.table)
        root.state.hands[self._seat].load(view.packed_hand)
        roles = view.rules.roles
        root.known = [[roles.of(card) for card in view.known(seat)] for seat in range(players)]
        root.clues = clues_in(view)
        normal = NormalBot(0)
        root.seat([None if seat == self._seat else normal for seat in range(players)])
        self._network = network_for(view.table.numbers)

    def leanings(self, runs: Sequence[Run]) -> list[dict[int, float]]:
        """After each run, the log odds of each legal action without search, the likeliest first."""
        rollouts = self._spare_rollouts(len(runs))
        branch(self._root, rollouts, runs)
        leanings = []
        preferences = self._network.preferences(rollouts)
        for rollout, scores in zip(rollouts, preferences, strict=True):
            scores -= np.logaddexp.reduce(scores)
            legal = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
            actions = [action_for(rollout.table, choice) for choice in legal.tolist()]
            leanings.append(dict(zip(actions, scores[legal].tolist(), strict=True)))
        return leanings

    def suspect(self) -> None:
        """From now on, deal the neighbours what their moves suggest that they hold."""
        suspicions = self._network.suspicions(self._root)
        weights = np.exp(suspicions - suspicions.max(axis=1, keepdims=True)) * CERTAIN
        table = self._root.table
        neighbours = (table.left_of(self._seat), table.right_of(self._seat))
        for seat, row in zip(neighbours, weights.clip(4).astype(int).tolist(), strict=True):
            for kind, weight in enumerate(row):
                self._weights[seat * KINDS + kind] = weight

    def show(self, hands: Sequence[Pile]) -> None:
        """For looking back at a game: every hand is known, and the players are taken as equals."""
        for seat, hand in enumerate(hands):
            self._root.state.hands[seat].load(hand)
        self._known = list(range(self._players))
        self._root.seat([None] * self._players)
        self._root.take_all_for(BY_HABIT)

    def imagine(self) -> Rollout:
        """The position with the unseen cards dealt anew. The next call changes it again."""
        self._root.redeal(self._known, self._weights, self._dice)
        return self._root

    def weigh_runs(self, runs: Sequence[Run], deals: int) -> Floats:
        """The mover's chance of winning: a row for each deal, a column for each run."""
        rollouts = self._spare_rollouts(deals * len(runs))
        for start in range(0, len(rollouts), len(runs)):
            branch(self.imagine(), rollouts[start : start + len(runs)], runs)
        return self._outcomes(rollouts, _TURNS_AHEAD)[:, self._seat].reshape(deals, -1)

    def chances(self, deals: int) -> Floats:
        """Each seat's chance of winning."""
        rollouts = self._spare_rollouts(deals)
        for rollout in rollouts:
            rollout.load(self.imagine())
        chances: Floats = self._outcomes(rollouts, 0).mean(axis=0)
        return chances

    def _outcomes(self, rollouts: list[Rollout], turns: int) -> Floats:
        """Each seat's chance of winning each game, so many turns on."""
        horizon = self._root.table.turns_played + turns
        playing = rollouts
        with one_thread():
            while playing := still_choosing(playing, horizon):
                play_each(playing, self._network.first_choices(playing))
            won = winners(rollouts)
            outcomes = np.eye(self._players, dtype=np.float32)[won]
            if unfinished := [index for index, seat in enumerate(won) if seat < 0]:
                outcomes[unfinished] = self._network.chances([rollouts[at] for at in unfinished])
        return outcomes

    def _spare_rollouts(self, count: int) -> list[Rollout]:
        numbers = self._root.table.numbers
        self._rollouts += [Rollout(numbers) for _ in range(count - len(self._rollouts))]
        return self._rollouts[:count]
