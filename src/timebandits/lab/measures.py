"""What the lab measures: a whole number for each game, whose mean is the figure."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timebandits.engine import Game, Kind, Rules
from timebandits.engine.core.numbers import KEY_NAMES, numbers_of
from timebandits.engine.core.packed import count, one
from timebandits.engine.rules.roles import KEVIN, ROLES, capacity, role_of
from timebandits.lab.games import Columns, Counts
from timebandits.text.rulebook import PLACES

# In the order of the roles.
ROLE_NAMES: Final = (
    *("Travel", "Location", "Treasure", "Foe", "Delay", "God", "Ally or Talk", "Solution"),
    *("Kevin", "Fidgit", "Randall", "Strutter", "Quixotic Dreamer", "Og", "Unnamed Dwarf"),
)
_SHIFTS: Final = np.array([[int(one(role)).bit_length() - 1] for role in range(ROLES)])
_CAPACITIES: Final = np.array([[capacity(role)] for role in range(ROLES)], np.int32)


class Section(StrEnum):
    WINS = "Wins by place in turn order"
    LENGTH = "Game length"
    DECIDED = "Decided by"
    EVENTS = "All players, in one game"
    KINDS = "Worth of each kind of card"
    CHARACTERS = "Worth of each Character"


class Unit(StrEnum):
    SHARE = "share"
    POINTS = "difference of shares"
    COUNT = "count"


class Measure(NamedTuple):
    key: str
    section: Section
    label: str
    unit: Unit


def measures(players: int, rule_sets: Sequence[Rules]) -> Iterator[Measure]:
    """One for each line of `Gauge.read`, in its order. No label means that no rule set has it."""
    for place in PLACES[:players]:
        yield Measure(f"wins.{place}", Section.WINS, place, Unit.SHARE)
    yield Measure("wins.edge", Section.WINS, "First over last", Unit.POINTS)
    yield Measure("length.turns", Section.LENGTH, "Turns played", Unit.COUNT)
    yield Measure("length.decisions", Section.LENGTH, "Decisions", Unit.COUNT)
    for key in KEY_NAMES:
        used = key == KEY_NAMES[0] or any(key in rules.tie_breaks for rules in rule_sets)
        yield Measure(
            f"decided.{key}", Section.DECIDED, key.capitalize() if used else "", Unit.SHARE
        )
    yield Measure("treasures.stolen", Section.EVENTS, "Treasures stolen", Unit.COUNT)
    yield Measure("treasures.lost", Section.EVENTS, "Treasures lost", Unit.COUNT)
    yield Measure("turns.missed", Section.EVENTS, "Turns missed", Unit.COUNT)
    cards = [card for rules in rule_sets for card in rules.cards]
    for role, name in enumerate(ROLE_NAMES):
        alike = [card for card in cards if role_of(card) == role]
        label = ", ".join(
            dict.fromkeys(card.name if card.kind is Kind.CHARACTER else card.kind for card in alike)
        )
        section = Section.KINDS if role < KEVIN else Section.CHARACTERS
        yield Measure(f"worth.{name}", section, label, Unit.POINTS)


class Gauge:
    """Reads the measures off games under one rule set.

    A card's worth is how much likelier a place is to win when that card is in its opening hand.
    The shuffle decides who gets it, so this is a randomised trial. For each seat, the copies dealt
    beyond those expected at its place are multiplied by its win beyond an equal share. Only the
    winner's hand and the sum of all hands are needed to add that up over the seats.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        numbers = numbers_of(rules, players)
        game = Game(players, 0, height_order=range(players), rules=rules)
        self._players = players
        self._deck_size = numbers.deck_size
        copies = np.array([[count(numbers.deck, role)] for role in range(ROLES)])
        hands = np.array([len(game.hand(seat)) for seat in range(players)])
        # By role and winner: what the size of that place's hand would account for.
        self._expected = (copies * (players * hands - hands.sum())).astype(np.int32)
        # What each measure's mean is divided by. It is 0 for a card that is not in the deck.
        others = len(list(measures(players, [rules]))) - ROLES
        worth_out_of = players * hands.sum() * copies[:, 0]
        self.out_of: list[int] = [1] * others + worth_out_of.tolist()

    def read(self, games: Columns, values: Counts) -> None:
        """Fill `values`, by measure and game."""
        winner, dealt = games["winner"], games["dealt"]
        won = winner == np.arange(self._players)[:, None]
        stolen = games["stolen"].sum(axis=0)
        lines = [
            *won,
            won[0].astype(np.int64) - won[-1],
            games["turns"],
            games["decisions"],
            *(games["decided_by"] == np.arange(len(KEY_NAMES))[:, None]),
            stolen,
            stolen - games["treasures"].sum(axis=0),
            games["turns_missed"].sum(axis=0),
        ]
        np.stack(lines, out=values[:-ROLES])
        beyond_share = self._players * _roles((dealt * won).sum(axis=0)) - _roles(dealt.sum(axis=0))
        values[-ROLES:] = self._deck_size * beyond_share - self._expected.take(winner, axis=1)


def _roles(piles: Counts) -> NDArray[np.int32]:
    """How many cards of each role, by role and pile."""
    counts: NDArray[np.int32] = (piles >> _SHIFTS).astype(np.int32) & _CAPACITIES
    return counts
