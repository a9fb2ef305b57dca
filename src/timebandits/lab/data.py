"""Results as JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from timebandits.engine.rules.data import rules_to_data
from timebandits.lab.estimates import Change
from timebandits.lab.simulation import Report
from timebandits.lab.tournament import Standings


def as_json(outcome: Report | Standings) -> str:
    data = _report(outcome) if isinstance(outcome, Report) else _standings(outcome)
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def as_csv(outcome: Report | Standings) -> str:
    rows = _report_rows(outcome) if isinstance(outcome, Report) else _standings_rows(outcome)
    text = io.StringIO()
    csv.writer(text).writerows([map(_as_text, row) for row in rows])
    return text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):  # noqa: RUF001
        return "'" + cell
    return cell


def _change(change: Change) -> dict[str, Any]:
    return change.estimate._asdict() | {"beyond_noise": change.beyond_noise}


def _change_cells(change: Change | None) -> tuple[object, ...]:
    return (*change.estimate, change.beyond_noise) if change else (None,) * 4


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
            vars(bot) | {"share": bot.share._asdict(), "lead": bot.lead and _change(bot.lead)}
            for bot in standings.bots
        ],
    }


def _report_rows(report: Report) -> Iterable[Iterable[object]]:
    yield (
        *("rules", "figure", "label", "value", "low", "high"),
        *("change", "change_low", "change_high", "beyond_noise", "games", "players", "seed"),
    )
    for result in report.results:
        for key, _, label, _ in report.measures:
            if key in result.figures:
                yield (
                    *(result.name, key, label, *result.figures[key]),
                    *_change_cells(result.changes.get(key)),
                    *(report.games, len(report.bots), report.seed),
                )


def _standings_rows(standings: Standings) -> Iterable[Iterable[object]]:
    yield (
        *("bot", "wins", "played", "share", "low", "high"),
        *("lead", "lead_low", "lead_high", "beyond_noise", "think_ms", "rules", "players", "seed"),
    )
    for bot in standings.bots:
        yield (
            *(bot.name, bot.wins, bot.played, *bot.share, *_change_cells(bot.lead), bot.think_ms),
            *(standings.rules.name, standings.players, standings.seed),
        )
