"""`arena`: bots against each other."""

from functools import partial
from typing import Any

import click

from timebandits.cli.lab.options import PLAYING, players_option, with_options
from timebandits.cli.lab.playing import play_and_print
from timebandits.cli.options import FILE, comma_list, rules_option
from timebandits.files import check_folder, explaining


@click.command(short_help="Play bots against each other, and rank them.")
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@players_option("one for each bot")
@click.option("--games", default=2000, show_default=True, help="Rounded up to whole deals.")
@rules_option
@with_options(*PLAYING)
@click.option("--save", type=FILE, metavar="DIR", help="Keep each game's record in a new folder.")
def arena(bots: tuple[str, ...], players: list[int | None], **options: Any) -> None:
    """Play bots against each other, each deal once from every seat.

    A BOT is a level (random, easy, normal, hard), hard with its own budget (hard@5ms, hard@200),
    or your own as module:name. A lone bot plays normal, and the last fills any spare seats.

    \b
    timebandits arena mybot:Thief normal
    timebandits arena hard@5ms normal --players 4
    """
    from timebandits import lab

    if folder := options["save"]:
        check_folder(folder)
        with explaining("write into", folder):
            if folder.exists() and any(folder.iterdir()):
                raise OSError("it is not empty; give --save a new folder")
    plays = [partial(lab.arena, players=count) for count in players]
    play_and_print(plays, None, bots=comma_list(bots), **options)
