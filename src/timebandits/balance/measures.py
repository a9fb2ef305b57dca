"""What the lab measures: a whole number for each game, whose mean is the figure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import Final, NamedTuple

import numpy as np

from timebandits.balance.estimates import Counts
from timebandits.balance.games import Columns
from timebandits.engine import Game, Kind, Rules
from timebandits.engine.core.numbers import KEY_NAMES, numbers_of
from timebandits.engine.rules.effects import When
from timebandits.engine.rules.roles import FIRST_CHARACTER
from timebandits.text.rulebook import PLACES

# Of the plain cards, in the order of their roles.
ROLE_NAMES: Final = (
    "Travel",
    "Location",
    "Treasure",
    "Foe",
    "Delay",
    "God",
    "Ally or Talk",
    "Solution",
)
# These need games whose course was watched.
WATCHED: Final = ("fun.idle", "fun.comebacks", "fun.lead_changes", "fun.choices")
WORTH_PREFIX: Final = "worth."
USES_PREFIX: Final = "uses."  # these need watched games too
_PARTS: Final = 2520  # a game's own ratio is counted in these, so that it is a whole number too
_STEPS: Final[dict[str, float]] = {"wins.edge": 2, "fun.idle": 0.2, "fun.choices": 0.5}


class ReportSection(StrEnum):
    WINS = "Wins by place in turn order"
    LENGTH = "Game length"
    FUN = "Fun"
    DECIDED = "Decided by"
    EVENTS = "All players, in one game"
    KINDS = "Worth of each kind of card"
    CHARACTERS = "Worth of each Character"
    USES = "Uses a game"

    @property
    def is_worth(self) -> bool:
        return self in (ReportSection.KINDS, ReportSection.CHARACTERS)


class Unit(StrEnum):
    SHARE = "share"
    POINTS = "difference of shares"
    COUNT = "count"


class Measure(NamedTuple):
    key: str
    section: ReportSection
    label: str
    unit: Unit


@dataclass(frozen=True, eq=False)
class CardLine:
    """Cards that share their figures, because none of the rule sets tells them apart."""

    name: str
    label: str
    kind: Kind
    names: tuple[str, ...]
    roles: dict[int, int]  # by the index of each rule set that has these cards

    @property
    def worth(self) -> str:
        return WORTH_PREFIX + self.name

    @property
    def uses(self) -> str:
        return USES_PREFIX + self.name


def measures(players: int, rule_sets: Sequence[Rules]) -> Iterator[Measure]:
    """One for each row of `Gauge.read`, in its order. No label means that no rule set has it."""
    for place in PLACES[:players]:
        yield Measure(f"wins.{place}", ReportSection.WINS, place, Unit.SHARE)
    yield Measure("wins.edge", ReportSection.WINS, "First over last", Unit.POINTS)
    yield Measure("length.turns", ReportSection.LENGTH, "Turns played", Unit.COUNT)
    yield Measure("length.decisions", ReportSection.LENGTH, "Decisions", Unit.COUNT)
    yield Measure("fun.idle", ReportSection.FUN, "Idle turns", Unit.SHARE)
    yield Measure("fun.nothing", ReportSection.FUN, "End with nothing", Unit.SHARE)
    yield Measure("fun.tie_breaks", ReportSection.FUN, "Go to a tie-break", Unit.SHARE)
    yield Measure("fun.comebacks", ReportSection.FUN, "Won from behind", Unit.SHARE)
    yield Measure("fun.lead_changes", ReportSection.FUN, "Changes of lead", Unit.COUNT)
    yield Measure("fun.choices", ReportSection.FUN, "Real choices a turn", Unit.COUNT)
    yield decided_by_score(rule_sets)
    for key in KEY_NAMES[1:]:
        used = any(key in rules.tie_breaks for rules in rule_sets)
        yield Measure(
            f"decided.{key}", ReportSection.DECIDED, key.capitalize() if used else "", Unit.SHARE
        )
    yield Measure("treasures.stolen", ReportSection.EVENTS, "Treasures stolen", Unit.COUNT)
    yield Measure("treasures.lost", ReportSection.EVENTS, "Treasures lost", Unit.COUNT)
    yield Measure("turns.missed", ReportSection.EVENTS, "Turns missed", Unit.COUNT)
    lines = card_lines(rule_sets)
    for line in lines:
        section = ReportSection.CHARACTERS if line.kind is Kind.CHARACTER else ReportSection.KINDS
        yield Measure(line.worth, section, line.label, Unit.POINTS)
    for line in lines:
        yield Measure(line.uses, ReportSection.USES, line.label, Unit.COUNT)


def shared_keys(rules: Rules) -> dict[str, str]:
    """For the keys that each card's own name makes, the keys of the figures that it shares."""
    return {
        prefix + name: prefix + line.name
        for line in card_lines([rules])
        for name in line.names
        for prefix in (WORTH_PREFIX, USES_PREFIX)
    }


def decided_by_score(rule_sets: Iterable[Rules]) -> Measure:
    """Its key is the same under any rules, so that they can be compared."""
    label = "Points" if any(rules.has_values for rules in rule_sets) else "Treasures"
    return Measure(f"decided.{KEY_NAMES[0]}", ReportSection.DECIDED, label, Unit.SHARE)


