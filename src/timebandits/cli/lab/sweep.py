"""`sweep`: every combination of some settings."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from timebandits.cli.lab.options import PLAYING, STUDYING, players_option, with_options
from timebandits.cli.lab.playing import play_and_print
from timebandits.cli.options import FILE, comma_list
from timebandits.files import check_output, shown

if TYPE_CHECKING:
    from timebandits.lab import Sweep


@click.command(short_help="Try every combination of some settings, and find the best.")
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUES",
    help="A number of the rules and its values: draw=2,3,4 or hand_limit=5..7. Repeatable.",
)
@click.option(
    "--goal",
    "goals",
    multiple=True,
    metavar="GOAL",
    help='What you want of a figure: "length.turns<=32" or "wins.1st@4=25%". Repeatable.',
)
@click.option("--show", multiple=True, metavar="FIGURE,...", help="More figures for the table.")
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Write the best settings as a rule file."
)
@with_options(players_option("4, or one for each bot"), *STUDYING, *PLAYING)
def sweep(
    vary: tuple[str, ...],
    show: tuple[str, ...],
    output: Path | None,
    page: Path | None,
    **options: Any,
) -> None:
    """Play every combination of some settings on the same deals.

    Given goals, it ranks the settings and checks the best on fresh deals. --games is for each cell.

    \b
    timebandits sweep --vary draw=2,3,4 --vary hand_limit=5,6,7 --players 2,4
    timebandits sweep --vary draw=2..5 --goal "length.turns<=24" -o best.toml
    """
    from timebandits import lab
    from timebandits.lab.page import write_report
    from timebandits.lab.sweeps.rule_file import check_rule_file, write_best
    from timebandits.lab.sweeps.settings import read_axes

    if not vary and len(options["players"]) == len(options["rules"]) == 1:
        raise click.UsageError("say what to vary, as in --vary draw=2,3,4")
    if output and not options["goals"]:
        raise click.UsageError("without a --goal no settings are the best, so -o has none to write")
    if output:
        check_rule_file(output)
    if page:
        check_output(page, ".html", ".htm")

    def keep(outcomes: "Sequence[Sweep]") -> None:
        (outcome,) = outcomes
        if page:
            write_report(outcome, page)
        if output and outcome.confirmed:
            write_best(outcome, output)
            click.echo(f"Wrote the best settings to {shown(output)}.", err=True)
        elif outcome.confirmed and not (options["as_json"] or options["as_csv"]):
            click.echo("Add -o best.toml to keep these settings as a rule file.")

    play_and_print([partial(lab.sweep, read_axes(vary), show=comma_list(show))], keep, **options)
