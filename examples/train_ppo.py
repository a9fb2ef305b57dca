"""Trains an agent through the PettingZoo environment, and scores it against `random`.

pip install ".[train]"
python examples/train_ppo.py
"""

import argparse

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from timebandits import make_bot
from timebandits.adapters.pettingzoo import env

AGENT = "player_0"  # heights are drawn by lot, so it goes first in half of the games


class AgainstBot(gymnasium.Env):
    """One seat of a two-player table, as a single-agent environment for the library."""

    def __init__(self, level="random"):
        self.table, self.level = env(players=2), level
        self.action_space = self.table.action_space(AGENT)
        self.observation_space = self.table.observation_space(AGENT)["observation"]

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.table.reset(seed=seed)
        self.bot = make_bot(self.level, seed=int(self.np_random.integers(2**63)))
        return self.next_choice()[0], {}

    def step(self, action):
        self.table.step(action)
        return self.next_choice()

    def action_masks(self):
        return self.seen["action_mask"]

    def next_choice(self):
        """Play the bot's moves, and the agent's where it has only one."""
        table = self.table
        while not table.terminations[AGENT]:
            view = table.view(table.agent_selection)
            if table.agent_selection == AGENT and len(view.legal_moves()) > 1:
                break
            table.step(self.bot.choose(view).order)
        self.seen = table.observe(AGENT)
        return self.seen["observation"], table.rewards[AGENT], table.terminations[AGENT], False, {}


class Scaled(gymnasium.ObservationWrapper):
    """Counts run from 0 to about 80, and a network learns better from numbers near 1."""

    def __init__(self, game):
        super().__init__(game)
        self.observation_space = gymnasium.spaces.Box(0, np.inf, game.observation_space.shape)

    def observation(self, observation):
        return np.log1p(observation, dtype=np.float32)


def wins(agent, games):
    game, won = Scaled(AgainstBot()), 0
    for seed in range(10**6, 10**6 + games):  # deals that it has not trained on
        (seen, _), over = game.reset(seed=seed), False
        while not over:
            mask = game.unwrapped.action_masks()
            action, _ = agent.predict(seen, action_masks=mask, deterministic=True)
            seen, reward, over, _, _ = game.step(action)
        won += reward > 0
    return won


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--games", type=int, default=2000, help="to score the agent on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="keep the agent, for MaskablePPO.load")
    options = parser.parse_args()

    torch.set_num_threads(1)  # the network is too small to gain from more
    tables = make_vec_env(AgainstBot, n_envs=32, wrapper_class=Scaled)
    agent = MaskablePPO(
        "MlpPolicy",
        tables,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=2e-3,
        gamma=1.0,
        seed=options.seed,
        verbose=1,
    )
    agent.learn(options.steps, log_interval=10)
    if options.save:
        agent.save(options.save)
    won = wins(agent, options.games)
    print(f"The agent beat random in {won} of {options.games} games: {won / options.games:.1%}")


if __name__ == "__main__":
    main()
