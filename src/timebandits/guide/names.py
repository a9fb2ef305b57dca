"""Players' names: safe to show, and never two alike."""

from collections.abc import Iterable
from itertools import count
from typing import Final

LONGEST_PLAYER_NAME: Final = 20
# Stars of the map. None is the name of a card.
BOT_NAMES: Final = ("Vega", "Rigel", "Lyra", "Orion", "Altair", "Mira")


def tidy_name(typed: str) -> str:
    """Printable, on one line and short. It may come out empty."""
    printable = "".join(char for char in typed if char.isprintable() or char.isspace())
    return " ".join(printable.split())[:LONGEST_PLAYER_NAME].strip()


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if someone has it already."""
    used = {other.casefold() for other in taken}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in used)


def bot_name(taken: Iterable[str]) -> str:
    used = {other.casefold() for other in taken}
    return next(name for name in BOT_NAMES if name.casefold() not in used)
