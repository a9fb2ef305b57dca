"""The games that `hard` learns from: a mix of opponents, player counts and house rules."""

import random

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.bots.easy import EasyBot
from timebandits.bots.neural.clues import Clues
from timebandits.bots.neural.inputs import row_width
from timebandits.bots.neural.rollout import BY_HABIT, CARELESS, LEARNED, Rollout
from timebandits.bots.normal import NormalBot
from timebandits.engine import CARDS, PUBLISHED, Kind, Rules
from timebandits.engine.core.dice import Dice
from timebandits.engine.core.numbers import Numbers
from training.tune_normal import NAMES, bot


def house_rules(chance):
    """Within what `hard` calls familiar."""

    def sometimes(usual, *others):
        return chance.choice(others) if chance.random() < 0.3 else usual

    spare = [card.name for card in CARDS if card.kind is not Kind.TREASURE]
    return Rules(
        deal=sometimes(4, [chance.randint(2, 7) for _ in range(6)]),
        draw=sometimes(2, 3, 3, 4),
        hand_limit=sometimes(5, 4, 6, 7),
        turns_missed=sometimes(2, 1, 1, 3),
        kevin_draws=sometimes(3, 2, 4),
        fidgit_price=sometimes(2, 1, 3),
        strutter_price=sometimes(2, 1, 3),
        dreamer_price=sometimes(3, 2, 4),
        tie_breaks=chance.choice(
            [
                ("characters", "height"),
                ("characters", "treasures in hand", "height"),
                ("characters", "treasures in hand", "latest in turn order"),
            ]
        ),
        remove=chance.sample(spare, sometimes(0, 5, 15, 30)),
    )


class Matches:
    """Many games side by side, each waiting at a choice of the network's."""

    def __init__(self, duel, games, seed):
        self.chance = chance = random.Random(seed)
        self.dice = Dice(seed)
        normal = NormalBot()
        habits = normal.duel if duel else normal.crowd
        # Other people's rules of thumb, imitated by shaking normal's numbers hard.
        self.strangers = [
            bot([getattr(habits, name) + chance.gauss(0, 45) for name in NAMES]) for _ in range(200)
        ]
        self.normal, self.easy = normal, EasyBot(seed)
        self.rollouts = [
            Rollout(
                Numbers(
                    house_rules(chance) if chance.random() < 0.2 else PUBLISHED,
                    2 if duel else chance.choice((3, 3, 4, 4, 4, 4, 5, 6)),
                )
            )
            for _ in range(games)
        ]
        self.players = np.array([rollout.table.numbers.players for rollout in self.rollouts])
        self.width = row_width(duel)
        self.bytes = vec[u8]([0] * (games * self.width))
        self.rows = np.frombuffer(self.bytes, np.uint8).reshape(games, -1)
        for index, rollout in enumerate(self.rollouts):
            self.deal(rollout)
            rollout.write(self.bytes, index * self.width)

    def opponent(self):
        lot = self.chance.random()
        if lot < 0.35:
            return None, LEARNED
        if lot < 0.75:
            return self.normal, BY_HABIT
        if lot < 0.96:
            return self.chance.choice(self.strangers), BY_HABIT
        return self.easy, CARELESS

    def deal(self, rollout):
        players = len(rollout.scripts)
        seats = [(None, LEARNED), *(self.opponent() for _ in range(players - 1))]
        rollout.scripts = [script for script, _ in seats]
        rollout.styles = vec[i64]([style for _, style in seats])
        while True:
            rollout.clues = Clues(players)
            rollout.state.shuffle(self.dice)
            rollout.state.start(vec[i64](self.dice.order(players)))
            if rollout.run():
                return

    def movers(self):
        return np.array([rollout.table.to_move() for rollout in self.rollouts])

    def advice(self):
        """The action that `normal` would take in each game."""
        return np.array(
            [
                self.normal.decide(rollout.table, rollout.state.hands[rollout.table.to_move()])
                for rollout in self.rollouts
            ]
        )

    def play(self, actions):
        """Returns the winner of each game that ended and was dealt again, and otherwise -1."""
        winners = np.full(len(self.rollouts), -1)
        for index, (rollout, action) in enumerate(
            zip(self.rollouts, actions.tolist(), strict=True)
        ):
            rollout.play(action)
            if not rollout.run():
                winners[index] = rollout.state.winner()
                self.deal(rollout)
            rollout.write(self.bytes, index * self.width)
        return winners
