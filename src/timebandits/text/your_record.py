"""Words for a day's result, and for moving up a level."""

from timebandits.engine import View
from timebandits.text.words import counted

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def _place(view: View, seat: int) -> str:
    treasures = counted(len(view.player(seat).treasures), "Treasure")
    return f"{_PLACES[view.ranking.index(seat)]} of {view.players} with {treasures}"


def to_share(day: str, view: View, seat: int, practice: bool, stood_in: bool = False) -> str:
    """It names no card and no move, so it spoils nobody's day."""
    mark = " 👑" if view.winner == seat and not stood_in else ""
    again = " (not my first try)" if practice else ""
    helped = " (a bot played for me)" if stood_in else ""
    return f"Time Bandits, the heist of {day}: {_place(view, seat)}{mark}{again}{helped}"


def how_hard_did(view: View, seat: int) -> str:
    return f"From your seat, on the same deal, the hard bot came {_place(view, seat)}."


def move_up(level: str, wins: int, games: int, share: float, next_level: str) -> str:
    return (
        f"You won {wins} of your last {games} games against {level} bots, where an equal share "
        f"is {share:.1f}. Try {next_level}."
    )
