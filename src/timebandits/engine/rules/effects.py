"""The vocabulary of abilities: when one works, what it does, and which pairings make sense.

docs/architecture.md shows how to add an effect.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, Final, NamedTuple

from timebandits.engine.rules.kinds import DANGERS, Kind
from timebandits.engine.rules.values import RulesError, checked_number, meant, with_real_keys


class When(StrEnum):
    RECRUITED = "recruited"
    TURN = "turn"
    STEAL = "steal"
    THREATENED = "threatened"


class Effects(NamedTuple):
    """An ability as data. With neither `when` nor `pay`, it is always at work."""

    when: When | None = None
    pay: int | None = None
    draw: int = 0
    hand_limit: int = 0
    steals: int = 0
    recruits: int = 0
    counts_as: Kind | None = None
    immune_to: Kind | None = None
    rob: int = 0
    rivals_discard: int = 0

    def parts(self) -> dict[str, Any]:
        """What is set, as a rule file would have it."""
        given = self._asdict().items()
        return {key: value for key, value in given if value != self._field_defaults[key]}

    @property
    def is_once_a_turn(self) -> bool:
        """Whether it is paid for, and does more than draw or stand in for a card."""
        return self.pay is not None and bool(self.parts().keys() - {"pay", "draw", "counts_as"})


EFFECTS: Final = Effects._fields[2:]
# Their places in EFFECTS, for compiled code.
DRAW: Final = 0
HAND_LIMIT: Final = 1
STEALS: Final = 2
RECRUITS: Final = 3
COUNTS_AS: Final = 4
IMMUNE_TO: Final = 5
ROB: Final = 6
RIVALS_DISCARD: Final = 7

# These hold for a while. The others happen once, and so need a moment or a price.
LASTING: Final = ("hand_limit", "steals", "recruits", "immune_to")
_NEEDLESS: Final = "is the same as having it always: leave out when"
_TOO_LATE: Final = "comes too late in the turn to be of use"
_SENSELESS: Final = {
    **{(When.TURN, effect): _NEEDLESS for effect in LASTING},
    (When.STEAL, "steals"): _NEEDLESS,
    (When.STEAL, "recruits"): _TOO_LATE,
    (When.THREATENED, "steals"): _TOO_LATE,
    (When.THREATENED, "recruits"): _TOO_LATE,
    (When.THREATENED, "immune_to"): _NEEDLESS,
}


def _stand_in(key: str, word: object) -> Kind:
    kind = Kind(meant("kind of card", word, Kind))
    if kind in (Kind.CHARACTER, Kind.LOCATION, Kind.TREASURE):
        raise RulesError(f"{key} cannot be a {kind}: there would be no card to leave on the table")
    return kind


# Any other part is a number from 1 up.
_READERS: Final[dict[str, Callable[[str, object], object]]] = {
    "when": lambda _, word: When(meant("moment", word, When)),
    "pay": checked_number,
    "steals": partial(checked_number, least=2),  # everyone has one of each already
    "recruits": partial(checked_number, least=2),
    "counts_as": _stand_in,
    "immune_to": lambda _, word: Kind(meant("kind of danger", word, DANGERS)),
}


def checked_effects(ability: Effects | Mapping[str, object]) -> Effects:
    typed = ability.parts() if isinstance(ability, Effects) else ability
    parts = with_real_keys("part", typed, Effects._fields)
    if str(parts.get("when")).strip().casefold() == "always":
        del parts["when"]
    for key, value in parts.items():
        parts[key] = _READERS.get(key, partial(checked_number, least=1))(key, value)
    if parts.keys() == {"rob"}:  # its owner picks the moment, as with a price
        parts["pay"] = 0
    effects = Effects(**parts)
    if fault := _fault(effects):
        raise RulesError(fault)
    return effects


def _fault(effects: Effects) -> str:
    when, pay = effects.when, effects.pay
    does = [key for key in effects.parts() if key in EFFECTS]
    if when and pay is not None:
        return "it has both when and pay, but is either set off or paid for"
    if not does and effects.parts():
        return f"it does nothing; give it one of {', '.join(EFFECTS)}"
    if effects.counts_as and pay is None:
        return "counts_as is played by choice, so it needs pay (which may be 0) and no when"
    if effects.counts_as in DANGERS and len(does) > 1:
        return f"it counts as a {effects.counts_as} in a rival's turn, when no other effect works"
    for effect in does:
        if not when and pay is None and effect not in LASTING:
            return f"{effect} cannot happen all the time: add when or pay"
        if when and (when, effect) in _SENSELESS:
            return f'{effect} with when = "{when}" {_SENSELESS[when, effect]}'
    if does == ["draw"] and pay is not None and effects.draw > pay:
        return "it draws more than it costs, so it would pay for itself again and again"
    return ""
