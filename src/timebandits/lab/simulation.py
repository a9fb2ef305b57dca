"""The same deals played under one or more rule sets, and a report on them."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

from timebandits.adapters.encoding import RuleSource
from timebandits.balance.measures import Measure
from timebandits.balance.trial import Result, Trial
from timebandits.bots.entrants import Entrant, entrants, is_policy, plays_in_bulk
from timebandits.engine import Rules
from timebandits.engine.deal import checked_rules
from timebandits.errors import UserError
from timebandits.lab.dataset import dataset_writer, tally_and_rows
from timebandits.lab.running import (
    MOST_GAMES,
    Interrupted,
    OnProgress,
    checked_count,
    chosen_seed,
    run,
)

MOST_RULE_SETS: Final = 8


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
    progress: OnProgress | None = None,
    dataset: str | os.PathLike[str] | None = None,
    clues: bool = False,
) -> Report:
    """Play the same deals under each rule set, and compare the others with the first.

    `bots` is one bot or one for each place. The games run here, or in `jobs` new processes, or on
    an `executor` with about `jobs` workers. `progress` is called with the deals done and wanted.
    `dataset` is a Parquet file to write every choice to, with `clues` in each observation.
    """
    trial = Trial(rule_sets(rules), entrants(bots, think_ms, search), players)
    games, seed = games_to_play(games, trial.seated), chosen_seed(seed)
    if dataset is not None and len(trial.rule_sets) > 1:
        raise UserError("a dataset holds one set of rules")
    if clues and dataset is None:
        raise UserError("clues are part of a dataset, so name one to write")
    plain = partial(trial.tally, seed)
    work = plain if dataset is None else partial(tally_and_rows, trial, seed, bool(clues))
    writer = None if dataset is None else dataset_writer(Path(dataset), trial, seed, clues)
    with writer or nullcontext() as keep:
        games, tallies, seconds, interrupted = run(
            work, games, trial.seated, jobs, executor, progress, keep=keep
        )
    names = [entrant.name for entrant in trial.seated]
    report = Report(games, seed, names, seconds, interrupted, trial.shown, trial.results(tallies))
    if interrupted:
        raise Interrupted(report)
    return report


def rule_sets(rules: RuleSource | Iterable[RuleSource]) -> list[Rules]:
    sources = list(rules) if isinstance(rules, Iterable) and not isinstance(rules, str) else [rules]
    checked_count("the number of rule sets", len(sources), MOST_RULE_SETS)
    return [*map(checked_rules, sources)]


def games_to_play(games: int | None, bots: Sequence[Entrant]) -> int:
    if games is None:
        if all(map(is_policy, bots)):
            return 100_000
        return 20_000 if all(map(plays_in_bulk, bots)) else 1_000
    return checked_count("the number of games", games, MOST_GAMES)
