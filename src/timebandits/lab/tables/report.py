"""What `simulate` prints."""

from collections.abc import Sequence
from typing import Final

from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from timebandits.lab import wording
from timebandits.lab.measures import WORTH_PREFIX, Section, Unit
from timebandits.lab.simulation import Report
from timebandits.lab.tables.parts import marked_change, new_table, with_margin
from timebandits.lab.trial import Result

_BAR: Final = 18


def show_report(console: Console, report: Report) -> None:
    first, *others = report.results
    console.print(f"{wording.setting(report)}, in {report.seconds:.1f} s.")
    if others:
        for other in others:
            console.print(_comparison(report, first, other))
        console.print(f"± gives a 95% interval. * marks a change {wording.NOISE}.", style="dim")
    else:
        console.print(_figures(report, first, bars=not console.options.ascii_only))
    console.print(wording.FUN, wording.WORTH, sep="\n\n", style="dim")


def _heading(table: Table, section: Section) -> None:
    if table.row_count:
        table.add_row()
    table.add_row(Text(section, "bold yellow"))


def _indented(label: str) -> Padding:
    return Padding(label, (0, 0, 0, 2), expand=False)


def _figures(report: Report, result: Result, bars: bool) -> Table:
    table = new_table(f"Rules: {result.name}", "", "95% interval", "")
    worths = [each.value for key, each in result.figures.items() if key.startswith(WORTH_PREFIX)]
    for section, measures in wording.sections(report):
        _heading(table, section)
        shares = [result.figures[each.key].value for each in measures if each.unit is Unit.SHARE]
        for key, _, label, unit in measures:
            figure = result.figures[key]
            scale = shares if unit is Unit.SHARE else worths if key.startswith(WORTH_PREFIX) else []
            table.add_row(
                _indented(label),
                wording.value(figure, unit),
                Text(wording.interval(figure, unit), "dim"),
                _bar(figure.value, scale) if bars and scale else "",
            )
    return table


def _bar(value: float, scale: Sequence[float]) -> RenderableType:
    least, most = min(0, *scale), max(0, *scale)
    per_cell = (most - least) / (_BAR - 1) or 1
    zero = -(least // per_cell)  # on the edge of a cell, so that every bar starts cleanly
    ends = sorted((zero, zero + value / per_cell))
    return Bar(_BAR, *ends, width=_BAR, color="blue" if value > 0 else "red")


def _comparison(report: Report, first: Result, other: Result) -> Table:
    table = new_table("", first.name, other.name, "Change")
    for column in table.columns[1:]:
        column.justify, column.max_width, column.min_width = "center", 15, 13
    for section, measures in wording.sections(report):
        _heading(table, section)
        for key, _, label, unit in measures:
            figures = [result.figures.get(key) for result in (first, other)]
            if any(figures):
                cells = [with_margin(figure, unit) for figure in figures]
                table.add_row(
                    _indented(label),
                    *cells,
                    marked_change(other.changes.get(key), unit),
                )
    return table
