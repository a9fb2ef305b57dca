"""Playing every cell of a sweep, ranking the settings, and checking the best."""

from collections.abc import Container, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod
from time import perf_counter
from typing import Final

from timebandits.adapters.encoding import RuleSource
from timebandits.balance.estimates import Estimate, Tally
from timebandits.balance.measures import (
    USES_PREFIX,
    WORTH_PREFIX,
    Measure,
    decided_by_score,
    shared_keys,
)
from timebandits.balance.settings import Settings, Value, described, real_key, with_settings
from timebandits.balance.trial import Trial
from timebandits.bots.entrants import Entrant, entrants
from timebandits.engine import Rules, RulesError
from timebandits.engine.rules.values import quoted
from timebandits.errors import UserError
from timebandits.lab.running import (
    CHUNK_SECONDS,
    Interrupted,
    OnProgress,
    checked_count,
    chosen_seed,
    run,
)
from timebandits.lab.simulation import games_to_play, rule_sets
from timebandits.lab.sweeps.goals import EXTREMES, Goal, extreme, figure_key, read_goal
from timebandits.text.names import distinct_name

MOST_CELLS: Final = 2000
MOST_GOALS: Final = 100
RULES: Final = "rules"  # the setting that names the rule set, if there are several
_HEADLINES: Final = ("wins.gap", "length.turns", "fun.idle", "fun.tie_breaks")
_LONGEST_CHUNK: Final = 2.0  # seconds

Axes = Mapping[str, Iterable[Value]] | Iterable[tuple[str, Iterable[Value]]]


@dataclass(frozen=True)
class Cell:
    """One combination of settings at one size of table."""

    settings: Settings
    players: int
    rules: Rules
    figures: dict[str, Estimate]
    rank: int | None = None  # of its settings, from 1, over all table sizes

    def judged(self, goals: Iterable[Goal]) -> list[tuple[Goal, Estimate]]:
        """The goals that apply here, each with its figure."""
        here = self._applying(goals)
        return [(goal, self.figures[goal.key]) for goal in here if goal.key in self.figures]

    def lacking(self, goals: Iterable[Goal]) -> list[Goal]:
        """The goals here that are for a card which is not in the deck."""
        return [
            goal
            for goal in self._applying(goals)
            if goal.key.startswith((WORTH_PREFIX, USES_PREFIX)) and goal.key not in self.figures
        ]

    def _applying(self, goals: Iterable[Goal]) -> list[Goal]:
        return [goal for goal in goals if goal.players in (None, self.players)]


@dataclass(frozen=True)
class Sweep:
    games: int  # in each cell
    seed: int
    bots: list[str]
    seconds: float
    interrupted: bool
    axes: dict[str, list[Value]]
    measures: dict[str, Measure]
    headlines: list[str]  # the figures to show first
    goals: list[Goal]
    cells: list[Cell]
    confirmed: list[Cell]  # the best settings again, on the deals of `fresh_seed`

    @property
    def fresh_seed(self) -> int:
        return self.seed + 1

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(cell.players for cell in self.cells))

    @property
    def best(self) -> Cell | None:
        return next((cell for cell in self.cells if cell.rank == 1), None)

    @property
    def idle_axes(self) -> list[str]:
        """The settings whose every value gave the very same games."""

        def is_idle(axis: str) -> bool:
            first: dict[object, Cell] = {}
            for cell in self.cells:
                others = (cell.players, *(cell.settings | {axis: ""}).values())
                if first.setdefault(others, cell).figures != cell.figures:
                    return False
            return True

        return [axis for axis, values in self.axes.items() if len(values) > 1 and is_idle(axis)]


