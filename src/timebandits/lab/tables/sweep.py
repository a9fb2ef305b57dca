"""What `sweep` prints."""

import re
from collections.abc import Sequence
from typing import Final

from rich.console import Console
from rich.table import Table
from rich.text import Text

from timebandits.lab import wording
from timebandits.lab.sweeps.goals import Mark
from timebandits.lab.sweeps.grid import Cell, Sweep
from timebandits.lab.sweeps.settings import as_typed, described
from timebandits.lab.tables.parts import new_table, with_margin

_MOST_RANKED: Final = 30  # settings to list; the files hold them all
_FIGURE_WIDTH: Final = 14
_VERDICTS: Final = {Mark.MET: "green", Mark.CLOSE: "yellow", Mark.MISSED: "bold red"}


def show_sweep(console: Console, sweep: Sweep) -> None:
    console.print(f"{wording.sweep_setting(sweep)}, in {sweep.seconds:.1f} s.")
    listed = [cell for cell in sweep.cells if (cell.rank or 0) <= _MOST_RANKED]
    listed.sort(key=lambda cell: cell.rank or 0)
    taken = sum(2 + max(map(len, key.split("."))) for key in ("Rank", *sweep.axes))
    across = max((console.width - taken) // _FIGURE_WIDTH, 1)
    for players in sweep.players:
        cells = [cell for cell in listed if cell.players == players]
        keys = [key for key in sweep.headlines if any(key in cell.figures for cell in cells)]
        console.print(f"\n{players} players", style="bold yellow")
        for first in range(0, len(keys), across):
            console.print(_cells(sweep, cells, keys[first : first + across]))
    console.print("± gives a 95% interval.", style="dim")
    if not sweep.best:
        return
    more = f" These are the first {_MOST_RANKED}." if len(listed) < len(sweep.cells) else ""
    console.print(f"{wording.RANKING} ! marks a broken bound.{more}", style="dim")
    console.print(f"\nBest: {described(sweep.best.settings) or 'the only one'}", style="bold")
    if sweep.confirmed:
        console.print(f"{wording.fresh_deals(sweep)}:")
        console.print(_verdicts(sweep))


def _cells(sweep: Sweep, cells: Sequence[Cell], keys: Sequence[str]) -> Table:
    ranked = ["Rank"] if sweep.goals else []
    settings = [re.sub(r"\.(?! )", " ", key) for key in sweep.axes]
    table = new_table(*ranked, *settings, *(key.replace(".", "\n", 1) for key in keys))
    for column in table.columns[-len(keys) :]:
        column.justify, column.min_width = "center", _FIGURE_WIDTH - 1
    for cell in cells:
        broken = {goal.key for goal, it in cell.judged(sweep.goals) if goal.is_broken(it.value)}
        figures = [with_margin(cell.figures.get(key), sweep.measures[key].unit) for key in keys]
        for key, figure in zip(keys, figures, strict=True):
            if key in broken:
                figure.rstrip()
                figure.append("!", "bold red")
        table.add_row(
            *(str(cell.rank) for _ in ranked), *map(as_typed, cell.settings.values()), *figures
        )
    return table


def _verdicts(sweep: Sweep) -> Table:
    table = new_table("Figure", "Players", "Goal", "Found", "")
    for cell in sweep.confirmed:
        for goal, figure in cell.judged(sweep.goals):
            unit, verdict = sweep.measures[goal.key].unit, goal.verdict(figure)
            table.add_row(
                *(goal.key, str(cell.players), wording.aim(goal, unit)),
                *(with_margin(figure, unit), Text(verdict, _VERDICTS[verdict], justify="left")),
            )
    return table
