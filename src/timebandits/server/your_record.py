"""Your record, from the summaries of the games that a device played alone against bots."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import Final

from timebandits.bots import LEVELS
from timebandits.protocol.replies import LuckInfo, TallyInfo, YourRecordReply
from timebandits.server.store import MIXED, Summary
from timebandits.text.your_record import move_up

LAST_REVIEWS: Final = 30
LAST_GAMES: Final = 20  # that decide whether a level is mastered
FEWEST_GAMES: Final = 5
CLEAR_LEAD: Final = 1.645  # standard deviations: luck alone gives that one time in twenty


def day_of(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).date().isoformat()


def first_try(games: Sequence[Summary], day: str) -> Summary | None:
    return next((game for game in games if game.day == day), None)


def streak(games: Sequence[Summary], today: str) -> int:
    """Days in a row with a finished heist. Today's may be still to come."""
    days = {game.day for game in games if game.status == "over"}
    last, run = date.fromisoformat(today) - timedelta(today not in days), 0
    while (last - timedelta(run)).isoformat() in days:
        run += 1
    return run


def your_record(games: Sequence[Summary], today: str) -> YourRecordReply:
    """The games come oldest first."""
    decided = [game for game in games if game.won is not None]
    played = Counter((game.level, len(game.scores)) for game in decided)
    won = Counter((game.level, len(game.scores)) for game in decided if game.won)
    tallies = [
        TallyInfo(level, players, count, won[level, players])
        for level in (*LEVELS, MIXED)
        for players, count in sorted((at[1], n) for at, n in played.items() if at[0] == level)
    ]
    reviews = [
        LuckInfo(game.code, int(game.active), bool(game.won), game.luck, game.play)
        for game in decided
        if game.luck is not None and game.play is not None
    ]
    return YourRecordReply(tallies, streak(games, today), reviews[-LAST_REVIEWS:], *_next(decided))


def _next(decided: Sequence[Summary]) -> tuple[str | None, str]:
    """The level above the highest that is clearly beaten, until that has had a fair try."""
    recent = {
        level: [game for game in decided if game.level == level][-LAST_GAMES:] for level in LEVELS
    }
    for level, higher in reversed(list(pairwise(LEVELS))):
        if len(recent[higher]) >= FEWEST_GAMES:
            break
        games = recent[level]
        shares = [1 / len(game.scores) for game in games]
        wins, noise = sum(bool(game.won) for game in games), sum(p * (1 - p) for p in shares)
        if len(games) >= FEWEST_GAMES and wins - sum(shares) > CLEAR_LEAD * math.sqrt(noise):
            return higher, move_up(level, wins, len(games), sum(shares), higher)
    return None, ""
