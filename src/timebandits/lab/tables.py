"""A run at the prompt: a bar while it plays, then its results as tables in 80 columns."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from math import inf
from time import monotonic
from typing import Final

from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from timebandits.balance import figure_text
from timebandits.balance.estimates import Change, Estimate
from timebandits.balance.measures import WORTH_PREFIX, ReportSection, Unit
from timebandits.balance.settings import described, value_text
from timebandits.balance.trial import Result
from timebandits.lab import wording
from timebandits.lab.running import OnProgress
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.goals import Mark
from timebandits.lab.sweeps.grid import Cell, Sweep
from timebandits.lab.tournament import Standings
from timebandits.text.words import counted

WIDTH: Final = 80
_BAR: Final = 12
_MOST_RANKED: Final = 30  # settings to list; the files hold them all
_FIGURE_WIDTH: Final = 14
_VERDICTS: Final = {Mark.MET: "green", Mark.CLOSE: "yellow", Mark.MISSED: "bold red"}


def show(outcome: wording.Outcome) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be beyond the stream's encoding
    # Names of cards, rules and bots are the user's text, so none of it is read as markup.
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDTH)
    if isinstance(outcome, Report):
        _show_report(console, outcome)
    elif isinstance(outcome, Sweep):
        _show_sweep(console, outcome)
    else:
        _show_standings(console, outcome)
    for note in wording.notes(outcome):
        console.print(note, style="bold")
    if outcome.interrupted:
        console.print(wording.INTERRUPTED, style="bold")


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """On standard error, if that is a terminal."""
    console = Console(stderr=True)
    # It is redrawn by hand: a thread of its own would not be safe while workers are forked.
    with Progress(
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Playing", total=None)
        drawn = 0.0

        def advance(done: int, wanted: int) -> None:
            nonlocal drawn
            if monotonic() > drawn + 0.2:
                drawn = monotonic()
                bar.update(task, completed=done, total=wanted, refresh=True)

        yield advance


def _show_report(console: Console, report: Report) -> None:
    first, *others = report.results
    console.print(f"{wording.setting(report)}, in {report.seconds:.1f} s.")
    for result in report.results:
        _show_findings(console, result, f" under {result.name}" if others else "")
    if others:
        for other in others:
            console.print(_comparison(report, first, other))
        console.print(f"± gives a 95% interval. * marks a change {wording.NOISE}.", style="dim")
    else:
        console.print(_figures(report, first, bars=not console.options.ascii_only))
    console.print(wording.FUN, wording.WORTH, sep="\n\n", style="dim")


def _show_findings(console: Console, result: Result, where: str) -> None:
    console.print(f"\nNeeds attention{where}", style="bold yellow")
    table = Table.grid(padding=(0, 2))
    for flag, finding in wording.attention(result):
        told = Text.assemble((f"{finding.subject}. ", "bold"), finding.text)
        table.add_row(Text(flag.capitalize(), "bold red"), told)
    if table.row_count:
        console.print(_indented(table))
    if assurance := wording.assurance(result):
        console.print(_indented(assurance))


def _heading(table: Table, section: ReportSection, *more: str) -> None:
    if table.row_count:
        table.add_row()
    table.add_row(Text(section, "bold yellow"), *(Text(each, "yellow") for each in more))


def _indented(label: RenderableType) -> Padding:
    return Padding(label, (0, 0, 0, 2), expand=False)


def _figures(report: Report, result: Result, bars: bool) -> Table:
    table = _new_table(f"Rules: {result.name}", "", "95% interval", "", "")
    worths = [each.value for key, each in result.figures.items() if key.startswith(WORTH_PREFIX)]
    for section, measures in wording.sections(report):
        _heading(table, section, *("", "", "", "Uses") * section.is_worth)
        shares = [result.figures[each.key].value for each in measures if each.unit is Unit.SHARE]
        for key, _, label, unit in measures:
            figure, uses = result.figures[key], wording.uses(result, key)
            scale = shares if unit is Unit.SHARE else worths if section.is_worth else []
            style = "bold red" if wording.flag(result, key) else ""
            table.add_row(
                _indented(label),
                Text(figure_text.value(figure, unit), style),
                Text(figure_text.interval(figure, unit), "dim"),
                _bar(figure.value, scale) if bars and scale else "",
                figure_text.value(uses, Unit.COUNT) if uses else "",
            )
    return table


def _bar(value: float, scale: Sequence[float]) -> RenderableType:
    least, most = min(0, *scale), max(0, *scale)
    per_cell = (most - least) / (_BAR - 1) or 1
    zero = -(least // per_cell)  # on the edge of a cell, so that every bar starts cleanly
    ends = sorted((zero, zero + value / per_cell))
    return Bar(_BAR, *ends, width=_BAR, color="blue" if value > 0 else "red")


def _comparison(report: Report, first: Result, other: Result) -> Table:
    table = _new_table("", first.name, other.name, "Change")
    for column in table.columns[1:]:
        column.justify, column.max_width, column.min_width = "center", 15, 13
    for section, measures in wording.sections(report, with_uses=True):
        _heading(table, section)
        for key, _, label, unit in measures:
            figures = [result.figures.get(key) for result in (first, other)]
            if any(figures):
                cells = [_with_margin(figure, unit) for figure in figures]
                change = _marked_change(other.changes.get(key), unit)
                table.add_row(_indented(label), *cells, change)
    return table


def _show_standings(console: Console, standings: Standings) -> None:
    console.print(
        f"{counted(standings.games, 'game')} of {standings.players} players on "
        f"{counted(standings.deals, 'deal')}, from seed {standings.seed}, "
        f"in {standings.seconds:.1f} s."
    )
    table = _new_table("Bot", "Wins", "95% interval", "Lead over next", "Thinks")
    for bot in standings.bots:
        table.add_row(
            bot.name + (f" (each of {bot.seats})" if bot.seats > 1 else ""),
            Text(figure_text.value(bot.share, Unit.SHARE), "bold"),
            Text(figure_text.interval(bot.share, Unit.SHARE), "dim"),
            _marked_change(bot.lead, Unit.POINTS),
            _duration(bot.think_ms),
        )
    console.print(table)
    console.print(
        f"Rules: {standings.rules.name}. An equal share is {1 / standings.players:.1%}. "
        f"* marks a lead {wording.NOISE}. Thinking is CPU time for each real decision.",
        style="dim",
    )
    console.print(_head_to_head(standings))
    console.print(
        "Ratings are on the Elo scale and average 1500, ± a 95% interval. Head to head is the "
        "row's share of the games that it or the column won, when they met.",
        style="dim",
    )


def _head_to_head(standings: Standings) -> Table:
    numbers = range(1, len(standings.bots) + 1)
    table = _new_table("Bot", "Rating", *(f"v {number}" for number in numbers))
    for number, bot in zip(numbers, standings.bots, strict=True):
        shares = [bot.against.get(rival.name) for rival in standings.bots]
        table.add_row(
            f"{number} {bot.name}",
            _rating(bot.rating),
            *("" if share is None else f"{share:.1%}" for share in shares),
        )
    return table


def _rating(rating: Estimate) -> Text:
    if rating.high == inf and rating.low != -inf:
        return Text(f"over {rating.low:.0f}", "bold")
    if rating.low == -inf and rating.high != inf:
        return Text(f"under {rating.high:.0f}", "bold")
    reach = " ±?" if rating.reach in (None, inf) else f" ±{rating.reach:.0f}"
    return Text.assemble((f"{rating.value:.0f}", "bold"), (reach, "dim"))


def _duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return ""
    return f"{milliseconds:,.1f} ms" if milliseconds >= 1 else f"{milliseconds:.2g} ms"


def _show_sweep(console: Console, sweep: Sweep) -> None:
    console.print(f"{wording.sweep_setting(sweep)}, in {sweep.seconds:.1f} s.")
    leading = [cell for cell in sweep.cells if (cell.rank or 0) <= _MOST_RANKED]
    leading.sort(key=lambda cell: cell.rank or 0)
    taken = sum(2 + max(map(len, key.split("."))) for key in ("Rank", *sweep.axes))
    across = max((console.width - taken) // _FIGURE_WIDTH, 1)
    for players in sweep.players:
        cells = [cell for cell in leading if cell.players == players]
        keys = [key for key in sweep.headlines if any(key in cell.figures for cell in cells)]
        console.print(f"\n{players} players", style="bold yellow")
        for first in range(0, len(keys), across):
            console.print(_cells(sweep, cells, keys[first : first + across]))
    console.print("± gives a 95% interval.", style="dim")
    if not sweep.best:
        return
    more = f" These are the first {_MOST_RANKED}." if len(leading) < len(sweep.cells) else ""
    console.print(f"{wording.RANKING} ! marks a broken bound.{more}", style="dim")
    console.print(f"\nBest: {described(sweep.best.settings) or 'the only one'}", style="bold")
    if sweep.confirmed:
        console.print(f"{wording.fresh_deals(sweep)}:")
        console.print(_verdicts(sweep))


def _cells(sweep: Sweep, cells: Sequence[Cell], keys: Sequence[str]) -> Table:
    ranked = ["Rank"] if sweep.goals else []
    settings = [re.sub(r"\.(?! )", " ", key) for key in sweep.axes]
    table = _new_table(*ranked, *settings, *(key.replace(".", "\n", 1) for key in keys))
    for column in table.columns[-len(keys) :]:
        column.justify, column.min_width = "center", _FIGURE_WIDTH - 1
    for cell in cells:
        broken = {goal.key for goal, it in cell.judged(sweep.goals) if goal.is_broken(it.value)}
        figures = [_with_margin(cell.figures.get(key), sweep.measures[key].unit) for key in keys]
        for key, figure in zip(keys, figures, strict=True):
            if key in broken:
                figure.rstrip()
                figure.append("!", "bold red")
        table.add_row(
            *(str(cell.rank) for _ in ranked), *map(value_text, cell.settings.values()), *figures
        )
    return table


def _verdicts(sweep: Sweep) -> Table:
    table = _new_table("Figure", "Players", "Goal", "Found", "")
    for cell in sweep.confirmed:
        for goal, figure in cell.judged(sweep.goals):
            unit, verdict = sweep.measures[goal.key].unit, goal.verdict(figure)
            table.add_row(
                goal.key + wording.which_card(goal, cell),
                str(cell.players),
                wording.aim(goal, unit),
                _with_margin(figure, unit),
                Text(verdict, _VERDICTS[verdict], justify="left"),
            )
    return table


def _new_table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, border_style="dim")
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _with_margin(estimate: Estimate | None, unit: Unit, signed: bool = False) -> Text:
    if estimate is None:
        return Text("")
    value, margin = figure_text.value(estimate, unit, signed), figure_text.margin(estimate, unit)
    return Text.assemble(f"{value:>7} ", (f"{margin:<5}", "dim"), justify="left")


def _marked_change(change: Change | None, unit: Unit) -> Text:
    if change is None:
        return Text("")
    text = _with_margin(change.estimate, unit, signed=True)
    text.style = "bold" if change.beyond_noise else "dim"
    return text + (" *" if change.beyond_noise else "")
