"""`simulate`: many games under each set of rules."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from timebandits.cli.extras import require_extra
from timebandits.cli.lab.options import PLAYING, STUDYING, players_option, with_options
from timebandits.cli.lab.playing import play_and_print
from timebandits.cli.options import FILE
from timebandits.errors import UserError
from timebandits.files import check_output


@click.command(short_help="Play many games between bots, and report on the rules.")
@with_options(players_option("4, or one for each bot"), *STUDYING, *PLAYING)
@click.option(
    "--dataset", type=FILE, metavar="FILE", help="Also write every choice to a Parquet file."
)
def simulate(players: list[int | None], page: Path | None, **options: Any) -> None:
    """Play many games between bots, and report on the rules.

    \b
    timebandits simulate --players 4
    timebandits simulate --rules published --rules mine.toml --report mine.html
    """
    from timebandits import lab

    if options["dataset"]:
        require_extra("data", "pyarrow", "a dataset")
        check_output(options["dataset"], ".parquet")
        if len(players) > 1 or len(options["rules"]) > 1:
            raise UserError("a dataset holds one set of rules, and one number of players")
    keep = None
    if page:
        require_extra("lab", "matplotlib", "the report")
        check_output(page, ".html", ".htm")
        from timebandits.lab.page import write_report

        keep = partial(write_report, path=page)
    play_and_print([partial(lab.simulate, players=count) for count in players], keep, **options)
