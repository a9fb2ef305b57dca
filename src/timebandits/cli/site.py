"""The command that builds the site."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from timebandits import Rules
from timebandits.cli.options import FILE, browse, pace_option, rules_option
from timebandits.errors import UserError
from timebandits.files import check_folder, shown


@click.command("site")
@click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="DIR",
    default="timebandits-site",
    show_default=True,
    help="The folder to write.",
)
@rules_option
@pace_option
@click.option(
    "--source", metavar="URL", help="Where players can get this project, to host a table."
)
@click.option(
    "--public-url",
    metavar="URL",
    help="Where the folder will be, for the picture beside its links.",
)
@click.option(
    "--broker",
    metavar="URL",
    help="The PeerJS server that introduces friends' browsers.  [default: PeerJS's public one]",
)
@click.option(
    "--ice-server",
    "ice_servers",
    metavar="URL",
    multiple=True,
    help="stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none. Give it once for each server.  "
    "[default: Cloudflare's STUN server]",
)
@click.option("--no-friends", is_flag=True, help="Build a site that never calls another address.")
@click.option(
    "--open", "opening", is_flag=True, help="Then serve it to this computer, and open it."
)
def site(
    output: Path,
    rules: Rules,
    pace: float,
    source: str | None,
    public_url: str | None,
    broker: str | None,
    ice_servers: tuple[str, ...],
    no_friends: bool,
    opening: bool,
) -> None:
    """Write the table as static files, to play from a link.

    Any web host can serve the folder, under any path. Building it needs Node.js, and the first
    time it downloads Pyodide and a compiler.
    """
    for option, address in (("--source", source), ("--public-url", public_url)):
        if address and not address.startswith(("https://", "http://")):
            raise UserError(f"{option} must be an address that starts with https://")
    public = public_url.removesuffix("index.html").rstrip("/") + "/" if public_url else ""
    if no_friends and (broker or ice_servers):
        raise UserError("--no-friends cannot go with --broker or --ice-server")
    from timebandits.site.build import compiler
    from timebandits.site.build.folder import write_release
    from timebandits.site.build.friends import Friends
    from timebandits.site.build.release import release

    friends = None if no_friends else Friends.using(broker, ice_servers)
    output = output.expanduser()  # shells leave the ~ of --output=~/site
    check_folder(output)
    click.echo("Building the site. The first time takes a minute or two…", err=True)
    engine = compiler.engine()
    write_release(output, release(rules, pace, source, engine, friends, public))
    where, python = shown(output), "py" if sys.platform == "win32" else "python3"
    click.echo(f'Wrote the site in "{where}".', err=True)
    if not opening:
        click.echo(
            "To try it, add --open. Or run\n"
            f'  {python} -m http.server -b 127.0.0.1 -d "{where}"\n'
            "and open http://localhost:8000. Opened as a file, it does not work.",
            err=True,
        )
    click.echo(
        "It has the compiled engine."
        if engine.files
        else "It has the interpreted engine, so hints, reviews and hard bots are slow. "
        f"For the compiled one, {engine.remedy}",
        err=True,
    )
    if opening:
        _show(output)


def _show(folder: Path) -> None:
    from timebandits.site.build.preview import preview

    with preview(folder) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        click.echo(f"Serving it at {address}. Press Ctrl-C to stop.", err=True)
        browse(address)
        server.serve_forever()


COMMANDS: list[click.Command] = [site]
