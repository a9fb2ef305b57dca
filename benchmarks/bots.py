"""How strong the bots are, and how well the review's chances are calibrated.

    python -m benchmarks.bots [levels|hard|crowd|flat|approaches|calibration ...]

Matches are the arena's: paired deals with seats rotated, from a seed that no tuning used. Thinking
time is CPU time for each real decision.
"""

import sys
from functools import partial

import numpy as np

from benchmarks.flat import Flat
from timebandits import Game, make_bot
from timebandits.coach.reviews import chances
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.lab import arena

SEED = 20_270_101


def instinct_alone():
    return make_bot("hard", search=0)


def flat_5ms(seed):
    return Flat(seed, think_ms=5)


def match(bot, against, players=2, games=2000):
    standings = arena([bot, against], players=players, games=games, seed=SEED, jobs=1)
    name = getattr(bot, "__name__", bot)
    ours, theirs = sorted(standings.bots, key=lambda each: each.name != name)
    value, low, high = ours.share
    print(
        f"{ours.name} ({ours.think_ms:.2f} ms) against {players - 1} {theirs.name} "
        f"({theirs.think_ms:.2f} ms): {value:.1%} ({low:.1%} to {high:.1%}) of {standings.games:,}",
        flush=True,
    )


def levels():
    match("normal", "random", games=60_000)
    for players in PLAYER_COUNTS:
        match("easy", "random", players, 60_000)
        match("normal", "easy", players, 60_000)


def hard():
    match("hard@5ms", "normal")
    match("hard@15ms", "normal")


def crowd():
    for players in PLAYER_COUNTS[1:]:
        match("hard@5ms", "normal", players, 3000)


def approaches():
    match(instinct_alone, "normal", games=10_000)
    match(instinct_alone, "normal", 4, 10_000)
    match(flat_5ms, "normal", games=1000)


def calibration(games=2000):
    """Every tenth position of games between `normal` bots, at each player count in turn."""
    bot, rated = make_bot("normal"), []
    for number in range(games):
        game = Game(PLAYER_COUNTS[number % len(PLAYER_COUNTS)], SEED + number)
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        for point in chances(game, every=10)[:-1]:
            rated += [(number, chance, seat == game.winner) for seat, chance in enumerate(point)]
    numbers, given, won = np.array(rated).T
    for middle in (0.1, 0.3, 0.5, 0.7, 0.9):
        near = abs(given - middle) <= 0.05
        share = won[near].mean()
        # Positions of one game are not independent, so the error is summed game by game.
        errors = np.bincount(numbers[near].astype(int), won[near] - share)
        margin = 1.96 * np.linalg.norm(errors) / near.sum()
        print(f"rated {given[near].mean():.1%}: {share:.1%} ± {margin:.1%} of {near.sum():,} won")


PARTS = {
    "levels": levels,
    "hard": hard,
    "crowd": crowd,
    "flat": partial(match, "hard@2.5ms", flat_5ms),
    "approaches": approaches,
    "calibration": calibration,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
