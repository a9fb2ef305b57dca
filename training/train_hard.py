"""Train `hard`'s networks by self-play, and write their weights into the package.

    python -m training.train_hard duel|crowd|legends_duel|legends_crowd MINUTES [START.npz]

It needs PyTorch, and counts minutes of CPU on one core. START is a file of weights to go on from.
"""

import sys
import time

from timebandits import load_rules
from timebandits.bots.neural.network import weights_file
from training.learner import train
from training.matches import mixed_matches

NETWORKS = {
    "duel": (2, "published"),
    "crowd": (3, "published"),
    "legends_duel": (2, "legends"),
    "legends_crowd": (3, "legends"),
}


def main(name, minutes, start=None):
    players, preset = NETWORKS[name]
    rules = load_rules(preset)
    matches = mixed_matches(players == 2, rules, seed=time.time_ns() if start else 1)
    train(matches, float(minutes), weights_file(players, rules), start)


if __name__ == "__main__":
    main(*sys.argv[1:])
