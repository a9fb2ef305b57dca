"""Options that several commands share."""

from pathlib import Path

import click

from timebandits import Rules, load_rules
from timebandits.engine import PRESETS
from timebandits.errors import UserError

# Unchecked here, so that a file that cannot be used gets our own one line and not the usage text.
FILE = click.Path(path_type=Path, readable=False)
RULES_HELP = f"House rules: a TOML file, or a preset ({', '.join(PRESETS)})."


def _read_rules(_ctx: click.Context, _param: click.Parameter, sources: tuple[str, ...]) -> Rules:
    if len(sources) > 1:
        raise UserError("this command takes one --rules; only simulate and sweep compare several")
    return load_rules(sources[0])


rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="FILE|PRESET",
    default=["published"],
    callback=_read_rules,
    help=RULES_HELP,
)
pace_option = click.option(
    "--pace",
    type=click.FloatRange(0, 10),
    default=1.0,
    help="Scale the bots' pauses: 2 is twice as long, and 0 is none.",
)


def comma_list(values: tuple[str, ...]) -> list[str]:
    """An option that may be repeated, or list its values with commas, or both."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]
