"""Results as JSON and CSV."""

import json
from collections.abc import Iterable
from itertools import chain, islice
from math import inf
from typing import Any

from timebandits.balance.estimates import Change, Estimate
from timebandits.balance.verdict import Finding
from timebandits.engine.rules.data import rules_to_data
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.grid import Cell, Sweep
from timebandits.lab.tournament import Standings
from timebandits.lab.wording import Outcome
from timebandits.text.spreadsheet import csv_text


def as_json(*outcomes: Outcome) -> str:
    """One object, or a list of several."""
    data = [*map(_data, outcomes)]
    return json.dumps(data if len(data) > 1 else data[0], indent=2, allow_nan=False) + "\n"


def as_csv(*outcomes: Outcome) -> str:
    """Outcomes of one kind share their heading."""
    first, *others = map(_rows, outcomes)
    return csv_text(chain(first, *(islice(rows, 1, None) for rows in others)))


def _data(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, Report):
        return _report(outcome)
    return _sweep(outcome) if isinstance(outcome, Sweep) else _standings(outcome)


def _rows(outcome: Outcome) -> Iterable[Iterable[object]]:
    if isinstance(outcome, Report):
        return _report_rows(outcome)
    return _sweep_rows(outcome) if isinstance(outcome, Sweep) else _standings_rows(outcome)


def _finite(estimate: Estimate) -> Estimate:
    """JSON has no infinity, so an end with no limit is left empty."""
    low, high = (None if end in (-inf, inf) else end for end in estimate[1:])
    return Estimate(estimate.value, low, high)


def _change(change: Change) -> dict[str, Any]:
    return change.estimate._asdict() | {"beyond_noise": change.beyond_noise}


def _change_cells(change: Change | None) -> tuple[object, ...]:
    return (*change.estimate, change.beyond_noise) if change else (None,) * 4


def _finding(finding: Finding) -> dict[str, Any]:
    told = {key: getattr(finding, key) for key in ("flag", "key", "subject", "text")}
    return told | finding.figure._asdict()


def _report(report: Report) -> dict[str, Any]:
    return {
        "games": report.games,
        "decisions": sum(result.decisions for result in report.results),
        "seconds": report.seconds,
        **({"wins": report.results[0].wins} if len(report.results) == 1 else {}),
        "players": len(report.bots),
        "bots": report.bots,
        "seed": report.seed,
        "interrupted": report.interrupted,
        "rule_sets": [
            {
                "name": result.name,
                "rules": rules_to_data(result.rules),
                "decisions": result.decisions,
                "wins": result.wins,
                "findings": [_finding(finding) for finding in result.findings],
                "unconfirmed": [_finding(finding) for finding in result.unconfirmed],
                "lengths": result.lengths,
                "figures": {key: figure._asdict() for key, figure in result.figures.items()},
                "changes": {key: _change(change) for key, change in result.changes.items()},
            }
            for result in report.results
        ],
    }


def _standings(standings: Standings) -> dict[str, Any]:
    return vars(standings) | {
        "rules": rules_to_data(standings.rules),
        "bots": [
            vars(bot)
            | {
                "share": bot.share._asdict(),
                "rating": _finite(bot.rating)._asdict(),
                "lead": bot.lead and _change(bot.lead),
            }
            for bot in standings.bots
        ],
    }


def _sweep(sweep: Sweep) -> dict[str, Any]:
    best = sweep.best
    return {
        "games": sweep.games,
        "seconds": sweep.seconds,
        "players": sweep.players,
        "bots": sweep.bots,
        "seed": sweep.seed,
        "interrupted": sweep.interrupted,
        "vary": sweep.axes,
        "goals": [goal._asdict() for goal in sweep.goals],
        "cells": [_cell(cell) | {"rank": cell.rank} for cell in sweep.cells],
        "best": best
        and {
            "settings": best.settings,
            "rules": rules_to_data(best.rules),
            "fresh_seed": sweep.fresh_seed,
            "cells": [_cell(cell) for cell in sweep.confirmed],
            "verdicts": [
                goal._asdict()
                | figure._asdict()
                | {"players": cell.players, "verdict": goal.verdict(figure)}
                for cell in sweep.confirmed
                for goal, figure in cell.judged(sweep.goals)
            ],
        },
    }


def _cell(cell: Cell) -> dict[str, Any]:
    figures = {key: figure._asdict() for key, figure in cell.figures.items()}
    return {"settings": cell.settings, "players": cell.players, "figures": figures}


def _sweep_rows(sweep: Sweep) -> Iterable[Iterable[object]]:
    yield *sweep.axes, "players", "figure", "label", *Estimate._fields, "rank", "games", "seed"
    for cells, seed in ((sweep.cells, sweep.seed), (sweep.confirmed, sweep.fresh_seed)):
        for cell in cells:
            for key, figure in cell.figures.items():
                yield (
                    *(*cell.settings.values(), cell.players, key, sweep.measures[key].label),
                    *(*figure, cell.rank, sweep.games, seed),
                )


def _report_rows(report: Report) -> Iterable[Iterable[object]]:
    yield (
        *("rules", "figure", "label", "value", "low", "high"),
        *("change", "change_low", "change_high", "beyond_noise", "games", "players", "seed"),
        "flag",
    )
    for result in report.results:
        flags = {finding.key: finding.flag for finding in reversed(result.findings)}
        for key, _, label, _ in report.measures:
            if key in result.figures:
                yield (
                    *(result.name, key, label, *result.figures[key]),
                    *_change_cells(result.changes.get(key)),
                    *(report.games, len(report.bots), report.seed, flags.get(key)),
                )


def _standings_rows(standings: Standings) -> Iterable[Iterable[object]]:
    yield (
        *("bot", "wins", "played", "share", "low", "high"),
        *("lead", "lead_low", "lead_high", "beyond_noise", "think_ms", "rules", "players", "seed"),
        *("rating", "rating_low", "rating_high", "illegal"),
    )
    for bot in standings.bots:
        yield (
            *(bot.name, bot.wins, bot.played, *bot.share, *_change_cells(bot.lead), bot.think_ms),
            *(standings.rules.name, standings.players, standings.seed),
            *(*_finite(bot.rating), bot.illegal),
        )
