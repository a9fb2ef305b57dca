"""Words for passing a game on: a day's result, a challenge and a replay."""

from collections import Counter
from typing import Final

from timebandits.engine import Game, View
from timebandits.engine.record import Record
from timebandits.text.cards import score
from timebandits.text.names import NAMELESS
from timebandits.text.rulebook import PLACES
from timebandits.text.words import capitalised, counted, listed

AHEAD, LEVEL, BEHIND = "🟩", "🟨", "⬛"
_SQUARES: Final = 8


def place(view: View, seat: int) -> str:
    return f"{_rank(view, seat)} with {score(view.player(seat).points, view.rules)}"


def _rank(view: View, seat: int) -> str:
    return f"{PLACES[view.ranking.index(seat)]} of {view.players}"


def _own_caveats(practice: bool, stood_in: bool) -> str:
    return " (not my first try)" * practice + " (a bot played for me)" * stood_in


def _caveats_of(record: Record, seat: int) -> str:
    again, helped = record.occasion.practice, _was_helped(record, seat)
    return " (not a first try)" * again + " (with a bot's help)" * helped


def strip(game: Game, seat: int) -> str:
    """How the seat stood against the best of the others, at even steps through the game."""
    squares = ""
    for step in range(1, _SQUARES + 1):
        then = game.rewound(len(game.moves) * step // _SQUARES).view(None)
        points = [player.points for player in then.seats]
        lead = points.pop(seat) - max(points)
        squares += AHEAD if lead > 0 else BEHIND if lead < 0 else LEVEL
    return squares


def to_share(day: str, game: Game, seat: int, practice: bool, stood_in: bool = False) -> str:
    """Two lines. They name no card and no move, so they spoil nobody's day."""
    crown = " 👑" if game.winner == seat and not stood_in else ""
    result = place(game.view(None), seat) + _own_caveats(practice, stood_in)
    return f"Time Bandits, the heist of {day}: {result}\n{strip(game, seat)}{crown}"


def how_hard_did(view: View, seat: int) -> str:
    return f"From your seat, on the same deal, the hard bot came {place(view, seat)}."


def challenge_message(record: Record, seat: int) -> str:
    result = place(record.game.view(None), seat)
    caveats = _own_caveats(record.occasion.practice, _was_helped(record, seat))
    return f"Time Bandits: I came {result}{caveats}. Same deal, same bots. Can you beat me?"


def replay_message(record: Record) -> str:
    names = ("me" if name == NAMELESS else name for name in record.names)
    return f"Time Bandits: watch the game between {listed(names)}."


def challenger(record: Record, seat: int) -> str:
    return "Your friend" if record.names[seat] == NAMELESS else record.names[seat]


def final_score(record: Record, seat: int) -> str:
    return capitalised(score(record.game.view(None).player(seat).points, record.game.rules))


def final_place(record: Record, seat: int) -> str:
    return _rank(record.game.view(None), seat) + _caveats_of(record, seat)


def terms(record: Record, seat: int) -> str:
    levels = Counter(each.bot for each in record.participants if each.bot)
    bots = listed(counted(count, f"{level} bot") for level, count in levels.items())
    result = place(record.game.view(None), seat)
    return f"{challenger(record, seat)} came {result} against {bots}{_caveats_of(record, seat)}."


def verdict(own: Record, theirs: Record, seat: int) -> str:
    """The score decides, and then the place."""
    mine, other = (_merit(record.game.view(None), seat) for record in (own, theirs))
    name = challenger(theirs, seat)
    them = name.lower() if theirs.names[seat] == NAMELESS else name
    if mine == other:
        return f"You are level with {them}."
    how = "" if mine[0] != other[0] else " by a better place"
    if mine < other:
        return f"{name} stays ahead{how}."
    return f"You beat {them}{how}!"


def _merit(view: View, seat: int) -> tuple[int, int]:
    return view.player(seat).points, -view.ranking.index(seat)


def _was_helped(record: Record, seat: int) -> bool:
    history = record.game.history
    return any(history[move].seat == seat for move in record.occasion.stood_in)
