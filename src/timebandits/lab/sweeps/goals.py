"""What a designer wants of a figure, and how near some games came to it."""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, Final, NamedTuple

from timebandits.balance.estimates import Estimate, Z, strict
from timebandits.balance.measures import USES_PREFIX, WORTH_PREFIX, Measure, ReportSection, Unit
from timebandits.engine.rules.values import letters, meant, quoted
from timebandits.errors import UserError
from timebandits.text.words import listed

_GOAL: Final = re.compile(
    r"(?P<key>.{1,60}?)(@(?P<players>\d))? ?(?P<sign><=?|>=?|==?|≤|≥) ?"
    r"(?P<target>[-+]?(\d{1,9}\.?\d{0,9}|\.\d{1,9})) ?(?P<per_cent>%?)"
)


class Aim(StrEnum):
    AT_MOST = "<="
    AT_LEAST = ">="
    NEAR = "="


class Mark(StrEnum):
    MET = "met"
    CLOSE = "too close to call"
    MISSED = "missed"


class Goal(NamedTuple):
    key: str
    aim: Aim
    target: float
    players: int | None = None  # None for every table size that has the figure

    def miss(self, value: float) -> float:
        """How far short a value falls. It is negative where there is room to spare."""
        if self.aim is Aim.NEAR:
            return abs(value - self.target)
        return value - self.target if self.aim is Aim.AT_MOST else self.target - value

    def is_broken(self, value: float) -> bool:
        return self.aim is not Aim.NEAR and self.miss(value) > 0

    def verdict(self, figure: Estimate) -> Mark:
        """A bound is met or missed only if the whole interval says so."""
        if figure.low is None or figure.high is None:
            return Mark.CLOSE
        if self.aim is Aim.NEAR:
            return Mark.MET if figure.low <= self.target <= figure.high else Mark.MISSED
        least, most = sorted((self.miss(figure.low), self.miss(figure.high)))
        return Mark.MET if most <= 0 else Mark.MISSED if least > 0 else Mark.CLOSE


class Extreme(NamedTuple):
    """The highest or the lowest of a figure over all cards. A goal for every card is one for it."""

    prefix: str
    aim: Aim  # of such a goal
    measure: Measure


EXTREMES: Final = {
    key: Extreme(prefix, aim, Measure(key, ReportSection.KINDS, label, unit))
    for key, prefix, aim, label, unit in (
        ("cards.strongest", WORTH_PREFIX, Aim.AT_MOST, "Worth of the strongest card", Unit.POINTS),
        ("cards.weakest", WORTH_PREFIX, Aim.AT_LEAST, "Worth of the weakest card", Unit.POINTS),
        ("cards.most_used", USES_PREFIX, Aim.AT_MOST, "Uses of the most used card", Unit.COUNT),
        ("cards.least_used", USES_PREFIX, Aim.AT_LEAST, "Uses of the least used card", Unit.COUNT),
    )
}


def extreme_card(key: str, figures: Mapping[str, Estimate]) -> str:
    cards, pick = _candidates(key, figures)
    return str(pick(cards, key=lambda name: cards[name].value))


def extreme(key: str, figures: Mapping[str, Estimate]) -> Estimate:
    """Any card may truly be the furthest out, so their intervals are widened to hold together."""
    cards, pick = _candidates(key, figures)
    value = pick(card.value for card in cards.values())
    if any(card.reach is None for card in cards.values()):
        return Estimate(value, None, None)
    wider = strict(len(cards)) / Z
    reaches = [(card.value, wider * (card.reach or 0)) for card in cards.values()]
    return Estimate(value, *(pick(at + side * reach for at, reach in reaches) for side in (-1, 1)))


def _candidates(key: str, figures: Mapping[str, Estimate]) -> tuple[dict[str, Estimate], Any]:
    prefix, aim, _ = EXTREMES[key]
    cards = {it.removeprefix(prefix): figures[it] for it in figures if it.startswith(prefix)}
    return cards, max if aim is Aim.AT_MOST else min


def read_goal(text: str, measures: Mapping[str, Measure], players: Collection[int]) -> Goal:
    """From a text like "length.turns<=32", "wins.1st@4=25%" or "worth.*<=20%"."""
    parts = _GOAL.fullmatch(" ".join(text.split()))
    if not parts:
        raise UserError(
            f'a goal is like "length.turns<=32" or "wins.1st@4=25%", in quotes, not {quoted(text)}'
        )
    aim = {"<": Aim.AT_MOST, "≤": Aim.AT_MOST, ">": Aim.AT_LEAST, "≥": Aim.AT_LEAST}.get(
        parts["sign"][0], Aim.NEAR
    )
    key = _for_every_card(parts["key"], aim) or figure_key(parts["key"], measures)
    target = float(parts["target"]) / (100 if parts["per_cent"] else 1)
    if measures[key].unit is Unit.COUNT and parts["per_cent"]:
        raise UserError(f"{key} is a count, so its goal takes no %: {quoted(text)}")
    if measures[key].unit is not Unit.COUNT and abs(target) > 1:
        raise UserError(f"{key} is a share: write 20% or 0.2, not {quoted(text)}")
    count = int(parts["players"]) if parts["players"] else None
    if count is not None and count not in players:
        raise UserError(
            f"the goal {quoted(text)} is for {count} players, whom this sweep leaves out"
        )
    return Goal(key, aim, target, count)


def _for_every_card(typed: str, aim: Aim) -> str | None:
    prefix = typed.lower().removesuffix("*").removesuffix(".") + "."
    if prefix not in (WORTH_PREFIX, USES_PREFIX):
        return None
    if aim is Aim.NEAR:
        raise UserError(f'a goal for every card is a bound, as in "{prefix}*>=0"')
    return next(key for key, each in EXTREMES.items() if each[:2] == (prefix, aim))


def figure_key(typed: str, keys: Collection[str]) -> str:
    """A figure's key, from all of it or from a part that no other has: `turns` or `idle`."""
    if typed in keys:
        return typed
    ending = [key for key in keys if letters(key.partition(".")[2]) == letters(typed)]
    ending = [key for key in ending if not key.startswith(USES_PREFIX)]  # a card means its worth
    if len(ending) == 1:
        return ending[0]
    groups = dict.fromkeys(key.partition(".")[0] for key in keys)
    group = letters(typed.partition(".")[0])
    if group not in groups:
        raise UserError(
            f"there is no figure called {quoted(typed)}; a key is like length.turns, and begins "
            f"with {listed(groups, 'or')}"
        )
    return meant("figure", typed, [key for key in keys if key.startswith(f"{group}.")])
