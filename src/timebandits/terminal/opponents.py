"""The bots at the table."""

import time
from collections.abc import Container, Iterable
from functools import partial
from typing import Final

from timebandits.bots import POLICIES, make_bot
from timebandits.bots.own import is_own
from timebandits.bots.own_process import BotProcess, not_named
from timebandits.engine import Move, View
from timebandits.match.bot_runs import seed_of
from timebandits.match.setup import STAND_IN
from timebandits.terminal.screen import Screen

REPEATABLE_SEARCH: Final = 200
PACE: Final = 0.35  # seconds: a little more than a searching bot thinks


class Opponents:
    def __init__(self, screen: Screen, repeatable: bool) -> None:
        self._screen = screen
        self._repeatable = repeatable
        self.own: dict[str, BotProcess] = {}

    def load(self, seated: Iterable[str], allowed: Container[str]) -> None:
        report = partial(self._screen.say, style="warning")
        for name in filter(is_own, dict.fromkeys(seated)):
            if name in allowed:
                self.own[name] = BotProcess(name, report, 0 if self._repeatable else None)
            else:
                report(not_named(name, "--bots"))

    def move(self, level: str, view: View) -> Move:
        began = time.monotonic()
        if level in self.own and self.own[level].is_working:
            move = self.own[level].choose(view)
        else:
            level = STAND_IN if is_own(level) else level
            search = REPEATABLE_SEARCH if self._repeatable else None
            move = make_bot(level, seed_of(view), search=search).choose(view)
        if self._screen.is_watched and level not in POLICIES:
            # A quick answer would show that there was nothing in the hand to think about.
            time.sleep(max(0, began + PACE - time.monotonic()))
        return move

    def close(self) -> None:
        for bot in self.own.values():
            bot.close()
