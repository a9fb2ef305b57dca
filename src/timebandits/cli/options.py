"""What several commands share: options, the browser, and libraries that only some of them need."""

import math
import os
import sys
import threading
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from timebandits import Rules, load_rules
from timebandits.engine import PRESETS
from timebandits.errors import UserError

# Unchecked here, so that a file that cannot be used gets our own one line and not the usage text.
FILE = click.Path(path_type=Path, readable=False)
RULES_HELP = f"House rules: a .toml, .csv or .bandits file, or a preset ({', '.join(PRESETS)})."


def rules_option_with(load: Callable[[str], Rules]) -> Callable[[Any], Any]:
    def read(_ctx: click.Context, _param: click.Parameter, sources: tuple[str, ...]) -> Rules:
        if len(sources) > 1:
            raise UserError(
                "this command takes one --rules; only simulate and sweep compare several"
            )
        return load(sources[0])

    return click.option(
        "--rules",
        multiple=True,
        metavar="FILE|PRESET",
        default=["published"],
        callback=read,
        help=RULES_HELP,
    )


rules_option = rules_option_with(load_rules)


class Number(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if param and math.isnan(number):  # which passes any range
            raise UserError(f"{param.opts[0]} must be a number")
        return number


pace_option = click.option(
    "--pace",
    type=Number(0, 10),
    default=1.0,
    help="Scale the bots' pauses: 2 is twice as long, and 0 is none.",
)


def comma_list(values: tuple[str, ...]) -> list[str]:
    """An option that may be repeated, or list its values with commas, or both."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def browse(address: str) -> threading.Thread:
    """In a thread, since opening some browsers lasts until they are closed."""
    import webbrowser

    opening = threading.Thread(target=webbrowser.open, args=(address,), daemon=True)
    opening.start()
    return opening


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Under play.py, which owns its environment and lists the extras, it is installed now."""
    if find_spec(module):
        return
    need = f"{purpose} needs {module.capitalize()}"
    if not (extras := os.environ.get("TIMEBANDITS_EXTRAS")):
        raise UserError(f"{need}: run pip install {module}")
    import json
    import subprocess

    click.echo(f"Installing {module.capitalize()}, once...", err=True)
    pip = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--retries=1"]
    done = subprocess.run([*pip, *json.loads(extras)[extra]], capture_output=True)
    if done.returncode:
        raise UserError(
            f"{need}, which could not be installed: either there is no internet, "
            "or it has no build for this computer and this Python"
        )
    invalidate_caches()
