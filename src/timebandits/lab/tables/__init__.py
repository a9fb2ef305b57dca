"""A run at the prompt: a bar while it plays, then its results as tables in 80 columns."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from time import monotonic
from typing import Final

from rich.console import Console
from rich.progress import Progress

from timebandits.lab import wording
from timebandits.lab.running import OnProgress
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
