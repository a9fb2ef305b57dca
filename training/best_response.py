"""How exploitable is `hard`'s instinct? Train a two-player opponent against it alone, and see.

    python -m training.best_response MINUTES WEIGHTS.npz

The opponent starts as a copy of the instinct, which is frozen and always takes its first choice.
With 0 minutes, the weights are only scored. It needs PyTorch.
"""

import sys
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from timebandits.adapters.batch import Batch
from timebandits.bots.neural.network import Network, network_for, weights_file
from timebandits.engine import PUBLISHED
from training.learner import train
from training.matches import GAMES, Matches


class AgainstInstinct(Matches):
    """The instinct has seat 1."""

    def __init__(self, seed, deal_again=True):
        super().__init__(
            [Batch(GAMES, 2, seed, clues=True, skip_forced=True, deal_again=deal_again)]
        )

    def learning(self):
        return self.movers == 0

    def first_choices(self, network, games):
        return self.actions[network.preferences(self.rows[games]).argmax(1)]

    def play(self, actions, playing=True):
        frozen = ~self.learning() & playing
        actions[frozen] = self.first_choices(network_for(2, PUBLISHED), frozen)
        return super().play(actions)


def share_won(network, batches=50):
    """On deals that it has not trained on, each played to its end."""
    won = 0
    for seed in range(batches):
        matches = AgainstInstinct(1000 + seed, deal_again=False)
        playing = np.ones(GAMES, bool)
        while playing.any():
            actions, mine = matches.advice(), matches.learning() & playing
            actions[mine] = matches.first_choices(network, mine)
            winners = matches.play(actions, playing)
            won += (winners == 0).sum()
            playing &= winners < 0
    return won / (batches * GAMES), batches * GAMES


def main(minutes, path):
    threadpool_limits(1)
    if float(minutes):
        train(AgainstInstinct(seed=1), float(minutes), path, start=weights_file(2))
    share, games = share_won(Network(2, PUBLISHED, Path(path)))
    margin = 1.96 * (share * (1 - share) / games) ** 0.5
    print(f"The best response won {share:.1%} (±{margin:.1%}) of {games:,} games.")


if __name__ == "__main__":
    main(*sys.argv[1:])
