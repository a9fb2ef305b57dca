"""Results as tables at the prompt, in 80 columns."""

import sys
from io import TextIOWrapper
from typing import Final

from rich.console import Console

from timebandits.lab import wording
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.grid import Sweep
from timebandits.lab.tables.report import show_report
from timebandits.lab.tables.standings import show_standings
from timebandits.lab.tables.sweep import show_sweep
from timebandits.lab.tournament import Standings

WIDTH: Final = 80


def show(outcome: Report | Standings | Sweep) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be beyond the stream's encoding
    # Names of cards, rules and bots are the user's text, so none of it is read as markup.
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDTH)
    if isinstance(outcome, Report):
        show_report(console, outcome)
    elif isinstance(outcome, Sweep):
        show_sweep(console, outcome)
    else:
        show_standings(console, outcome)
    for note in wording.notes(outcome):
        console.print(note, style="bold")
    if outcome.interrupted:
        console.print(wording.INTERRUPTED, style="bold")
