"""A verdict that sharpens step by step, for a page that must never wait long.

However the games are split into steps, the figures are those of `simulate`.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import add
from typing import Final

from timebandits.balance.estimates import FEWEST_DEALS, Estimate, Tally
from timebandits.balance.figure_text import value, with_margin
from timebandits.balance.measures import Unit
from timebandits.balance.settings import real_key, with_settings
from timebandits.balance.trial import Result, Trial
from timebandits.balance.verdict import LEAST_WORTH, MOST_WORTH, Finding, Flag, worth_in_words
from timebandits.bots.levels import Level
from timebandits.engine import Rules, RulesError
from timebandits.engine.rules.values import quoted

FAIR: Final = "fair"
BORDERLINE: Final = "borderline"  # known to a point, and still astride a limit
UNSURE: Final = "too early to say"
FAIR_WORTH: Final = 0.05  # about the average of the published Characters
_SHARP: Final = 0.01
_SHARP_ENOUGH_TO_CALL_FAIR: Final = 0.025
_SHARP_PRICE: Final = 0.015
_BASE_GAMES: Final = 16_384
_PRICES: Final = 7  # values tried unless others are given
_DECK: Final = {
    "wins.gap": "Unfairness of turn order, in wins per 100",
    "fun.idle": "Idle turns",
    "length.turns": "Turns a game",
}


@dataclass(frozen=True)
class CardVerdict:
    mark: str  # a Flag, FAIR, BORDERLINE or UNSURE
    text: str
    worth: Estimate
    uses: Estimate


@dataclass(frozen=True)
class DeckLine:
    key: str
    label: str
    now: str
    before: str  # empty if there is no base


@dataclass(frozen=True)
class DeckVerdict:
    games: int
    findings: list[Finding]
    cards: dict[str, CardVerdict]  # by name, for each card that is dealt
    deck: list[DeckLine]


class Study:
    """Games between `normal` bots. `base` is the deck that these rules were made from."""

    def __init__(
        self, rules: Rules, players: int = 4, seed: int = 1, base: Rules | None = None
    ) -> None:
        self.games = 0
        self._trial = Trial([rules], [Level("normal")], players)
        self._seed = seed
        self._tallies: list[Tally] = []
        self._result: Result | None = None
        self._base = base and _kept_study(base, players, seed)

    def play(self, games: int) -> None:
        """So many more."""
        more = self._trial.tally(self._seed, range(self.games, self.games + games))
        self._tallies = [*map(add, self._tallies, more)] or more
        self.games += games
        self._result = None
        if self._base and (behind := min(self.games, _BASE_GAMES) - self._base.games) > 0:
            self._base.play(behind)

    def result(self) -> Result:
        if not self.games:
            raise ValueError("there is no result until some games have been played")
        self._result = self._result or self._trial.results(self._tallies)[0]
        return self._result

    @property
    def is_sharp(self) -> bool:
        """Whether every card's worth is known to within a point."""
        return bool(self.games) and all(
            _is_within(card.worth, _SHARP) for card in self.cards().values()
        )

    def verdict(self) -> DeckVerdict:
        result, base = self.result(), self._base
        old = {(each.flag, each.key) for each in base.suspicions()} if base else set()
        findings = [replace(it, inherited=(it.flag, it.key) in old) for it in result.findings]
        units = {measure.key: measure.unit for measure in self._trial.shown}
        deck = [
            DeckLine(
                key,
                label,
                with_margin(result.figures[key], units[key]),
                with_margin(base.result().figures[key], units[key]) if base else "",
            )
            for key, label in _DECK.items()
        ]
        return DeckVerdict(self.games, findings, self.cards(), deck)

    def suspicions(self) -> list[Finding]:
        """What would be flagged if the figures so far were exact."""
        if self.games < FEWEST_DEALS:
            return []
        figures = self.result().figures
        exact = {key: Estimate(it.value, it.value, it.value) for key, it in figures.items()}
        return self._trial.judge(0, figures, exact).findings()

    def cards(self) -> dict[str, CardVerdict]:
        result = self.result()
        flagged = {finding.key: finding for finding in result.findings}
        verdicts: dict[str, CardVerdict] = {}
        for line in self._trial.lines:
            if line.worth in result.figures:
                worth, uses = result.figures[line.worth], result.figures[line.uses]
                finding = flagged.get(line.worth) or flagged.get(line.uses)
                verdicts |= dict.fromkeys(line.names, _card_verdict(worth, uses, finding))
        return verdicts


