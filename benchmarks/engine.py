"""Random decisions a second on one core, beside OpenSpiel's Crazy Eights.

    python -m benchmarks.engine

They are different games, so this compares engines and not rules. OpenSpiel's deals and draws count
as decisions, and ours do not. The two sides take turns for five rounds; each figure is a median of
CPU time, setting up each game included.

- Python loop: `legal_moves()` and `play()`, or `legal_actions()` and `apply_action()`, both picking
  with `moves[int(random() * len(moves))]`.
- In bulk: `simulate` with random bots and its whole report, or `RandomRolloutEvaluator` inside
  `MCTSBot`'s search in C++. Its rollouts are counted from the search tree. Their length is the mean
  of rollouts from the same position driven from Python, which is a few moves in its favour.
"""

import resource
import statistics
import time
from random import Random, random

import pyspiel

from timebandits import Game
from timebandits.engine import COMPILED
from timebandits.lab import simulate

CRAZY_EIGHTS = pyspiel.load_game("crazy_eights")
PLAYERS = 4
ROUNDS = 5
ROLLOUTS_A_LEAF = 200


def our_loop(games=3000):
    decisions = 0
    for seed in range(games):
        game = Game(players=PLAYERS, seed=seed)
        while not game.is_over:
            moves = game.legal_moves()
            game.play(moves[int(random() * len(moves))])
            decisions += 1
    return decisions


def their_loop(games=3000, start=CRAZY_EIGHTS.new_initial_state):
    decisions = 0
    for _ in range(games):
        state = start()
        while not state.is_terminal():
            moves = state.legal_actions()
            state.apply_action(moves[int(random() * len(moves))])
            decisions += 1
    return decisions


def our_bulk(games=150_000):
    return simulate(players=PLAYERS, games=games, bots=["random"], seed=1).results[0].decisions


def their_bulk():
    """A function that searches from a first real choice, and counts the rollouts' decisions."""
    chance, state = Random(1), CRAZY_EIGHTS.new_initial_state()
    while state.is_chance_node() or len(state.legal_actions()) < 2:
        state.apply_action(chance.choice(state.legal_actions()))
    length = their_loop(2000, state.clone) / 2000

    def search():
        evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS_A_LEAF, 1)
        bot = pyspiel.MCTSBot(CRAZY_EIGHTS, evaluator, 2, 200, 1000, False, 1, False)
        return bot.mcts_search(state).explore_count * ROLLOUTS_A_LEAF * length

    return search


def rate(run):
    started = time.process_time()
    return run() / (time.process_time() - started)


def compare(title, ours, theirs):
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    our_rate, their_rate = map(statistics.median, zip(*rounds, strict=True))
    print(f"{title:<12}{our_rate:>14,.0f}{their_rate:>14,.0f}{our_rate / their_rate:>8.2f}x")


def main():
    print(f"The engine is {'compiled' if COMPILED else 'interpreted'}.")
    print(f"{'':<12}{'Time Bandits':>14}{'Crazy Eights':>14}{'Ratio':>9}")
    compare("Python loop", our_loop, their_loop)
    compare("In bulk", our_bulk, their_bulk())
    for games in (100_000, 1_000_000):
        our_bulk(games)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"Peak resident size after {games:,} games: {peak:,} (KiB on Linux)")


if __name__ == "__main__":
    main()
