"""Bots as a user might write them, good and bad."""

import os
import time


class Passer:
    def choose(self, view):
        return view.legal_moves()[-1]


class Raises:
    def choose(self, view):
        raise KeyError(3)


class Crashes:
    def choose(self, view):
        os._exit(7)


class Stalls:
    def choose(self, view):
        time.sleep(600)


class Cheats:
    def choose(self, view):
        return "Excalibur"


class PicksFromASet:
    def choose(self, view):
        return next(iter(set(view.legal_moves())))
