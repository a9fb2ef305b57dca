"""`simulate`, `sweep` and `arena`."""

import click

from timebandits.cli.lab import arena, simulate, sweep

COMMANDS: list[click.Command] = [simulate.simulate, sweep.sweep, arena.arena]
