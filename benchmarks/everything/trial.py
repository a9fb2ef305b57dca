"""One measurement: its inputs and its stopwatch.

A timing is a function that takes a Trial, does its work within `trial.timed()`, and returns the
size of that work in words, or None if the feature has no such size.
"""

import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import psutil
from PIL import Image, ImageChops, ImageFilter

from tests.terminal.driving import played_out
from timebandits import Game, Rules
from timebandits.engine import CARDS, PUBLISHED, RulesError
from timebandits.engine.record import read_record

BOTS = ("Vega", "Rigel", "Lyra", "Orion", "Altair")
LAST_MOVES = 50


@cache
def longest_rules():
    """Copies of each card are added until the rules refuse one."""
    rules = Rules("longest", draw=1)
    for card in {(card.kind, card.ability): card for card in CARDS}.values():
        with suppress(RulesError):
            while True:
                copy = (f"Extra {len(rules.add)}", card.kind, card.ability and card.name)
                rules = replace(rules, add=(*rules.add, copy))
    return rules


@cache
def finished_game(players, seed, rules):
    return played_out(Game(players, seed=seed, rules=rules))


@cache
def _noise(side):
    noise = Image.frombytes("RGB", (side, side), Random(0).randbytes(3 * side * side))
    return noise.filter(ImageFilter.GaussianBlur(0.8))


@cache
def photograph(side, number=0):
    """Blurred noise, which is as hard to compress as a real one. Each number gives another."""
    ImageChops.offset(_noise(side), number).save(saved := BytesIO(), "JPEG")
    return saved.getvalue()


@dataclass
class Trial:
    seed: int
    large: bool
    folder: Path
    cleanup: ExitStack
    repeats: int = 1  # of the thing timed
    note: str = ""

    def scaled(self, usual):
        return usual * 10 if self.large else usual

    @property
    def rules(self):
        return longest_rules() if self.large else PUBLISHED

    @property
    def players(self):
        return 6 if self.large else 3

    @property
    def bots(self):
        """The name and level of every seat but the first, which is Ada's."""
        return [(name, "normal") for name in BOTS[: self.players - 1]]

    @property
    def finished(self):
        return finished_game(self.players, self.seed, self.rules)

    @property
    def late(self):
        """The same game near its end, when Ada has a choice between cards."""
        return self.last_moment(
            lambda game: game.to_move == 0 and len({it.action for it in game.legal_moves()}) > 2
        )

    def last_moment(self, suits):
        for moves in reversed(range(len(self.finished.moves) - LAST_MOVES)):
            if suits(game := self.finished.rewound(moves)):
                return game
        raise LookupError("No moment of this game suits: try another seed")

    @property
    def length(self):
        return f"{len(self.finished.moves):,} moves"

    @property
    def deck(self):
        return f"{len(self.rules.cards)} cards"

    def count_moves_since_late(self, record):
        self.repeats = len(read_record(record).game.moves) - len(self.late.moves)

    @contextmanager
    def timed(self):
        others, own, wall = _cpu_of_others(), time.process_time(), time.perf_counter()
        yield
        self._wall = time.perf_counter() - wall
        self._cpu = time.process_time() - own + _cpu_of_others() - others

    @property
    def figures(self):
        wall, cpu = (_spelt(seconds / self.repeats) for seconds in (self._wall, self._cpu))
        return f"{wall} (CPU {cpu}{self.note})"


def _cpu_of_others():
    """Of the processes that this one started, whether they are running or have ended."""
    this = psutil.Process()
    seconds = sum(this.cpu_times()[2:4])
    for child in this.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return seconds


def _spelt(seconds):
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"
