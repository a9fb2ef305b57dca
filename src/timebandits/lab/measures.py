"""What the lab measures: a whole number for each game, whose mean is the figure."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timebandits.engine import Ability, Effects, Game, Kind, Rules
from timebandits.engine.core.numbers import KEY_NAMES, numbers_of
from timebandits.engine.rules.roles import FIRST_CHARACTER, PUBLISHED_ROLES
from timebandits.lab.games import Columns, Counts
from timebandits.text.rulebook import PLACES

# In the order of the published roles.
ROLE_NAMES: Final = (
    *("Travel", "Location", "Treasure", "Foe", "Delay", "God", "Ally or Talk", "Solution"),
    *map(str, Ability),
    "Unnamed Dwarf",
)
# What makes a role the same in two rule sets: its number, or if invented, what its cards do.
Likeness = int | tuple[Effects, int]
# These need games whose course was watched.
WATCHED: Final = ("fun.idle", "fun.comebacks", "fun.lead_changes", "fun.choices")
WORTH_PREFIX: Final = "worth."
_PARTS: Final = 2520  # a game's own ratio is counted in these, so that it is a whole number too
_STEPS: Final[dict[str, float]] = {"wins.edge": 2, "fun.idle": 0.2, "fun.choices": 0.5}


class Section(StrEnum):
    WINS = "Wins by place in turn order"
    LENGTH = "Game length"
    FUN = "Fun"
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
    yield Measure("fun.idle", Section.FUN, "Idle turns", Unit.SHARE)
    yield Measure("fun.nothing", Section.FUN, "End with nothing", Unit.SHARE)
    yield Measure("fun.tie_breaks", Section.FUN, "Go to a tie-break", Unit.SHARE)
    yield Measure("fun.comebacks", Section.FUN, "Won from behind", Unit.SHARE)
    yield Measure("fun.lead_changes", Section.FUN, "Changes of lead", Unit.COUNT)
    yield Measure("fun.choices", Section.FUN, "Real choices a turn", Unit.COUNT)
    yield decided_by_score(rule_sets)
    for key in KEY_NAMES[1:]:
        used = any(key in rules.tie_breaks for rules in rule_sets)
        yield Measure(
            f"decided.{key}", Section.DECIDED, key.capitalize() if used else "", Unit.SHARE
        )
    yield Measure("treasures.stolen", Section.EVENTS, "Treasures stolen", Unit.COUNT)
    yield Measure("treasures.lost", Section.EVENTS, "Treasures lost", Unit.COUNT)
    yield Measure("turns.missed", Section.EVENTS, "Turns missed", Unit.COUNT)
    for name, roles in _card_lines(rule_sets).items():
        alike = [card for at, role in roles.items() for card in rule_sets[at].roles.cards[role]]
        by_kind = max(roles.values()) < FIRST_CHARACTER
        label = ", ".join(dict.fromkeys(card.kind if by_kind else card.name for card in alike))
        section = Section.CHARACTERS if alike[0].kind is Kind.CHARACTER else Section.KINDS
        yield Measure(WORTH_PREFIX + name, section, label, Unit.POINTS)


def worth_keys(rules: Rules) -> dict[str, str]:
    """For the key that each card's own name makes, the key of the figure that it shares."""
    return {
        WORTH_PREFIX + card.name: WORTH_PREFIX + name
        for name, roles in _card_lines([rules]).items()
        for card in rules.roles.cards[roles[0]]
    }


def decided_by_score(rule_sets: Iterable[Rules]) -> Measure:
    """Its key is the same under any rules, so that they can be compared."""
    label = "Points" if any(rules.has_values for rules in rule_sets) else "Treasures"
    return Measure(f"decided.{KEY_NAMES[0]}", Section.DECIDED, label, Unit.SHARE)


def _roles(rules: Rules) -> dict[Likeness, int]:
    roles = rules.roles
    sorts = enumerate(zip(roles.effects, roles.values, strict=True))
    return {
        role if role < PUBLISHED_ROLES else sort: role for role, sort in sorts if roles.cards[role]
    }


