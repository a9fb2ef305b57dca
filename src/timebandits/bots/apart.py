"""A user's bot at a table. It runs in a process of its own, so it cannot stop the game."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Final

from timebandits.bots import Bot, make_bot
from timebandits.bots.own import OwnBot, failure, named
from timebandits.engine import Move, View
from timebandits.engine.core.dice import seed_bits
from timebandits.engine.moves import vocabulary_of

LOADING_SECONDS: Final = 120
MOVE_SECONDS: Final = 10
_SEATS_REMEMBERED: Final = 256


class BotApart:
    """Once it is missing, fails or stalls, `report` is told why and `normal` plays instead."""

    def __init__(self, name: str, report: Callable[[str], object], seed: int | None = None) -> None:
        self.name = name
        self.is_working = True
        self._report = report
        self._lock = threading.Lock()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(named(name), seed, theirs), daemon=True
        )
        with theirs:
            self._process.start()
        self._ask(None, LOADING_SECONDS, "cannot be loaded: it ")

    def choose(self, view: View, sitting: object = None) -> Move:
        """Each `sitting` and seat gets a bot of its own, which may remember the game."""
        with self._lock:
            text = self._ask((sitting, view), MOVE_SECONDS) if self.is_working else None
            if text is not None:
                move = vocabulary_of(view.rules).find(text)
                if move is not None and move in view.legal_moves():
                    return move
                self._retire(f"played the illegal move {text!r:.60}")
        return make_bot("normal").choose(view)

    def close(self) -> None:
        self.is_working = False
        self._process.kill()
        self._process.join()

    def _ask(self, question: object, seconds: float, preface: str = "") -> str | None:
        try:
            self._pipe.send(question)
            worked, text = False, f"did not answer in {seconds:g} seconds"
            if self._pipe.poll(seconds):
                worked, text = self._pipe.recv()
        except (EOFError, OSError):
            worked, text = False, "ended the process that ran it"
        if not worked:
            self._retire(preface + text)
        return text if worked else None

    def _retire(self, deed: str) -> None:
        if self.is_working:
            self.close()
            self._report(f"Bot {self.name} {deed}. normal takes over.")


def not_named(name: str, option: str) -> str:
    """A stored game may come from anyone, so it is never enough to have its code run."""
    return f"Bot {name!r:.60} is loaded only if {option} names it again. normal takes over."


def follow_the_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and end when it ends, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _serve(own: OwnBot, seed: int | None, pipe: Connection) -> None:
    follow_the_parent()
    sys.stdout = sys.stderr

    @lru_cache(maxsize=_SEATS_REMEMBERED)
    def bot_at(_sitting: object, seat: int) -> Bot:
        return own.make(seed_bits(seed) ^ seat << 32)

    with suppress(EOFError, OSError):
        while True:
            question = pipe.recv()
            try:
                if question is None:
                    own.make(0)
                    answer = True, ""
                else:
                    sitting, view = question
                    answer = True, str(bot_at(sitting, view.seat).choose(view))[:200]
            except (Exception, SystemExit) as error:
                answer = False, failure(error)
            pipe.send(answer)