def card_lines(rule_sets: Sequence[Rules]) -> list[CardLine]:
    """A line follows the same cards, by name, through every rule set, whatever they do there.

    Only the plain cards of a kind, such as Travel, are one line whatever their names.
    """
    roles: dict[tuple[str, Kind], dict[int, int]] = {}
    for at, rules in enumerate(rule_sets):
        for card in rules.deck:  # so not one that only begins in a crew
            roles.setdefault((card.name, card.kind), {})[at] = rules.roles.of(card)
    groups: dict[tuple[tuple[int, int], ...], list[tuple[str, Kind]]] = {}
    for card_id, by_set in roles.items():
        if (role := max(by_set.values())) < FIRST_CHARACTER:
            by_set = {at: role for at, it in enumerate(rule_sets) if it.roles.cards[role]}
        groups.setdefault(tuple(by_set.items()), []).append(card_id)
    lines: dict[str, CardLine] = {}
    # Characters last, so that each section is in one piece.
    for key in sorted(groups, key=lambda key: (groups[key][0][1] is Kind.CHARACTER, key[0][1])):
        names, kinds = zip(*groups[key], strict=True)
        by_set, first = dict(key), key[0][1]
        is_kind = max(by_set.values()) < FIRST_CHARACTER
        name = ROLE_NAMES[first] if is_kind else names[0]
        while name in lines:
            name += "'"
        label = ", ".join(dict.fromkeys(kinds if is_kind else names))
        lines[name] = CardLine(name, label, kinds[0], names, by_set)
    return list(lines.values())


def _usable_copies(rules: Rules, players: int, role: int) -> int:
    """One that begins in a crew is never played, but it can be paid for or set off later."""
    effects = rules.roles.effects[role]
    acts_later = effects.pay is not None or effects.when not in (None, When.PLAYED, When.RECRUITED)
    crews = rules.crews[:players] if acts_later else ()
    return sum(rules.roles.of(card) == role for card in chain(rules.deck, *crews))


class Gauge:
    """Reads the measures off games under one rule set.

    A card's worth is how much likelier a place is to win when that card is in its opening hand.
    The shuffle decides who gets it, so this is a randomised trial. For each seat, the copies dealt
    beyond those expected at its place are multiplied by its win beyond an equal share. Only the
    winner's hand and the sum of all hands are needed to add that up over the seats.
    """

    def __init__(self, rules: Rules, players: int, rule_sets: Sequence[Rules]) -> None:
        """`rule_sets` are all that are compared, since each has rows for the others' cards."""
        numbers = numbers_of(rules, players)
        game = Game(players, 0, height_order=range(players), rules=rules)
        self._players = players
        self._deck_size = numbers.deck_size
        roles = [line.roles.get(rule_sets.index(rules)) for line in card_lines(rule_sets)]
        self._roles = [role or 0 for role in roles]
        copies = np.array([[0 if role is None else numbers.deck.count(role)] for role in roles])
        hands = np.array([len(game.hand(seat)) for seat in range(players)])
        in_play = [0 if role is None else _usable_copies(rules, players, role) for role in roles]
        # By role and winner: what the size of that place's hand would account for.
        self._expected = copies * (players * hands - hands.sum())
        # What each measure's mean is divided by. It is 0 for a card that is not in the deck.
        keys = [measure.key for measure in measures(players, rule_sets)][: -2 * len(roles)]
        parts = {"fun.idle": _PARTS, "fun.choices": _PARTS, "fun.nothing": players}
        worth_out_of: list[int] = (players * hands.sum() * copies[:, 0]).tolist()
        self.out_of = [parts.get(key, 1) for key in keys] + worth_out_of + in_play
        # How far a game's own figure moves when one thing in it goes another way: for a card's
        # worth, one more copy in the winner's hand.
        self.steps = [_STEPS.get(key, 1) for key in keys]
        self.steps += [players * self._deck_size / (out_of or 1) for out_of in worth_out_of]
        self.steps += [1 / (each or 1) for each in in_play]

    def read(self, games: Columns, values: Counts) -> None:
        """Fill `values`, by measure and game."""
        winner = games["winner"]
        won = winner == np.arange(self._players)[:, None]
        stolen = games["stolen"].sum(axis=0)
        a_turn = _PARTS / games["turns"]
        rows = [
            *won,
            won[0].astype(np.int64) - won[-1],
            games["turns"],
            games["decisions"],
            _PARTS - np.rint(games["busy_turns"] * a_turn),
            (games["treasures"] == 0).sum(axis=0),
            games["decided_by"] != 0,
            games["came_back"],
            games["lead_changes"],
            np.rint(games["choices"] * a_turn),
            *(games["decided_by"] == np.arange(len(KEY_NAMES))[:, None]),
            stolen,
            stolen - games["treasures"].sum(axis=0),
            games["turns_missed"].sum(axis=0),
        ]
        np.stack(rows, out=values[: len(rows)], casting="unsafe")
        worth, uses = np.split(values[len(rows) :], 2)
        dealt = games["dealt"][self._roles]
        worth[:] = self._deck_size * dealt - self._expected.take(winner, axis=1)
        uses[:] = games["uses"][self._roles]