def _card_lines(rule_sets: Sequence[Rules]) -> dict[str, dict[int, int]]:
    """By name, the role that a line of worth is about in each rule set that has it, by index.

    A card that the rule sets give different abilities or values keeps one line, to show the change.
    """
    in_each = [_roles(rules) for rules in rule_sets]
    every = dict.fromkeys(likeness for roles in in_each for likeness in roles)
    lines: dict[str, dict[int, int]] = {}
    kinds: dict[str, Kind] = {}
    for likeness in sorted(every, key=_order):
        roles = {at: each[likeness] for at, each in enumerate(in_each) if likeness in each}
        card = next(rule_sets[at].roles.cards[role][0] for at, role in roles.items())
        name = ROLE_NAMES[likeness] if isinstance(likeness, int) else card.name
        while name in lines and (kinds[name] is not card.kind or lines[name].keys() & roles.keys()):
            name += "'"
        kinds[name] = card.kind
        lines.setdefault(name, {}).update(roles)
    return lines


def _order(likeness: Likeness) -> tuple[bool, int]:
    """Kinds and Treasure values first, so that each section is in one piece."""
    if isinstance(likeness, int):
        return likeness >= FIRST_CHARACTER, likeness
    return not likeness[1], PUBLISHED_ROLES


class Gauge:
    """Reads the measures off games under one rule set.

    A card's worth is how much likelier a place is to win when that card is in its opening hand.
    The shuffle decides who gets it, so this is a randomised trial. For each seat, the copies dealt
    beyond those expected at its place are multiplied by its win beyond an equal share. Only the
    winner's hand and the sum of all hands are needed to add that up over the seats.
    """

    def __init__(self, rules: Rules, players: int, rule_sets: Sequence[Rules]) -> None:
        """`rule_sets` are all that are compared, since each has a line for the others' cards."""
        numbers = numbers_of(rules, players)
        game = Game(players, 0, height_order=range(players), rules=rules)
        self._players = players
        self._deck_size = numbers.deck_size
        layout = numbers.layout
        roles = [line.get(rule_sets.index(rules)) for line in _card_lines(rule_sets).values()]
        lanes = [
            (0, 0) if role is None else (layout.only(role), layout.shifts[role]) for role in roles
        ]
        self._shifts = np.array([[shift] for _, shift in lanes])
        self._widths = np.array([[lane >> shift] for lane, shift in lanes], np.int32)
        copies = self._count(np.array([numbers.deck])).astype(np.int64)
        hands = np.array([len(game.hand(seat)) for seat in range(players)])
        # By role and winner: what the size of that place's hand would account for.
        self._expected = (copies * (players * hands - hands.sum())).astype(np.int32)
        # What each measure's mean is divided by. It is 0 for a card that is not in the deck.
        keys = [measure.key for measure in measures(players, rule_sets)][: -len(roles)]
        parts = {"fun.idle": _PARTS, "fun.choices": _PARTS, "fun.nothing": players}
        worth_out_of: list[int] = (players * hands.sum() * copies[:, 0]).tolist()
        self.out_of = [parts.get(key, 1) for key in keys] + worth_out_of
        # How far a game's own figure moves when one thing in it goes another way: for a card's
        # worth, one more copy in the winner's hand.
        self.steps = [_STEPS.get(key, 1) for key in keys]
        self.steps += [players * self._deck_size / (out_of or 1) for out_of in worth_out_of]

    def read(self, games: Columns, values: Counts) -> None:
        """Fill `values`, by measure and game."""
        winner, dealt = games["winner"], games["dealt"]
        won = winner == np.arange(self._players)[:, None]
        stolen = games["stolen"].sum(axis=0)
        a_turn = _PARTS / games["turns"]
        lines = [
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
        np.stack(lines, out=values[: len(lines)], casting="unsafe")
        beyond_share = self._players * self._count((dealt * won).sum(axis=0)) - self._count(
            dealt.sum(axis=0)
        )
        values[len(lines) :] = self._deck_size * beyond_share - self._expected.take(winner, axis=1)

    def _count(self, piles: Counts) -> NDArray[np.int32]:
        """How many cards of each role, by role and pile."""
        counts: NDArray[np.int32] = (piles >> self._shifts).astype(np.int32) & self._widths
        return counts
