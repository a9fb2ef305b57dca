"""Rule sets on the same deals at one table: what to tally, and the figures that follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from timebandits.engine import Rules
from timebandits.engine.deal import whole_number
from timebandits.errors import UserError
from timebandits.lab.entrants import Entrant
from timebandits.lab.estimates import Change, Estimate, Tally
from timebandits.lab.games import play
from timebandits.lab.measures import Gauge, Measure, Section, Unit, measures
from timebandits.text.names import distinct_name

_BLOCK: Final = 2048  # games read at once: few enough to stay in the cache
_GAP: Final = Measure("wins.gap", Section.WINS, "Furthest from equal", Unit.POINTS)


@dataclass(frozen=True)
class Result:
    """The games under one rule set. `figures` and `changes` go by a measure's key."""

    name: str
    rules: Rules
    wins: list[int]  # by place in turn order
    decisions: int
    lengths: dict[int, int]  # how many games took each number of decisions
    figures: dict[str, Estimate]
    changes: dict[str, Change]  # from the first rule set


class Trial:
    """`bots` are one for all places, or one for each."""

    def __init__(
        self, rule_sets: Sequence[Rules], bots: Sequence[Entrant], players: int | None
    ) -> None:
        if players is None:
            players = len(bots) if len(bots) > 1 else 4
        self.players = players = whole_number("the number of players", players)
        self.rule_sets = rule_sets
        self._gauges = [Gauge(each, players, rule_sets) for each in rule_sets]
        self.seated = [*bots] * players if len(bots) == 1 else bots
        if len(self.seated) != players:
            raise UserError(
                f"name one bot, or one for each of the {players} places, not {len(bots)}"
            )
        self._lines = {
            line: each for line, each in enumerate(measures(players, rule_sets)) if each.label
        }
        self.shown = list(self._lines.values())
        self.shown.insert(players + 1, _GAP)

    def tally(self, seed: int, deals: range) -> list[Tally]:
        blocks = (deals[start : start + _BLOCK] for start in range(0, len(deals), _BLOCK))
        first, *others = (self._tally(seed, block) for block in blocks)
        return [sum(others, first)]

    def _tally(self, seed: int, deals: range) -> Tally:
        rule_sets, gauges = self.rule_sets, self._gauges
        longest = max(rules.longest_game for rules in rule_sets)
        lengths = np.empty((len(rule_sets), longest + 1), np.int64)
        values = np.empty((len(rule_sets), len(gauges[0].out_of), len(deals)), np.int64)
        for rival, (rules, gauge) in enumerate(zip(rule_sets, gauges, strict=True)):
            games = play(rules, self.seated, seed, deals)
            gauge.read(games, values[rival])
            lengths[rival] = np.bincount(games["decisions"], minlength=longest + 1)
        return Tally.of(values, lengths)

    def results(self, tallies: Sequence[Tally]) -> list[Result]:
        (tally,) = tallies
        results: list[Result] = []
        for rival, rules in enumerate(self.rule_sets):
            counts = enumerate(tally.totals[rival].tolist())
            lengths = {length: games for length, games in counts if games}
            results.append(
                Result(
                    distinct_name(rules.name, (result.name for result in results)),
                    rules,
                    tally.sums[rival, : self.players].tolist(),
                    sum(length * games for length, games in lengths.items()),
                    lengths,
                    self._figures(tally, rival),
                    self._changes(tally, rival) if rival else {},
                )
            )
        return results

    def _figures(self, tally: Tally, rival: int) -> dict[str, Estimate]:
        out_of = self._gauges[rival].out_of
        figures = {
            measure.key: tally.share(rival, line, out_of[line])
            if measure.unit is Unit.SHARE
            else tally.mean(rival, line, out_of[line], self._step(rival, line))
            for line, measure in self._lines.items()
            if out_of[line]
        }
        return figures | {_GAP.key: tally.gap(rival, range(self.players))}

    def _changes(self, tally: Tally, rival: int) -> dict[str, Change]:
        first, *others = (gauge.out_of for gauge in self._gauges)
        comparisons = sum(bool(first[line] and it[line]) for it in others for line in self._lines)
        return {
            measure.key: tally.change((0, rival), line, both, comparisons, self._step(rival, line))
            for line, measure in self._lines.items()
            if all(both := (first[line], others[rival - 1][line]))
        }

    def _step(self, rival: int, line: int) -> float:
        """How far a game's own figure moves when one thing in it goes another way."""
        key = self._lines[line].key
        if key.startswith("worth."):  # one copy more in the winner's hand
            moved = self.players * len(self.rule_sets[rival].cards)
            return moved / self._gauges[rival].out_of[line]
        return 2 if key == "wins.edge" else 1
