"""The options that the lab's commands share."""

import os
from collections.abc import Callable
from functools import reduce
from typing import Any, Final

import click

from timebandits import LEVELS
from timebandits.cli.options import FILE, RULES_HELP, comma_list

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_CORES: Final = min(os.cpu_count() or 1, 61)  # Windows allows a pool no more
PLAYING: Final = (
    click.option("--seed", type=int, help="Fixes the deals.  [default: random, and reported]"),
    click.option("--jobs", default=_CORES, help="Processes to play in.  [default: all cores]"),
    click.option(
        "--cluster",
        metavar="local|ADDRESS",
        help="Play on Dask: a cluster of --jobs workers started here, or a scheduler's address.",
    ),
    click.option("--search", type=int, help="Deals that hard samples for a move. It repeats."),
    click.option("--think-ms", type=float, help="Time that hard takes over a move, instead."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV instead of a table."),
)


STUDYING: Final = (
    click.option("--games", type=int, help="[default: 100000, or 1000 with hard or your own bots]"),
    click.option(
        "--bots",
        multiple=True,
        default=["normal"],
        metavar="BOT,...",
        callback=lambda _ctx, _param, bots: comma_list(bots),
        help=f"One bot, or one for each place: {', '.join(LEVELS)} or module:name.  "
        "[default: normal]",
    ),
    click.option(
        "--rules",
        multiple=True,
        default=["published"],
        metavar="FILE|PRESET",
        help=f"{RULES_HELP} Give it again to compare several.",
    ),
    click.option(
        "--report", "page", type=FILE, metavar="FILE", help="Also write one HTML page of pictures."
    ),
)


def with_options(*options: _Decorator) -> _Decorator:
    return lambda command: reduce(lambda it, option: option(it), reversed(options), command)


def players_option(default: str) -> _Decorator:
    def read(_ctx: click.Context, _param: click.Parameter, typed: tuple[str, ...]) -> list[Any]:
        try:
            return list(dict.fromkeys(map(int, comma_list(typed)))) or [None]
        except ValueError:
            raise click.BadParameter("give whole numbers, as in 4 or 2,4") from None

    return click.option(
        "--players",
        multiple=True,
        metavar="N,...",
        callback=read,
        help=f"2 to 6, or several of those.  [default: {default}]",
    )
