"""Your record, from the summaries of the games that a device played alone against bots."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import Final

from timebandits.bots import LEVELS
from timebandits.protocol.replies import ReviewedInfo, TallyInfo, YourRecordReply
from timebandits.server.store import MIXED, Summary
from timebandits.text.looking_back import move_up

LAST_REVIEWS: Final = 30
LAST_GAMES: Final = 20  # that decide whether a level is mastered
FEWEST_GAMES: Final = 5
CLEAR_LEAD: Final = 1.645  # standard deviations: luck alone gives that one time in twenty


def day_of(now: float, own: str | None = None) -> str:
    """The player's own date, as far as any time zone could have it, or else the UTC date."""
    utc = datetime.fromtimestamp(now, UTC).date().isoformat()
    return min(max(own or utc, days_after(utc, -1)), days_after(utc, 1))


def first_tries(games: Iterable[Summary], deal: Callable[[Summary], str | None]) -> list[Summary]:
    """One game for each deal, the oldest first: the one that ended first, or has got furthest.

    Two devices can each have a try at one deal. Choosing here, and not when their games are
    brought together, makes the choice the same in whatever order they were.
    """
    firsts: dict[object, Summary] = {}
    for game in sorted(games, key=_precedence):
        firsts.setdefault(deal(game) or id(game), game)
    return sorted(firsts.values(), key=lambda game: game.active)


def first_try(games: Sequence[Summary], day: str) -> Summary | None:
    return min((game for game in games if game.day == day), key=_precedence, default=None)


def on_record(games: Sequence[Summary]) -> list[Summary]:
    return first_tries(games, lambda game: game.day)


def streak(games: Sequence[Summary], today: str, now: float) -> int:
    """Days in a row with a finished heist. Today's may be still to come."""
    played = {
        game.day: game
        for game in sorted(games, key=_precedence, reverse=True)
        if game.day and game.status == "over" and not game.by_bot
    }
    run, later, dealt = 0, today, now
    # One may be dated tomorrow, for a player who has travelled west or who played by UTC.
    for day in sorted((day for day in played if day <= days_after(today, 2)), reverse=True):
        game = played[day]
        if game.dealt is None and dealt:  # its day went by UTC, and so did the chance to follow it
            later = min(later, day_of(dealt))
        if later > days_after(day, 1):
            break
        run, later, dealt = run + 1, day, game.dealt or 0
    return run


def your_record(
    games: Sequence[Summary], today: str, now: float, usual_rules: str, kept: Container[str]
) -> YourRecordReply:
    """`kept` has the codes of the games that can still be opened."""
    decided = [game for game in on_record(games) if game.won is not None]
    played = Counter((game.rules, game.level, len(game.scores)) for game in decided)
    won = Counter((game.rules, game.level, len(game.scores)) for game in decided if game.won)
    tallies = [
        TallyInfo(rules, level, players, played[rules, level, players], won[rules, level, players])
        for rules in sorted({at[0] for at in played}, key=lambda name: (name != usual_rules, name))
        for level in (*LEVELS, MIXED)
        for players in sorted(at[2] for at in played if at[:2] == (rules, level))
    ]
    reviews = [
        ReviewedInfo(
            code=game.code if game.code in kept else "",
            updated=int(game.active),
            rules=game.rules,
            won=bool(game.won),
            best_moves=game.best_moves,
            decisions=game.decisions,
            luck=game.luck,
            play=game.play,
        )
        for game in decided
        if game.luck is not None and game.play is not None
    ]
    advice = _next_level([game for game in decided if game.rules == usual_rules])
    return YourRecordReply(tallies, streak(games, today, now), reviews[-LAST_REVIEWS:], *advice)


def _precedence(game: Summary) -> tuple[object, ...]:
    to_go = 0 if game.status == "over" else 1 + (game.cards_left or 0)
    return to_go, game.active, game.scores, game.result


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def _next_level(decided: Sequence[Summary]) -> tuple[str | None, str]:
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
