"""A bar that shows how far a run has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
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
