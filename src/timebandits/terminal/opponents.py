"""The bots at the table."""

import time
from typing import Final

from timebandits.bots import POLICIES, make_bot
from timebandits.engine import Move, View
from timebandits.match.bot_runs import seed_of

REPEATABLE_SEARCH: Final = 200
PACE: Final = 0.35  # seconds: a little more than a searching bot thinks


def bot_move(level: str, view: View, *, repeatable: bool, watched: bool) -> Move:
    began = time.monotonic()
    search = REPEATABLE_SEARCH if repeatable else None
    move = make_bot(level, seed_of(view), search=search).choose(view)
    if watched and level not in POLICIES:
        # A quick answer would show that there was nothing in the hand to think about.
        time.sleep(max(0, began + PACE - time.monotonic()))
    return move
