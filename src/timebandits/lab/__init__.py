"""Many games between bots, and what they show. docs/lab.md and docs/arena.md are the guides."""

from timebandits.bots.own import BotError
from timebandits.lab.estimates import Change, Estimate
from timebandits.lab.running import Interrupted
from timebandits.lab.simulation import Report, simulate
from timebandits.lab.sweeps.grid import Cell, Sweep, sweep
from timebandits.lab.tournament import Standing, Standings, arena
from timebandits.lab.trial import Result

__all__ = [
    "BotError",
    "Cell",
    "Change",
    "Estimate",
    "Interrupted",
    "Report",
    "Result",
    "Standing",
    "Standings",
    "Sweep",
    "arena",
    "simulate",
    "sweep",
]
