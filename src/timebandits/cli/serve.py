"""The browser table."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from timebandits.cli.options import Number, browse, comma_list, pace_option, rules_option

if TYPE_CHECKING:
    from timebandits.web.reach import Reach


def _folder(_ctx: click.Context, _param: click.Parameter, chosen: Path | None) -> Path:
    from timebandits.files import data_folder, explaining

    folder = chosen.expanduser() if chosen else data_folder()
    with explaining("keep games in", folder):
        if folder.is_file():
            raise OSError(
                "it is a file, and --data takes a folder. "
                "To restore a backup, put it in an empty folder as tables.sqlite3"
            )
    return folder


def _own_bots(_ctx: click.Context, _param: click.Parameter, typed: Any) -> tuple[str, ...]:
    from timebandits.bots.levels import LEVELS, read_level
    from timebandits.bots.own import is_own

    names = [name if is_own(name) else read_level(name).name for name in comma_list(typed)]
    for name in names:
        if not name.isprintable():
            raise click.BadParameter(f"name your bot as module:name, not {name!r:.40}")
    return tuple(name for name in names if name not in LEVELS)  # those are offered anyway


data_option = click.option(
    "--data",
    "folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    callback=_folder,
    help="Where games are kept.  [default: your user data folder]",
)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8383,
    show_default=True,
    envvar="PORT",
    show_envvar=True,
)
@click.option(
    "--host",
    metavar="IP",
    default="127.0.0.1",
    help="Listen on this address; 0.0.0.0 is all of them.  [default: this machine alone]",
)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--lan", is_flag=True, help="Open the table to phones on this Wi-Fi.")
@click.option("--share", is_flag=True, help="Get a link for friends anywhere, from Cloudflare.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy in front.")
@click.option(
    "--trust-proxy",
    metavar="ADDRESS",
    multiple=True,
    help="Believe this proxy's X-Forwarded-For, so that each visitor has their own limits.",
)
@rules_option
@click.option(
    "--wifi-address",
    metavar="IP",
    help="This machine's address on the Wi-Fi, if the wrong one is found.",
)
@pace_option
@click.option(
    "--patience",
    metavar="SECONDS",
    type=Number(0.05),
    default=60.0,
    help="Wait this long before a player's seat can be handed to a bot.  [default: 60]",
)
@click.option(
    "--keep-days",
    metavar="DAYS",
    type=click.IntRange(1, 100_000),
    help="Delete games that nobody has played for this long.  [default: keep them]",
)
@click.option(
    "--bot",
    "own_bots",
    metavar="BOT",
    multiple=True,
    callback=_own_bots,
    help="Offer another bot in the lobby: module:name, or a budget like hard@0. Repeatable.",
)
def serve(folder: Path, no_browser: bool, **options: Any) -> None:
    """Open the table, to play in a browser with friends and bots."""
    from timebandits.server.storage.folder_lock import AlreadyRunning
    from timebandits.web import server
    from timebandits.web.tunnel.cloudflared import find_program

    def ready(reach: "Reach", phones_waiting: bool) -> None:
        _say_where(reach, folder, phones_waiting)
        if not no_browser:
            browse(reach.public or reach.home)

    if options["share"]:
        find_program()
        click.echo("Asking Cloudflare for a link...")
    try:
        server.serve(server.ServeOptions(folder, **options), ready)
    except AlreadyRunning as running:
        if running.address and not no_browser:
            browse(running.address).join(timeout=3)
        raise


@click.command()
@data_option
def repair(folder: Path) -> None:
    """Save every readable game from a damaged database.

    Stop the server first. The damaged file is kept beside the new one.
    """
    from timebandits.server.storage.repair import repair_folder

    with _tidying_up_if_ended():
        click.echo(repair_folder(folder))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_option
def backup(file: Path, folder: Path) -> None:
    """Copy every game to FILE, while they go on.

    To restore it, put it in an empty folder as tables.sqlite3, and serve that with --data.
    """
    from timebandits.files import shown
    from timebandits.server.storage.backup import back_up
    from timebandits.text.words import counted

    with _tidying_up_if_ended():
        games = back_up(folder, file.expanduser())
    click.echo(f"Saved {counted(games, 'game')} in {shown(file)}.")


@contextmanager
def _tidying_up_if_ended() -> Iterator[None]:
    """By default, `kill` ends Python without running a `finally`."""
    usual = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


def _say_where(reach: "Reach", folder: Path, phones_waiting: bool) -> None:
    import segno

    from timebandits.files import shown
    from timebandits.web.reach import LOOPBACK, origin

    click.echo(f"Time Bandits is at {reach.home}")
    if not reach.is_private:
        click.echo(f"The host's own page is at {origin(LOOPBACK, reach.host_port)}")
    if reach.address:
        click.echo(f"Friends join at {reach.address}")
    if reach.address and (reach.wifi or reach.tunnel):
        with suppress(UnicodeEncodeError):  # an output that has no block characters
            segno.make_qr(reach.address).terminal(compact=True, border=2)
    if phones_waiting:
        click.echo("It was open to the Wi-Fi, and a game is unfinished: the page offers to reopen.")
    click.echo(f"Games are kept in {shown(folder)}. Press Ctrl-C to stop.")


COMMANDS: list[click.Command] = [serve, backup, repair]