def sweep(
    vary: Axes,
    *,
    rules: RuleSource | Iterable[RuleSource] = "published",
    players: int | Iterable[int] | None = None,
    goals: str | Iterable[str] = (),
    show: str | Iterable[str] = (),
    games: int | None = None,
    bots: object = "normal",
    seed: int | None = None,
    think_ms: float | None = None,
    search: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> Sweep:
    """Play the same deals under every combination of `vary`, such as `{"draw": [2, 3, 4]}`.

    With `goals`, the settings are ranked, and the best are played again on fresh deals. `show`
    names more figures for tables to lead with. The other arguments are as for `simulate`.
    """
    started = perf_counter()
    field = entrants(bots, think_ms, search)
    sizes = [*dict.fromkeys(players)] if isinstance(players, Iterable) else [players]
    axes, trials = _grid(vary, rule_sets(rules), field, sizes)
    measures = _measures([trial for _, trial in trials])
    wanted = _goals(_texts(goals), measures, [trial for _, trial in trials])
    named = [*(goal.key for goal in wanted), *(figure_key(key, measures) for key in _texts(show))]
    games, seed = games_to_play(games, field), chosen_seed(seed)

    def play(some: list[tuple[Settings, Trial]], seed: int) -> tuple[int, list[Cell]]:
        work = partial(_tally, [trial for _, trial in some], seed)
        # Each cell costs something to set up, so a chunk of many cells must be longer.
        seconds = min(CHUNK_SECONDS * len(some), _LONGEST_CHUNK)
        done, tallies, _, _ = run(work, games, field, jobs, executor, progress, seconds)
        return done, _cells(some, tallies, measures)

    done, cells = play(trials, seed)
    outcome = Sweep(
        games=done,
        seed=seed,
        bots=[bot.name for bot in field],
        seconds=0,
        interrupted=done < games,
        axes=axes,
        measures=measures,
        headlines=list(dict.fromkeys(named or _HEADLINES)),
        goals=wanted,
        cells=_ranked(cells, wanted, len(sizes)) if wanted else cells,
        confirmed=[],
    )
    if outcome.best and not outcome.interrupted:
        # The best of many is partly the luckiest, so its own deals flatter it.
        best = [each for each in trials if each[0] == outcome.best.settings]
        try:
            done, cells = play(best, outcome.fresh_seed)
        except KeyboardInterrupt:
            done = 0
        outcome = replace(outcome, interrupted=done < games, confirmed=cells * (done == games))
    outcome = replace(outcome, seconds=perf_counter() - started)
    if outcome.interrupted:
        raise Interrupted(outcome)
    return outcome


def _grid(
    vary: Axes, bases: Sequence[Rules], bots: Sequence[Entrant], sizes: Sequence[int | None]
) -> tuple[dict[str, list[Value]], list[tuple[Settings, Trial]]]:
    by_name: dict[Value, Rules] = {}
    for base in bases:
        by_name[distinct_name(base.name, map(str, by_name))] = base
    axes: dict[str, list[Value]] = {RULES: list(by_name)} if len(bases) > 1 else {}
    for typed, values in vary.items() if isinstance(vary, Mapping) else vary:
        key, *_ = (real_key(typed, base) for base in bases)
        axes[key] = list(dict.fromkeys([*axes.get(key, ()), *values]))
    checked_count(
        "the number of combinations", len(sizes) * prod(map(len, axes.values())), MOST_CELLS
    )
    grid = []
    for values in product(*axes.values()):
        settings = dict(zip(axes, values, strict=True))
        varied = settings.copy()
        base = by_name[varied.pop(RULES)] if RULES in varied else bases[0]
        try:
            rules = with_settings(base, varied)
            grid += [(settings, Trial([rules], bots, size)) for size in sizes]
        except RulesError as error:
            raise RulesError(f"with {described(settings) or base.name}: {error}") from None
    return axes, grid


def _measures(trials: Sequence[Trial]) -> dict[str, Measure]:
    measures: dict[str, Measure] = {}
    for each in (measure for trial in trials for measure in trial.shown):
        if measures.setdefault(each.key, each) != each:
            # Other cards share its figure in some cells only, so it goes by its own name alone.
            measures[each.key] = each._replace(label=each.key.partition(".")[2])
    score = decided_by_score(each for trial in trials for each in trial.rule_sets)
    return measures | {score.key: score} | {key: each.measure for key, each in EXTREMES.items()}


def _texts(typed: str | Iterable[str]) -> list[str]:
    return [typed] if isinstance(typed, str) else list(typed)


def _goals(
    texts: list[str], measures: Mapping[str, Measure], trials: Sequence[Trial]
) -> list[Goal]:
    if len(texts) > MOST_GOALS:
        raise UserError(f"a sweep takes at most {MOST_GOALS} goals, not {len(texts)}")
    has = {(trial.players, each.key) for trial in trials for each in trial.shown}
    goals = [read_goal(text, measures, {players for players, _ in has}) for text in texts]
    for text, goal in zip(texts, goals, strict=True):
        if goal.players and goal.key not in EXTREMES and (goal.players, goal.key) not in has:
            raise UserError(f"{goal.players} players have no {goal.key}: {quoted(text)}")
    return goals


def _tally(trials: Sequence[Trial], seed: int, deals: range) -> list[Tally]:
    return [tally for trial in trials for tally in trial.tally(seed, deals)]


def _cells(
    trials: Sequence[tuple[Settings, Trial]], tallies: Sequence[Tally], keys: Container[str]
) -> list[Cell]:
    each = len(tallies) // len(trials)
    cells = []
    for number, (settings, trial) in enumerate(trials):
        (result,) = trial.results(tallies[number * each : (number + 1) * each])
        # A card with a figure of its own in other cells may here play just like another card.
        shared = shared_keys(result.rules).items()
        figures = result.figures | {own: result.figures[key] for own, key in shared if own in keys}
        figures |= {key: extreme(key, result.figures) for key in EXTREMES}
        cells.append(Cell(settings, trial.players, result.rules, figures))
    return cells


def _ranked(cells: Sequence[Cell], goals: Sequence[Goal], sizes: int) -> list[Cell]:
    """Settings that leave out a goal's card come last. `wording.RANKING` tells the rest."""
    values: dict[Goal, list[float]] = {goal: [] for goal in goals}
    for cell in cells:
        for goal, figure in cell.judged(goals):
            values[goal].append(figure.value)
    # Shares and counts are made comparable, and a target of nothing must have a scale too.
    scales = {goal: max(abs(goal.target), max(it) - min(it)) or 1 for goal, it in values.items()}

    def shortfall(first: int) -> tuple[int, int, float, float]:
        alike = cells[first : first + sizes]
        lacking = sum(len(cell.lacking(goals)) for cell in alike)
        judged = [each for cell in alike for each in cell.judged(goals)]
        misses = [goal.miss(figure.value) / scales[goal] for goal, figure in judged]
        broken = sum(goal.is_broken(figure.value) for goal, figure in judged)
        return lacking, broken, sum(max(miss, 0) for miss in misses), max(misses, default=0)

    order = sorted(range(0, len(cells), sizes), key=shortfall)
    ranks = {first: rank for rank, first in enumerate(order, 1)}
    return [replace(cell, rank=ranks[at - at % sizes]) for at, cell in enumerate(cells)]
