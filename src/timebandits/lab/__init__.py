"""Many games between bots, and what they show. docs/lab.md and docs/arena.md are the guides."""

from timebandits.lab.entrants import BotError
from timebandits.lab.estimates import Change, Estimate
from timebandits.lab.running import Interrupted
from timebandits.lab.simulation import Report, Result, simulate
from timebandits.lab.tournament import Standing, Standings, arena

__all__ = [
    "BotError",
    "Change",
    "Estimate",
    "Interrupted",
    "Report",
    "Result",
    "Standing",
    "Standings",
    "arena",
    "simulate",
]
