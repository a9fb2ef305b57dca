"""Options that several commands share."""

import click

from timebandits import Rules, load_rules
from timebandits.engine import PRESETS

RULES_HELP = f"House rules: a TOML file, or a preset ({', '.join(PRESETS)})."


def read_rules(_ctx: click.Context, _param: click.Parameter, source: str) -> Rules:
    return load_rules(source)


rules_option = click.option(
    "--rules", metavar="FILE|PRESET", default="published", callback=read_rules, help=RULES_HELP
)


def comma_list(values: tuple[str, ...]) -> list[str]:
    """An option that may be repeated, or list its values with commas, or both."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]
