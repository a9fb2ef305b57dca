"""From a bot's name to a bot: a level, a level with a budget, or the user's own."""

import inspect
import math
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Final

from timebandits.bots import POLICIES, Bot, checked_level, make_bot
from timebandits.bots.search import is_familiar
from timebandits.engine import Rules
from timebandits.errors import UserError
from timebandits.files import shown

DEFAULT_SEARCH: Final = 32
_BUDGET: Final = re.compile(r"(?P<think_ms>\d{1,9}(\.\d+)?)ms|(?P<search>\d{1,9})")
_NOT_THE_BOT: Final = (
    str(Path(__file__).parents[1]) + os.sep,
    sysconfig.get_path("stdlib"),
    "<frozen",
)


class BotError(UserError):
    """A bot that cannot be loaded, raises, exits or plays an illegal move."""


@dataclass(frozen=True)
class Level:
    level: str
    think_ms: float | None = None
    search: int | None = None

    @property
    def name(self) -> str:
        if self.think_ms:
            return f"{self.level}@{self.think_ms:g}ms"
        return f"{self.level}@{self.search}" if self.search else self.level

    def make(self, seed: int) -> Bot:
        return make_bot(self.level, seed, think_ms=self.think_ms, search=self.search)


@dataclass(frozen=True)
class OwnBot:
    """A class, a factory or an object; or the `module:name` of one, looked for in `folder`."""

    name: str
    source: Any
    folder: str = ""

    def make(self, seed: int) -> Bot:
        source = self._load()
        if inspect.isclass(source) or (callable(source) and not hasattr(source, "choose")):
            # Half of the bits: the deal could be worked out from all of them.
            source = source(seed=seed >> 32) if _takes_seed(source) else source()
        if not hasattr(source, "choose"):
            raise TypeError(f"{type(source).__name__} has no method choose(view)")
        bot: Bot = source
        return bot

    def _load(self) -> Any:
        if not isinstance(self.source, str):
            return self.source
        if self.folder not in sys.path:
            sys.path.insert(0, self.folder)
        return resolve_name(self.source)


Entrant = Level | OwnBot


def _takes_seed(factory: Any) -> bool:
    try:
        return "seed" in inspect.signature(factory).parameters
    except ValueError:  # written in C, with no signature
        return False


def is_policy(entrant: Entrant) -> bool:
    return isinstance(entrant, Level) and entrant.level in POLICIES


def lacks_networks(bots: Iterable[Entrant], rules: Rules, players: int) -> bool:
    """Whether `hard` is among the bots, and must do without its networks."""
    searches = any(isinstance(bot, Level) and not is_policy(bot) for bot in bots)
    return searches and not is_familiar(rules, players)


def entrants(bots: object, think_ms: float | None, search: int | None) -> list[Entrant]:
    """One bot or several, each tried once so that a wrong name fails before any game."""
    if think_ms is not None and search is not None:
        raise UserError("give a time to think or an amount of search, not both")
    several = list(bots) if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]
    found = [
        _level(bot, think_ms, search) if isinstance(bot, str) and ":" not in bot else _own(bot)
        for bot in several
    ]
    if not found:
        raise UserError("name at least one bot")
    return found


def _level(typed: str, think_ms: float | None, search: int | None) -> Level:
    name, at, budget = typed.partition("@")
    try:
        level = checked_level(name)
    except ValueError as error:
        raise UserError(f"{error}, or name your own as module:name") from None
    if level in POLICIES:
        if at:
            raise UserError(f"{level} does not search, so it takes no budget: {typed!r:.40}")
        return Level(level)
    if at:
        parts = _BUDGET.fullmatch(budget.replace(" ", "").lower())
        if not parts:
            raise UserError(f"a budget is like {level}@5ms or {level}@200, not {typed!r:.40}")
        think_ms = float(parts["think_ms"]) if parts["think_ms"] else None
        search = int(parts["search"]) if parts["search"] else None
    elif think_ms is None and search is None:
        search = DEFAULT_SEARCH
    if not 0 < (think_ms or search or 0) < math.inf:
        raise UserError(f"the budget of {level} must be a number above 0")
    return Level(level, think_ms, search)


def _own(bot: Any) -> OwnBot:
    if isinstance(bot, str):
        own = OwnBot(shown(bot), bot.replace(".py:", ":"), str(Path.cwd()))
    else:
        own = OwnBot(getattr(bot, "__name__", type(bot).__name__), bot)
    try:
        own.make(0)
    except (Exception, SystemExit) as error:
        raise BotError(f"bot {own.name} cannot be loaded: it {failure(error)}") from error
    return own


def failure(error: BaseException) -> str:
    """What a bot did, with the line to look at: "raised KeyError: 3 (mine.py, line 7)"."""
    if isinstance(error, SystemExit):
        deed = f"exited with {error.code!r:.60}"
    else:
        deed = "raised " + shown(" ".join(f"{type(error).__name__}: {error}".split())[:200])
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(_NOT_THE_BOT)
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({shown(Path(own[-1].filename).name)}, line {own[-1].lineno})" if own else ""
    return deed.removesuffix(":") + where
