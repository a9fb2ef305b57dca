"""`simulate` and `arena`."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from timebandits import LEVELS
from timebandits.cli.options import FILE, RULES_HELP, comma_list, require_extra, rules_option
from timebandits.errors import CTRL_C_STATUS
from timebandits.files import check_output

if TYPE_CHECKING:
    from timebandits.lab import Report, Standings

_CORES: Final = min(os.cpu_count() or 1, 61)  # Windows allows a pool no more
_SHARED: Final = (
    click.option("--seed", type=int, help="Fixes the deals.  [default: random, and reported]"),
    click.option("--jobs", default=_CORES, help="Processes to play in.  [default: all cores]"),
    click.option("--search", type=int, help="Deals that hard samples for a move. It repeats."),
    click.option("--think-ms", type=float, help="Time that hard takes over a move, instead."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV instead of a table."),
)


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED):
        command = option(command)
    return command


@click.command(short_help="Play many games between bots, and report on the rules.")
@click.option("--players", type=int, help="2 to 6.  [default: 4, or one for each bot]")
@click.option("--games", type=int, help="[default: 100000, or 1000 with hard or your own bots]")
@click.option(
    "--bots",
    multiple=True,
    default=["normal"],
    metavar="BOT,...",
    help=f"One bot, or one for each place: {', '.join(LEVELS)} or module:name.  [default: normal]",
)
@click.option(
    "--rules",
    multiple=True,
    default=["published"],
    metavar="FILE|PRESET",
    help=f"{RULES_HELP} Give it again to compare with the first.",
)
@_shared_options
@click.option(
    "--report",
    "page",
    type=FILE,
    metavar="FILE",
    help="Also write one HTML page, with plots.",
)
def simulate(
    bots: tuple[str, ...], rules: tuple[str, ...], page: Path | None, **options: Any
) -> None:
    """Play many games between bots, and report on the rules.

    \b
    timebandits simulate --players 4
    timebandits simulate --rules published --rules mine.toml --report mine.html
    """
    from timebandits import lab

    keep = None
    if page:
        require_extra("lab", "matplotlib", "the report")
        check_output(page, ".html", ".htm")
        from timebandits.lab.page import write_report

        keep = partial(write_report, path=page)
    _play(lab.simulate, keep, rules=rules, bots=comma_list(bots), **options)


@click.command(short_help="Play bots against each other, and rank them.")
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option("--players", type=int, help="2 to 6.  [default: one for each bot]")
@click.option("--games", default=2000, show_default=True, help="Rounded up to whole deals.")
@rules_option
@_shared_options
def arena(bots: tuple[str, ...], **options: Any) -> None:
    """Play bots against each other, each deal once from every seat.

    A BOT is a level (random, easy, normal, hard), hard with its own budget (hard@5ms, hard@200),
    or your own as module:name. A lone bot plays normal, and the last fills any spare seats.

    \b
    timebandits arena mybot:Thief normal
    timebandits arena hard@5ms normal --players 4
    """
    from timebandits import lab

    _play(lab.arena, None, bots=comma_list(bots), **options)


def _play(
    play: "Callable[..., Report | Standings]",
    keep: Callable[[Any], None] | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Play with a progress bar, then print and keep what was finished."""
    from timebandits.lab import Interrupted, data, prompt

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    try:
        # What a user's bot prints must not end up in the JSON.
        with prompt.progress_bar() as progress, redirect_stdout(sys.stderr):
            outcome = play(progress=progress, **options)
    except Interrupted as interrupted:
        outcome = interrupted.finished
    except KeyboardInterrupt:
        click.echo("Interrupted before any game was finished.", err=True)
        sys.exit(CTRL_C_STATUS)
    try:
        if as_json or as_csv:
            click.echo((data.as_json if as_json else data.as_csv)(outcome).encode(), nl=False)
        else:
            prompt.show(outcome)
    finally:  # even if the reader of a pipe has gone
        if keep:
            keep(outcome)
    if outcome.interrupted:
        sys.exit(CTRL_C_STATUS)


COMMANDS: list[click.Command] = [simulate, arena]
