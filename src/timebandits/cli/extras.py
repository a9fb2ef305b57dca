"""Libraries that only some commands need."""

import os
import sys
from importlib import invalidate_caches
from importlib.util import find_spec

import click

from timebandits.errors import UserError


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Under play.py, which owns its environment and lists the extras, it is installed now."""
    if find_spec(module):
        return
    need = f"{purpose} needs {module.capitalize()}"
    if not (extras := os.environ.get("TIMEBANDITS_EXTRAS")):
        raise UserError(f"""{need}: run pip install ".[{extra}]" in the project's folder""")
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
