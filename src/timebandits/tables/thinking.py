"""A bot's moves from one checkpoint to the next."""

import time
from collections.abc import Callable
from typing import Final

from timebandits.bots import make_bot
from timebandits.engine import Game, Move, View, sample_game
from timebandits.tables.play import at_checkpoint

THINKING_SECONDS: Final = 0.6  # for all the moves of a run


def quick_run(level: str, game: Game) -> list[Move]:
    """For a bot that takes no time. It is seeded by the system, so by nothing in the game."""
    return _run(game.copy(), make_bot(level).choose)


def searched_run(level: str, view: View, seconds: float) -> tuple[list[Move], float]:
    """The moves, and how much of the time was left over. This runs in a worker."""
    make_bot(level)  # a first use imports NumPy, which is no part of thinking
    deadline = time.monotonic() + seconds

    def choose(view: View) -> Move:
        half_of_what_is_left = 500 * (deadline - time.monotonic())
        return make_bot(level, think_ms=max(1, half_of_what_is_left)).choose(view)

    # A run ends at the first card drawn, so the made-up deck never shows.
    return _run(sample_game(view), choose), deadline - time.monotonic()


def _run(game: Game, choose: Callable[[View], Move]) -> list[Move]:
    moves: list[Move] = []
    while not (moves and at_checkpoint(game)):
        moves.append(choose(game.view(game.to_move)))
        game.play(moves[-1])
    return moves
