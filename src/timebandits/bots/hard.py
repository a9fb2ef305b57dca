"""The searching player. docs/bots.md explains the method."""

import math
import time
from typing import Final

import numpy as np

from timebandits.bots.ending import Ending, can_solve
from timebandits.bots.policy import move_for, moves_to_choose_from
from timebandits.bots.search import Search
from timebandits.engine import Move, View
from timebandits.engine.core.dice import Dice

THINK_MS: Final = 300
_FIRST_DEALS: Final = 8
_MOST_DEALS: Final = 128  # at a time
_ENDING_DEALS: Final = 128
_UNTHINKABLE: Final = -8.0  # the log of a chance too small to search
_MOST_ACTIONS: Final = 4
# How much chance of winning the search must show to overrule one unit of the instinct's log odds:
# a little always, and more the noisier its estimate is.
_TRUST: Final = 0.0006
_TRUST_IN_NOISE: Final = 35.0


class HardBot:
    def __init__(self, seed: int | None, think_ms: float | None, search: int | None) -> None:
        if think_ms is not None and not 0 <= think_ms < math.inf:
            raise ValueError(f"think_ms must be a time of 0 or more, not {think_ms}")
        if search is not None and search < 0:
            raise ValueError(f"search must be 0 deals or more, not {search}")
        self._dice = Dice(seed)
        self._deals = math.inf if search is None else search
        default_ms = THINK_MS if search is None else math.inf
        self._seconds = (default_ms if think_ms is None else think_ms) / 1000

    def choose(self, view: View) -> Move:
        deadline = time.perf_counter() + self._seconds
        moves = moves_to_choose_from(view)
        if moves[0].action == moves[-1].action:
            return moves[0]
        search = Search(view, self._dice)
        (prior,) = search.leanings([()])
        if self._solves(view):
            return move_for(view, self._best_ending(search, list(prior), deadline))
        likeliest = list(prior.items())[:_MOST_ACTIONS]
        prior = {action: odds for action, odds in likeliest if odds > _UNTHINKABLE}
        if len(prior) > 1:
            search.suspect()
        return move_for(view, self._best(search, prior, deadline))

    def _solves(self, view: View) -> bool:
        return can_solve(view)

    def _best_ending(self, search: Search, actions: list[int], deadline: float) -> int:
        """The action that wins most deals; of equals, the likeliest."""
        search.suspect()
        ending, wins = Ending(search), np.zeros(len(actions))
        done, deals = 0, int(min(self._deals, _ENDING_DEALS))
        while done < deals and time.perf_counter() < deadline:
            batch = min(max(_FIRST_DEALS, done), deals - done)
            wins += ending.weigh_runs([(action,) for action in actions], batch).sum(axis=0)
            done += batch
        return actions[wins.argmax()]

    def _best(self, search: Search, prior: dict[int, float], deadline: float) -> int:
        actions = np.array(list(prior))
        odds = np.array(list(prior.values()))
        # Sums over the deals of each action's edge over the instinct's choice, and of its square.
        edges, squares = np.zeros(len(actions)), np.zeros(len(actions))
        scores = odds
        done, batch = 0, _FIRST_DEALS
        while len(actions) > 1 and (batch := int(min(batch, self._deals - done))) > 0:
            started = time.perf_counter()
            if started >= deadline:
                break
            outcomes = search.weigh_runs([(action,) for action in actions.tolist()], batch)
            edge = outcomes - outcomes[:, :1]
            edges += edge.sum(axis=0)
            squares += np.square(edge).sum(axis=0)
            done += batch
            noise = (squares + 0.01) / done**2
            scores = edges / done + (_TRUST + _TRUST_IN_NOISE * noise) * (odds - odds[0])
            hopeful = scores + 3 * np.sqrt(noise) >= scores.max()
            hopeful[0] = True
            actions, odds, edges, squares, scores = (
                column[hopeful] for column in (actions, odds, edges, squares, scores)
            )
            now = time.perf_counter()
            affordable = 0.9 * batch * (deadline - now) / max(now - started, 1e-6)
            batch = int(min(_MOST_DEALS, 4 * batch, affordable))
        return int(actions[scores.argmax()])
