"""Cards as the rules tell them apart: only fifteen *roles* matter."""

from typing import Final

from mypy_extensions import i64

from timebandits.engine.rules.cards import Ability, Card, Kind

TRAVEL: Final = 0
LOCATION: Final = 1
TREASURE: Final = 2
FOE: Final = 3
DELAY: Final = 4
GOD: Final = 5
HELP: Final = 6  # an Ally or a Talk
SOLUTION: Final = 7
KEVIN: Final = 8
FIDGIT: Final = 9
RANDALL: Final = 10
STRUTTER: Final = 11
DREAMER: Final = 12
OG: Final = 13  # or any other Character who raises the hand limit
DWARF: Final = 14  # a Character with no ability
ROLES: Final = 15

_KIND_ROLES: Final = {
    Kind.TRAVEL: TRAVEL,
    Kind.LOCATION: LOCATION,
    Kind.TREASURE: TREASURE,
    Kind.FOE: FOE,
    Kind.DELAY: DELAY,
    Kind.GOD: GOD,
    Kind.ALLY: HELP,
    Kind.TALK: HELP,
    Kind.SOLUTION: SOLUTION,
    Kind.CHARACTER: DWARF,
}
_ABILITY_ROLES: Final = {
    Ability.KEVIN: KEVIN,
    Ability.FIDGIT: FIDGIT,
    Ability.RANDALL: RANDALL,
    Ability.STRUTTER: STRUTTER,
    Ability.DREAMER: DREAMER,
    Ability.OG: OG,
}


def role_of(card: Card) -> int:
    return _KIND_ROLES[card.kind] if card.ability is None else _ABILITY_ROLES[card.ability]


def capacity(role: i64) -> i64:
    """The most cards of a role that a pile can count."""
    return 31 if role < KEVIN else 7
