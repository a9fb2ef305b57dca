"""The same deals played under one or more rule sets, and a report on them."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Final

import numpy as np

from timebandits.engine import Rules
from timebandits.engine.deal import whole_number
from timebandits.errors import UserError
from timebandits.files import load_rules
from timebandits.lab.entrants import Entrant, entrants, is_policy
from timebandits.lab.estimates import Change, Estimate, Tally
from timebandits.lab.games import play
from timebandits.lab.measures import Gauge, Measure, Unit, measures
from timebandits.lab.running import (
    MOST_GAMES,
    Interrupted,
    Progress,
    checked_count,
    chosen_seed,
    run,
)
from timebandits.text.names import distinct_name

MOST_RULE_SETS: Final = 8
_BLOCK: Final = 2048  # games read at once: few enough to stay in the cache
RuleSource = Rules | str | os.PathLike[str]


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


@dataclass(frozen=True)
class Report:
    games: int  # under each rule set
    seed: int
    bots: list[str]  # by place in turn order
    seconds: float
    interrupted: bool
    measures: list[Measure]
    results: list[Result]


def simulate(
    rules: RuleSource | Iterable[RuleSource] = "published",
    *,
    players: int | None = None,
    games: int | None = None,
    bots: object = "normal",
    seed: int | None = None,
    think_ms: float | None = None,
    search: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play the same deals under each rule set, and compare the others with the first.

    `bots` is one bot or one for each place. The games run here, or in `jobs` new processes, or on
    an `executor` with about `jobs` workers. `progress` is called with the deals done and wanted.
    """
    sources = [rules] if isinstance(rules, Rules | str | os.PathLike) else list(rules)
    checked_count("the number of rule sets", len(sources), MOST_RULE_SETS)
    rule_sets = [each if isinstance(each, Rules) else load_rules(each) for each in sources]
    seated = entrants(bots, think_ms, search)
    if players is None:
        players = len(seated) if len(seated) > 1 else 4
    players = whole_number("the number of players", players)
    gauges = [Gauge(each, players, rule_sets) for each in rule_sets]
    if len(seated) == 1:
        seated *= players
    if len(seated) != players:
        raise UserError(f"name one bot, or one for each of the {players} places, not {len(seated)}")
    if games is None:
        games = 100_000 if all(map(is_policy, seated)) else 1_000
    games = checked_count("the number of games", games, MOST_GAMES)
    seed = chosen_seed(seed)

    work = partial(_tally, rule_sets, gauges, seated, seed)
    tally, seconds, interrupted = run(work, games, seated, jobs, executor, progress)
    every = list(measures(players, rule_sets))
    results = _results(tally, rule_sets, gauges, every, players)
    used = [each for each in every if each.label]
    names = [entrant.name for entrant in seated]
    report = Report(tally.deals, seed, names, seconds, interrupted, used, results)
    if interrupted:
        raise Interrupted(report)
    return report


def _tally(
    rule_sets: Sequence[Rules],
    gauges: Sequence[Gauge],
    seated: Sequence[Entrant],
    seed: int,
    deals: range,
) -> Tally:
    longest = max(rules.longest_game for rules in rule_sets)
    lengths = np.zeros((len(rule_sets), longest + 1), np.int64)
    values = np.empty((len(rule_sets), len(gauges[0].out_of), len(deals)), np.int64)
    for rival, (rules, gauge) in enumerate(zip(rule_sets, gauges, strict=True)):
        for start in range(0, len(deals), _BLOCK):
            block = slice(start, start + _BLOCK)
            games = play(rules, seated, seed, deals[block])
            gauge.read(games, values[rival, :, block])
            lengths[rival] += np.bincount(games["decisions"], minlength=longest + 1)
    return Tally.of(values, lengths)


def _results(
    tally: Tally,
    rule_sets: Sequence[Rules],
    gauges: Sequence[Gauge],
    every: Sequence[Measure],
    players: int,
) -> list[Result]:
    first = gauges[0].out_of
    shown = {index: measure for index, measure in enumerate(every) if measure.label}
    comparisons = sum(
        bool(first[index] and gauge.out_of[index]) for gauge in gauges[1:] for index in shown
    )
    results: list[Result] = []
    for rival, (rules, gauge) in enumerate(zip(rule_sets, gauges, strict=True)):
        figures, changes = {}, {}
        for index, measure in shown.items():
            out_of = gauge.out_of[index]
            if out_of:
                estimate = tally.share if measure.unit is Unit.SHARE else tally.mean
                figures[measure.key] = estimate(rival, index, out_of)
            if rival and out_of and first[index]:
                both = (first[index], out_of)
                changes[measure.key] = tally.change((0, rival), index, both, comparisons)
        lengths = {
            length: games for length, games in enumerate(tally.totals[rival].tolist()) if games
        }
        results.append(
            Result(
                distinct_name(rules.name, (result.name for result in results)),
                rules,
                tally.sums[rival, :players].tolist(),
                sum(length * games for length, games in lengths.items()),
                lengths,
                figures,
                changes,
            )
        )
    return results
