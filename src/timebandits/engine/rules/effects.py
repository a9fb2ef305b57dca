"""The vocabulary of abilities: when one works, and what it does.

pairings.py says which go together. docs/architecture.md shows how to add an effect.
"""

from enum import StrEnum
from typing import Any, Final, Literal, NamedTuple

from timebandits.engine.rules.kinds import DANGERS, LAID, Kind
from timebandits.engine.rules.values import LARGEST_NUMBER

ROBBERY: Final = "rob"  # besides the dangers, what a player can be immune to


class When(StrEnum):
    RECRUITED = "recruited"
    TURN = "turn"
    STEAL = "steal"
    THREATENED = "threatened"
    PLAYED = "played"
    UNANSWERED = "unanswered"


class Effects(NamedTuple):
    """An ability as data."""

    when: When | None = None
    pay: int | None = None
    draw: int = 0
    hand_limit: int = 0
    steals: int = 0
    recruits: int = 0
    counts_as: Kind | None = None
    immune_to: Kind | Literal["rob"] | None = None
    rob: int = 0
    rivals_discard: int = 0
    salvage: int = 0
    discard: int = 0
    miss: int = 0
    rivals_miss: int = 0
    needs: str | None = None  # a Character, without whom in the crew it does nothing

    def __hash__(self) -> int:
        return hash(tuple(part or 0 for part in self))  # as with a Card, None must stay out

    def parts(self) -> dict[str, Any]:
        """What is set, as a rule file would have it."""
        given = self._asdict().items()
        return {key: value for key, value in given if value != self._field_defaults[key]}

    @property
    def does(self) -> list[str]:
        """The effects that are set, as they happen."""
        return [key for key in _AS_THEY_HAPPEN if getattr(self, key)]

    @property
    def is_always_at_work(self) -> bool:
        return self.pay is None and self.when is None

    @property
    def is_spent_once_played(self) -> bool:
        return self.when in (When.PLAYED, When.RECRUITED)

    @property
    def is_once_a_turn(self) -> bool:
        """Whether it is paid for, and does more than draw or stand in for a card."""
        return self.pay is not None and bool(set(self.does) - {"draw", "counts_as"})


NO_EFFECTS: Final = Effects()
EFFECTS: Final = Effects._fields[2:-1]
# Their places in EFFECTS, for compiled code.
DRAW: Final = 0
HAND_LIMIT: Final = 1
STEALS: Final = 2
RECRUITS: Final = 3
COUNTS_AS: Final = 4
IMMUNE_TO: Final = 5
ROB: Final = 6
RIVALS_DISCARD: Final = 7
SALVAGE: Final = 8
DISCARD: Final = 9
MISS: Final = 10
RIVALS_MISS: Final = 11

# These hold for a while. The others happen once, and so need a moment or a price.
LASTING: Final = ("hand_limit", "steals", "recruits", "immune_to")
# These fall on the card's player or, under `unanswered`, on its victim.
HARMS: Final = ("discard", "miss")
# The engine asks its questions in this order, after all else. A card's words keep to it.
_LAST: Final = ("salvage", "rob", "rivals_discard", "rivals_miss", *HARMS)
_AS_THEY_HAPPEN: Final = (*(key for key in EFFECTS if key not in _LAST), *_LAST)

# What the price and each effect can be set to.
CHOICES: Final[dict[str, range | tuple[str, ...]]] = {
    "pay": range(LARGEST_NUMBER + 1),
    **dict.fromkeys(EFFECTS, range(1, LARGEST_NUMBER + 1)),
    "hand_limit": range(-LARGEST_NUMBER, LARGEST_NUMBER + 1),  # but not 0
    "steals": range(2, LARGEST_NUMBER + 1),  # everyone has one of each already
    "recruits": range(2, LARGEST_NUMBER + 1),
    "counts_as": tuple(kind for kind in Kind if kind not in (*LAID, Kind.EVENT)),
    "immune_to": (*DANGERS, ROBBERY),
}
