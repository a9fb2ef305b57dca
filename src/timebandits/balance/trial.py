"""Rule sets on the same deals at one table: what to tally, and the figures that follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final

import numpy as np

from timebandits.balance.estimates import Change, Estimate, Tally, Z, strict
from timebandits.balance.games import play
from timebandits.balance.measures import (
    USES_PREFIX,
    WATCHED,
    CardLine,
    Gauge,
    Measure,
    ReportSection,
    Unit,
    card_lines,
    measures,
)
from timebandits.balance.verdict import Figures, Finding, Judge, checks, disagreement
from timebandits.bots.entrants import Entrant, is_hard
from timebandits.bots.levels import Level
from timebandits.engine import Rules
from timebandits.engine.deal import whole_number
from timebandits.errors import UserError
from timebandits.text.names import distinct_name

_BLOCK: Final = 2048  # games read at once: few enough to stay in the cache
# Watching a game's course costs time, so a long run watches its first blocks and then a sample.
_FIRST_WATCHED: Final = 2
_WATCH_EVERY: Final = 32
_GAP: Final = Measure("wins.gap", ReportSection.WINS, "Furthest from equal", Unit.POINTS)
_SKILL: Final = Measure("fun.skill", ReportSection.FUN, "Normal beats easy", Unit.SHARE)
# Skill takes about this many games, and one more for every so many of the run's own.
_SKILL_GAMES: Final = 2000
_SKILL_EVERY: Final = 100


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
    findings: list[Finding]  # what needs attention, the most pressing first
    unconfirmed: list[Finding]  # past a limit at 95%, but not allowing for the number of checks


class Trial:
    """`bots` are one for all places, or one for each.

    If they are all `hard`, then `normal` plays the same deals, as a second opinion on each card.
    A tally's rivals are then the rule sets twice over, first by `hard` and then by `normal`.
    """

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
        self._tables = [self.seated]
        if all(map(is_hard, self.seated)):
            self._tables.append([Level("normal")] * players)
        self.lines = card_lines(rule_sets)
        # Noise may raise a flag in at most one report in twenty, however much is looked at.
        self._sure = strict(len(rule_sets) * len(self._tables) * checks(self.lines, players))
        self._measures = {
            row: each for row, each in enumerate(measures(players, rule_sets)) if each.label
        }
        self.shown = list(self._measures.values())
        for extra, after in ((_GAP, "wins.edge"), (_SKILL, "fun.comebacks")):
            self.shown.insert([each.key for each in self.shown].index(after) + 1, extra)

    def tally(self, seed: int, deals: range, actions: list[list[int]] | None = None) -> list[Tally]:
        """Of all the games, of those that were watched, and of those that measure skill."""
        every, watched = [], []
        for block in range(deals.start // _BLOCK, -(-deals.stop // _BLOCK)):
            some = range(max(deals.start, block * _BLOCK), min(deals.stop, (block + 1) * _BLOCK))
            is_watched = block < _FIRST_WATCHED or block % _WATCH_EVERY == 0
            every.append(self._tally(seed, some, is_watched, actions))
            watched += every[-1:] * is_watched
        none = every[0].emptied()
        return [sum(every, none), sum(watched, none), self._skill(seed, deals)]

    def _skill(self, seed: int, deals: range) -> Tally:
        """One `normal` against `easy` bots, from every seat in turn. These games are extra."""
        players = self.players
        start, stop = (
            min(done, _SKILL_GAMES // players + done // (_SKILL_EVERY * players))
            for done in (deals.start, deals.stop)
        )
        wins = np.zeros((len(self.rule_sets), 1, stop - start), np.int64)
        for rival, rules in enumerate(self.rule_sets):
            for seat in range(players if stop > start else 0):
                seated = [Level("normal" if each == seat else "easy") for each in range(players)]
                wins[rival, 0] += play(rules, seated, seed, range(start, stop))["winner"] == seat
        return Tally.of(wins, np.zeros(1, np.int64))

    def _tally(
        self, seed: int, deals: range, watched: bool, actions: list[list[int]] | None
    ) -> Tally:
        rivals = list(product(self._tables, zip(self.rule_sets, self._gauges, strict=True)))
        longest = max(rules.longest_game for rules in self.rule_sets)
        lengths = np.empty((len(rivals), longest + 1), np.int64)
        values = np.empty((len(rivals), len(self._gauges[0].out_of), len(deals)), np.int64)
        for rival, (seated, (rules, gauge)) in enumerate(rivals):
            games = play(rules, seated, seed, deals, watched, None if rival else actions)
            gauge.read(games, values[rival])
            lengths[rival] = np.bincount(games["decisions"], minlength=longest + 1)
        return Tally.of(values, lengths)

    def results(self, tallies: Sequence[Tally]) -> list[Result]:
        tally = tallies[0]
        results: list[Result] = []
        for rival, rules in enumerate(self.rule_sets):
            counts = enumerate(tally.totals[rival].tolist())
            lengths = {length: games for length, games in counts if games}
            figures = self._figures(tallies, rival)
            judge = self.judge(rival, figures, self._figures(tallies, rival, self._sure))
            findings = [*judge.findings(), *self._disagreements(tally, rival, figures)]
            flagged = {(each.subject, each.flag) for each in findings}
            likely = self.judge(rival, figures, figures).findings()
            results.append(
                Result(
                    distinct_name(rules.name, (result.name for result in results)),
                    rules,
                    tally.sums[rival, : self.players].tolist(),
                    sum(length * games for length, games in lengths.items()),
                    lengths,
                    figures,
                    self._changes(tallies, rival) if rival else {},
                    findings,
                    [each for each in likely if (each.subject, each.flag) not in flagged],
                )
            )
        return results

    def judge(self, rival: int, figures: Figures, sure: Figures) -> Judge:
        lines = {line: line.roles[rival] for line in self.lines if rival in line.roles}
        return Judge(self.rule_sets[rival], self.players, lines, figures, sure)

    def _disagreements(self, tally: Tally, rival: int, figures: Figures) -> Iterator[Finding]:
        if len(self._tables) == 1:
            return
        gauge, normal = self._gauges[rival], rival + len(self.rule_sets)
        rows = {measure.key: row for row, measure in self._measures.items()}
        for line in self.lines:
            row = rows[line.worth]
            if out_of := gauge.out_of[row]:
                step = gauge.steps[row]
                apart = tally.change((normal, rival), row, (out_of, out_of), 1, step, self._sure)
                by_normal = tally.mean(normal, row, out_of, step)
                if finding := disagreement(line, figures[line.worth], by_normal, apart.estimate):
                    yield finding

    def _figures(self, tallies: Sequence[Tally], rival: int, z: float = Z) -> dict[str, Estimate]:
        every, watched, skill = tallies
        gauge = self._gauges[rival]
        figures = {
            _GAP.key: every.gap(rival, range(self.players)),
            _SKILL.key: skill.share(rival, 0, self.players),
        }
        for row, (key, _, _, unit) in self._measures.items():
            tally, out_of = watched if _is_watched(key) else every, gauge.out_of[row]
            if unit is Unit.SHARE:
                figures[key] = tally.share(rival, row, out_of, z)
            elif out_of:
                figures[key] = tally.mean(rival, row, out_of, gauge.steps[row], z)
        return {each.key: figures[each.key] for each in self.shown if each.key in figures}

    def _changes(self, tallies: Sequence[Tally], rival: int) -> dict[str, Change]:
        every, watched, skill = tallies
        first, *others = (gauge.out_of for gauge in self._gauges)
        comparisons = len(others)  # of skill
        comparisons += sum(bool(first[row] and it[row]) for it in others for row in self._measures)
        rivals, gauge = (0, rival), self._gauges[rival]
        unlike = {line.uses for line in self.lines if self._use(line, 0) != self._use(line, rival)}
        changes = {_SKILL.key: skill.change(rivals, 0, (self.players, self.players), comparisons)}
        for row, measure in self._measures.items():
            tally = watched if _is_watched(measure.key) else every
            if all(out_of := (first[row], gauge.out_of[row])) and measure.key not in unlike:
                step = gauge.steps[row]
                changes[measure.key] = tally.change(rivals, row, out_of, comparisons, step)
        return changes

    def _use(self, line: CardLine, rival: int) -> tuple[object, ...]:
        """What counts as a use of it. Times played and times set off cannot be compared."""
        effects = self.rule_sets[rival].roles.effects[line.roles.get(rival, 0)]
        return effects.pay is None, effects.when


def _is_watched(key: str) -> bool:
    return key in WATCHED or key.startswith(USES_PREFIX)
