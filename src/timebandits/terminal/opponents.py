"""The bots at the table."""

import time
import zlib
from typing import Final

from timebandits.bots import POLICIES, make_bot
from timebandits.engine import Move, View

REPEATABLE_SEARCH: Final = 200
PACE: Final = 0.35  # seconds: a little more than a searching bot thinks


def bot_move(level: str, view: View, *, repeatable: bool, watched: bool) -> Move:
    began = time.monotonic()
    search = REPEATABLE_SEARCH if repeatable else None
    move = make_bot(level, _seed(view), search=search).choose(view)
    if watched and level not in POLICIES:
        # A quick answer would show that there was nothing in the hand to think about.
        time.sleep(max(0, began + PACE - time.monotonic()))
    return move


def _seed(view: View) -> int:
    """From what the bot knows anyway: it repeats with the game, and says nothing of the deal."""
    known = [*view.hand, *(event.move for event in view.history)]
    return zlib.crc32("|".join(map(str, known)).encode())
