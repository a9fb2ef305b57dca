"""The command that builds the site."""

import sys
from pathlib import Path

import click

from timebandits import Rules
from timebandits.cli.options import FILE, pace_option, rules_option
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
def site(output: Path, rules: Rules, pace: float, source: str | None) -> None:
    """Write the table as static files, to play from a link.

    Any web host can serve the folder, under any path. Building it needs Node.js, and the first
    time it downloads Pyodide.
    """
    if source and not source.startswith(("https://", "http://")):
        raise UserError("--source must be an address that starts with https://")
    from timebandits.site.build.folder import write_release
    from timebandits.site.build.release import release

    output = output.expanduser()  # shells leave the ~ of --output=~/site
    check_folder(output)
    click.echo("Building the site…", err=True)
    write_release(output, release(rules, pace, source))
    where, python = shown(output), "py" if sys.platform == "win32" else "python3"
    click.echo(
        f'Wrote the site in "{where}". To try it, run\n'
        f'  {python} -m http.server -d "{where}"\n'
        "and open http://localhost:8000. Opened as a file, it does not work.",
        err=True,
    )


COMMANDS: list[click.Command] = [site]
