"""A bot's moves from one checkpoint to the next."""

import zlib
from collections.abc import Callable

from timebandits.engine import Game, Move, View
from timebandits.match.progress import at_checkpoint


def bot_run(game: Game, choose: Callable[[View], Move]) -> list[Move]:
    game = game.copy()
    moves: list[Move] = []
    while not (moves and at_checkpoint(game)):
        moves.append(choose(game.view(game.to_move)))
        game.play(moves[-1])
    return moves


def seed_of(view: View) -> int:
    """From what the bot knows anyway: it repeats with the game, and says nothing of the deal."""
    known = [*view.hand, *(event.move for event in view.history)]
    return zlib.crc32("|".join(map(str, known)).encode())
