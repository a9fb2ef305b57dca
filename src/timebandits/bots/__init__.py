"""Bots see a View and return a Move."""

from typing import Final, Protocol

from timebandits.bots.easy import EasyBot
from timebandits.bots.normal import NormalBot
from timebandits.bots.policy import Policy, RandomBot
from timebandits.engine import Move, View
from timebandits.engine.deal import whole_number

LEVELS: Final = ("random", "easy", "normal", "hard")
POLICIES: Final[dict[str, type[Policy]]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
}


class Bot(Protocol):
    def choose(self, view: View, /) -> Move | str: ...


class BuiltInBot(Protocol):
    def choose(self, view: View, /) -> Move: ...


def checked_level(level: str) -> str:
    """A level in any letter case, as it is spelt in LEVELS."""
    spelt = str(level).strip().lower()
    if spelt not in LEVELS:
        raise ValueError(f"there is no bot level {level!r:.40}: choose from {', '.join(LEVELS)}")
    return spelt


def make_bot(
    level: str = "normal",
    seed: int | None = None,
    *,
    think_ms: float | None = None,
    search: int | None = None,
) -> BuiltInBot:
    """A bot of one of the LEVELS.

    Only `hard` searches: for up to `think_ms` a move (300 by default) or, so that results repeat,
    over up to `search` sampled deals.
    """
    level = checked_level(level)
    seed = None if seed is None else whole_number("the seed", seed)
    if level in POLICIES:
        return POLICIES[level](seed)
    from timebandits.bots.hard import HardBot  # loads NumPy

    return HardBot(seed, think_ms, search)
