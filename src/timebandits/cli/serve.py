"""The browser table."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from timebandits.cli.options import rules_option

if TYPE_CHECKING:
    from timebandits.web.reach import Reach


def _folder(_ctx: click.Context, _param: click.Parameter, chosen: Path | None) -> Path:
    from timebandits.data_folder import data_folder

    return chosen.expanduser() if chosen else data_folder()


data_option = click.option(
    "--data",
    "folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    callback=_folder,
    help="Where games are kept.  [default: your user data folder]",
)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8383, show_default=True)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--lan", is_flag=True, help="Open the table to phones on this Wi-Fi.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy in front.")
@rules_option
@click.option(
    "--wifi-address",
    metavar="IP",
    help="This machine's address on the Wi-Fi, if the wrong one is found.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 10),
    default=1.0,
    help="Scale the bots' pauses: 2 is twice as long, and 0 is none.",
)
@click.option(
    "--patience",
    metavar="SECONDS",
    type=click.FloatRange(0.05),
    default=60.0,
    help="Wait this long before a player's seat can be handed to a bot.  [default: 60]",
)
@click.option(
    "--keep-days",
    metavar="DAYS",
    type=click.IntRange(1, 100_000),
    help="Delete games that nobody has played for this long.  [default: keep them]",
)
def serve(folder: Path, no_browser: bool, **options: Any) -> None:
    """Open the table, to play in a browser with friends and bots."""
    from timebandits.server.storage.folder_lock import AlreadyRunning
    from timebandits.web import server

    def ready(reach: "Reach") -> None:
        _say_where(reach, folder)
        if not no_browser:
            _browse(reach.public or reach.home)

    try:
        server.serve(server.ServeOptions(folder, **options), ready)
    except AlreadyRunning as running:
        if running.address and not no_browser:
            _browse(running.address).join(timeout=3)
        raise


@click.command()
@data_option
def repair(folder: Path) -> None:
    """Save every readable game from a damaged database.

    Stop the server first. The damaged file is kept beside the new one.
    """
    from timebandits.server.storage.repair import repair_folder

    click.echo(repair_folder(folder))


def _say_where(reach: "Reach", folder: Path) -> None:
    import segno

    from timebandits.files import shown

    click.echo(f"Time Bandits is at {reach.home}")
    if reach.address:
        click.echo(f"Friends join at {reach.address}")
    if reach.address and reach.wifi:
        with suppress(UnicodeEncodeError):  # an output that has no block characters
            segno.make_qr(reach.address).terminal(compact=True, border=2)
    click.echo(f"Games are kept in {shown(folder)}. Press Ctrl-C to stop.")


def _browse(address: str) -> threading.Thread:
    """In a thread, since opening some browsers lasts until they are closed."""
    import webbrowser

    opening = threading.Thread(target=webbrowser.open, args=(address,), daemon=True)
    opening.start()
    return opening


COMMANDS: list[click.Command] = [serve, repair]
