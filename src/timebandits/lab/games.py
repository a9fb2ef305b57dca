"""Playing the numbered games of a run. Both ways of playing give the same rows."""

from collections.abc import Sequence
from time import thread_time_ns

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timebandits.bots import Bot
from timebandits.bots.own import BotError, failure
from timebandits.bots.policy import Policy
from timebandits.engine import Game, IllegalMove, Rules
from timebandits.engine.core.dice import bot_seed, deal_seed, seed_bits
from timebandits.lab.entrants import Entrant, is_policy
from timebandits.lab.playouts import (
    GAME_COLUMNS,
    SEAT_COLUMNS,
    Playouts,
    row_of,
    row_width,
    seat_zero_first,
)
from timebandits.lab.watcher import Watcher
from timebandits.text.words import listed

Counts = NDArray[np.int64]
# By name. A game's column holds a number for each game; a seat's column, such a line for each seat.
Columns = dict[str, Counts]


def play(
    rules: Rules,
    seated: Sequence[Entrant],
    seed: int,
    games: range,
    watched: bool = False,
    played: list[Game] | None = None,
) -> Columns:
    """The fastest way that these bots allow."""
    if not all(map(is_policy, seated)):
        return play_timed(rules, seated, seed, games, played)[0]
    bots = [entrant.make(0) for entrant in seated]
    playouts = Playouts(rules, [bot for bot in bots if isinstance(bot, Policy)])
    if games.step == 1:
        return _columns(playouts.run(seed, games.start, len(games), watched), len(seated))
    rows = [np.asarray(playouts.run(seed, game, 1, watched)) for game in games]
    return _columns(rows, len(seated))


def play_timed(
    rules: Rules,
    seated: Sequence[Entrant],
    seed: int,
    games: range,
    played: list[Game] | None = None,
) -> tuple[Columns, Counts]:
    """Through Game and View. Each seat's CPU nanoseconds and real decisions come back too.

    The games themselves are added to `played`.
    """
    players = len(seated)
    rows: list[int] = []
    clocks = [[0, 0] for _ in seated]
    for number in games:
        game = _deal(rules, players, deal_seed(seed_bits(seed), number))
        dealt = [game.view(seat).packed_hand for seat in range(players)]
        watcher = _play_out(game, seated, seed, number, clocks)
        if played is not None:
            played.append(game)
        views = [game.view(seat) for seat in range(players)]
        held = [view.table.layout.treasures_in(view.packed_hand) for view in views]
        rows += row_of(views[0].table, held, dealt, len(game.history), watcher)
    return _columns(rows, players), np.array(clocks, np.int64)


def _deal(rules: Rules, players: int, seed: int) -> Game:
    heights = seat_zero_first(Game(players, seed, rules=rules).height_order)
    return Game(players, seed, rules=rules, height_order=heights)


def _play_out(
    game: Game, seated: Sequence[Entrant], seed: int, number: int, clocks: list[list[int]]
) -> Watcher:
    watcher = Watcher()
    watcher.start(game.view(None).table)
    bots: list[Bot] = []
    seat = 0
    try:
        for seat, entrant in enumerate(seated):
            bots.append(entrant.make(bot_seed(seed_bits(seed), number, seat)))
        while (asked := game.to_move) is not None:
            seat = asked
            _move(game, seat, bots[seat], clocks[seat], watcher)
    except (Exception, SystemExit) as error:
        deed = error if isinstance(error, BotError) else failure(error)
        where = f"in deal {number + 1} of seed {seed}, at {game.question}"
        raise BotError(f"{where}: bot {seated[seat].name} {deed}") from error
    return watcher


def _move(game: Game, seat: int, bot: Bot, clock: list[int], watcher: Watcher) -> None:
    view = game.view(seat)
    started = thread_time_ns()
    move = bot.choose(view)
    clock[0] += thread_time_ns() - started
    legal = game.legal_moves()
    clock[1] += len({each.action for each in legal}) > 1  # two cards of a kind are one choice
    try:
        game.play(move)
    except IllegalMove:
        raise BotError(
            f"played the illegal move {str(move)!r:.60}; it could play {listed(legal, 'or')}"
        ) from None
    watcher.before(view.table, view.packed_hand, game.history[-1].move.action)
    watcher.after(game.view(None).table)


def _columns(rows: ArrayLike, players: int) -> Columns:
    # Turned once, so that all later arithmetic runs along unbroken memory.
    lines = np.asarray(rows, np.int64).reshape(-1, row_width(players)).T.copy()
    seats = lines[len(GAME_COLUMNS) :]
    return dict(zip(GAME_COLUMNS, lines, strict=False)) | {
        name: seats[index :: len(SEAT_COLUMNS)] for index, name in enumerate(SEAT_COLUMNS)
    }
