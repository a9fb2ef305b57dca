"""Steps a second of the PettingZoo environment, beside two other card games' environments.

Each plays random legal actions for two players on one core, with resets included. Every step
builds the observation of the player to move and its legal actions, and picks one with
`legal[int(random() * len(legal))]`. The steps that retire a finished PettingZoo agent are timed but
not counted. Texas Hold'em runs as PettingZoo ships it, and again without its wrappers, since ours
has none. Each figure is the best of five rounds taken in turn, in CPU time.

These are different games with different observations: the figures compare what an environment
costs a training loop, and no more. It needs the extra `bench`.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import random
from typing import Any

import pettingzoo

from timebandits.adapters.pettingzoo import env

ROUNDS = 5


def aec_game(table: Any) -> int:
    table.reset()
    steps = 0
    for _ in table.agent_iter():
        seen, _, over, cut_short, _ = table.last()
        if over or cut_short:
            table.step(None)
        else:
            legal = seen["action_mask"].nonzero()[0]
            table.step(legal[int(random() * len(legal))])
            steps += 1
    return steps


def rlcard_game(table: Any) -> int:
    seen, _ = table.reset()
    steps = 0
    while not table.is_over():
        legal = list(seen["legal_actions"])
        seen, _ = table.step(legal[int(random() * len(legal))])
        steps += 1
    return steps


def steps_a_second(play_game: Callable[[], int], seconds: float) -> float:
    started, steps = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        steps += sum(play_game() for _ in range(10))
    return steps / spent


def main() -> None:
    import rlcard

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0, help="of each round")
    seconds = parser.parse_args().seconds
    holdem = partial(pettingzoo.make, "aec", "classic/texas_holdem-v4")
    games = {
        "Time Bandits": partial(aec_game, env(players=2)),
        "Time Bandits, six players": partial(aec_game, env(players=6)),
        "PettingZoo Texas Hold'em": partial(aec_game, holdem()),
        "The same, unwrapped": partial(aec_game, holdem().unwrapped),
        "RLCard UNO": partial(rlcard_game, rlcard.make("uno")),
    }
    rounds = [[steps_a_second(game, seconds) for game in games.values()] for _ in range(ROUNDS)]
    best = [max(rates) for rates in zip(*rounds, strict=True)]
    print(f"{'':28}{'steps/s':>10}{'ours is':>10}")
    for name, rate in zip(games, best, strict=True):
        print(f"{name:28}{rate:10,.0f}{best[0] / rate:9.1f}x")


if __name__ == "__main__":
    main()