_kept_study = lru_cache(maxsize=8)(Study)


def _card_verdict(worth: Estimate, uses: Estimate, finding: Finding | None) -> CardVerdict:
    used = f"Used {value(uses, Unit.COUNT)} times a game."
    if finding:
        text = finding.text if finding.flag is Flag.UNUSED else f"{finding.text} {used}"
        return CardVerdict(finding.flag, text, worth, uses)
    reach = worth.reach or 1
    is_fair = (
        reach <= _SHARP_ENOUGH_TO_CALL_FAIR
        and LEAST_WORTH + reach < worth.value < MOST_WORTH - reach
    )
    mark = FAIR if is_fair else BORDERLINE if reach <= _SHARP else UNSURE
    return CardVerdict(mark, f"{worth_in_words(worth)} {used}", worth, uses)


def _is_within(figure: Estimate, reach: float) -> bool:
    return figure.reach is not None and figure.reach <= reach


@dataclass(frozen=True)
class Price(CardVerdict):
    value: int


@dataclass(frozen=True)
class Prices:
    best: int | None  # None if no value makes a fair card, or it is too early to say
    text: str
    tried: list[Price]


class PriceSearch:
    """Tries values for one number on a card, and finds the one that is nearest to FAIR_WORTH."""

    def __init__(
        self,
        rules: Rules,
        card: str,
        part: str = "pay",
        players: int = 4,
        seed: int = 1,
        values: Iterable[int] | None = None,
    ) -> None:
        key = real_key(f"{card}.{part}", rules)
        self._card, _, self._part = key.rpartition(".")
        if all(each.name != self._card for each in rules.deck):
            raise RulesError(f"{quoted(self._card)} is never dealt, so it has no worth to measure")
        self._study: Callable[[int], Study] = lambda number: Study(
            with_settings(rules, {key: number}), players, seed
        )
        self._studies: dict[int, Study] = {}
        self._open: list[int] = []  # the values that need more games
        self._may_widen = values is None
        for number in self._values_near(rules) if values is None else values:
            self._try(number)
        if not self._studies:
            raise RulesError(f"{quoted(self._card)} has no {self._part} that can be varied")

    def _try(self, number: int) -> None:
        with suppress(RulesError):
            self._studies[number] = self._study(number)
            self._open.append(number)

    def _values_near(self, rules: Rules) -> list[int]:
        card = next(card for card in rules.cards if card.name == self._card)
        own = card.value if self._part == "value" else getattr(rules.effects(card), self._part, 1)
        own = own if isinstance(own, int) else 1
        least = own - _PRICES // 2 if own < 0 else max(own - _PRICES // 2, 0)
        return sorted({*range(least, least + _PRICES), *range(least)[:: max(least // 3, 1)]})

    @property
    def is_done(self) -> bool:
        return not self._open

    def play(self, games: int) -> None:
        """So many more for each value that may yet be the best."""
        for number in self._open:
            self._studies[number].play(games)
        hopeful = [price for price in self._tried() if price.mark not in list(Flag)]
        bar = min((_miss(it) + (it.worth.reach or 1) for it in hopeful), default=0)
        self._open = [
            it.value
            for it in hopeful
            if _miss(it) - (it.worth.reach or 1) <= bar and not _is_within(it.worth, _SHARP_PRICE)
        ]
        if not hopeful and self._may_widen and len(self._studies) < 2 * _PRICES:
            nearest = min(tried := self._tried(), key=_miss)
            if nearest is tried[-1] and nearest.mark != Flag.UNUSED:
                self._try(nearest.value + 1)

    def prices(self) -> Prices:
        tried = self._tried()
        best = min((it for it in tried if it.mark == FAIR), key=_miss, default=None)
        if best:
            text = (
                f"{'The fairest' if self.is_done else 'So far the fairest'} is {best.value}. "
                f"{worth_in_words(best.worth)} The original Characters add {100 * FAIR_WORTH:.0f} "
                "on average."
            )
        elif self.is_done:
            text = "None of these numbers makes it fair. Try another moment, or another effect."
            if self._part != "value" and all(it.worth.value > FAIR_WORTH for it in tried):
                text += " Or make it need another Character, under “Only with”."
        else:
            text = "It is too early to say."
        return Prices(best.value if best else None, text, tried)

    def _tried(self) -> list[Price]:
        return [
            Price(**vars(study.cards()[self._card]), value=number)
            for number, study in self._studies.items()
            if study.games
        ]


def _miss(price: Price) -> float:
    return abs(price.worth.value - FAIR_WORTH)
