"""Output kept in tests/fixtures, so that any change to it shows as a diff.

After a change that is meant, run the tests with TIMEBANDITS_STORE=1 and read the diff.
"""

import os
import random
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"


def assert_as_stored(name, lines):
    path, text = FIXTURES / name, "".join(f"{line}\n" for line in lines)
    if os.environ.get("TIMEBANDITS_STORE"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def stored_moves(game, seed):
    """Yields each move just before playing it. The choices are the same on every Python."""
    chance = random.Random(seed).random
    while not game.is_over:
        moves = sorted(game.legal_moves(), key=str)
        keen = [move for move in moves if not move.is_pass] if chance() < 0.7 else []
        choices = keen or moves
        move = choices[int(chance() * len(choices))]
        yield move
        game.play(move)
