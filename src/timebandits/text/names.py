"""Players' names: safe to show, and never two alike."""

from collections.abc import Iterable
from itertools import count
from typing import Final

from timebandits.engine.names import cleaned, plain

LONGEST_PLAYER_NAME: Final = 20
NAMELESS: Final = "Player"  # for someone who gives no name. To themselves they are "You"
# Stars of the map. None is the name of a card.
BOT_NAMES: Final = ("Vega", "Rigel", "Lyra", "Orion", "Altair", "Mira")


def tidy_name(typed: str) -> str:
    """Safe, on one line and short. It may come out empty."""
    return cleaned(typed, LONGEST_PLAYER_NAME)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if someone has it already."""
    used = set(map(plain, taken))
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if plain(candidate) not in used)


def seat_name(typed: str, taken: Iterable[str] = ()) -> str:
    """What a person who typed this is called at a table."""
    return distinct_name(tidy_name(typed) or NAMELESS, taken)


def bot_name(taken: Iterable[str]) -> str:
    """The first star that is free, or else one with a number."""
    others = list(taken)
    free = (name for name in BOT_NAMES if distinct_name(name, others) == name)
    return next(free, distinct_name(BOT_NAMES[0], others))
