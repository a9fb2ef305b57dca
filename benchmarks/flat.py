"""Flat Monte Carlo, the baseline for `hard`: every kind of move, played out by `normal`.

All moves are tried on the same sampled deals, in compiled playouts, until the time is up.
"""

import time

import numpy as np

from timebandits.bots.policy import move_for
from timebandits.bots.search import Search
from timebandits.engine.core.dice import Dice


class Flat:
    def __init__(self, seed, think_ms):
        self.dice = Dice(seed)
        self.seconds = think_ms / 1000

    def choose(self, view):
        deadline = time.thread_time() + self.seconds
        actions = sorted({move.action for move in view.legal_moves()})
        wins = np.zeros(len(actions))
        if len(actions) > 1:
            search = Search(view, self.dice, learned=False)
            while time.thread_time() < deadline:
                wins += search.weigh(actions, 12).sum(axis=0)
        return move_for(view, actions[wins.argmax()])
