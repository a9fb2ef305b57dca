"""Today's heist: its record, where the first try is kept, and its result."""

import time
from datetime import date
from pathlib import Path

from timebandits.engine.record import Record
from timebandits.match.daily import daily_match, played_by_hard
from timebandits.match.records import as_record
from timebandits.terminal.saves import games_folder
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import KEYBOARD, OPTIONS
from timebandits.text.passing_on import how_hard_did, to_share

SEAT = 0  # the person's


def today() -> str:
    """The player's own date."""
    return date.fromtimestamp(time.time()).isoformat()


def first_try_file(day: str) -> Path:
    return games_folder() / f"heist-{day}.json"


def new_try(day: str, name: str, practice: bool) -> Record:
    return as_record(daily_match(day, name, KEYBOARD, practice, OPTIONS, time.time()))


def show_result(screen: Screen, record: Record, day: str) -> None:
    screen.heading("Your result", "to copy and share")
    occasion = record.occasion
    result = to_share(day, record.game, SEAT, occasion.practice, bool(occasion.stood_in))
    for line in screen.symbols(result).splitlines():
        screen.verbatim(line)
    screen.gap()
    screen.say(how_hard_did(played_by_hard(day).view(None), SEAT))
