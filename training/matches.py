"""The games that `hard` learns from: a mix of opponents, player counts and house rules."""

import random

import numpy as np

from timebandits.adapters.batch import Batch
from timebandits.bots.actions import actions_of
from timebandits.bots.neural.inputs import choices, room
from timebandits.bots.normal import NormalBot
from timebandits.engine import CARDS, PUBLISHED, Kind, Rules
from timebandits.engine.core.numbers import numbers_of
from training.tune_normal import NAMES, bot

GAMES = 2048
CROWDS = (3, 3, 4, 4, 4, 4, 5, 6)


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


def league(chance, duel):
    """A function that draws an opponent. None is the network itself."""
    habits = NormalBot().duel if duel else NormalBot().crowd
    # Other people's rules of thumb, imitated by shaking normal's numbers hard.
    strangers = [
        bot([getattr(habits, name) + chance.gauss(0, 45) for name in NAMES]) for _ in range(200)
    ]

    def opponent():
        kinds = [None, "normal", chance.choice(strangers), "easy"]
        return chance.choices(kinds, [35, 40, 21, 4])[0]

    return opponent


def mixed_matches(duel, rules, seed):
    """Under the published rules, a fifth of the games have house rules instead."""
    chance = random.Random(seed)
    opponent = league(chance, duel)

    def batch(games, players, rules):
        def opponents():
            return [opponent() for _ in range(players - 1)]

        seed = chance.getrandbits(64)
        return Batch(games, players, seed, rules, opponents=opponents, clues=True, skip_forced=True)

    counts = [2] if duel else CROWDS
    varied = 50 if rules is PUBLISHED else 0
    batches = [batch(8, chance.choice(counts), house_rules(chance)) for _ in range(varied)]
    usual = (GAMES - 8 * varied) // len(counts)
    return Matches([batch(usual, players, rules) for players in counts] + batches)


class Matches:
    """Several batches as one, in the networks' terms: rows in, and choices out."""

    def __init__(self, batches):
        self.batches = batches
        self.rules = rules = batches[0].rules
        self.players = np.concatenate([[batch.players] * batch.games for batch in batches])
        self.ends = np.cumsum([batch.games for batch in batches])[:-1]
        self.room = room(batches[0].players)
        listed = list(actions_of(numbers_of(rules, self.room)).listed)
        # The action behind each choice; -1 for the use of an ability that is never paid for.
        self.actions = np.array(
            [listed.index(each) if each in listed else -1 for each in choices(self.room, rules)]
        )
        self.look([batch.reset() for batch in batches])

    def look(self, steps):
        self.movers = np.concatenate([step.seat for step in steps])
        self.rows = np.concatenate([batch.network_rows() for batch in self.batches])

    def advice(self):
        """The action that `normal` would take in each game."""
        return np.concatenate([batch.advice() for batch in self.batches])

    def learning(self):
        """The games in which the learner's choice counts."""
        return np.ones(len(self.rows), bool)

    def play(self, actions):
        """Returns the winner of each game that ended, and otherwise -1."""
        parts = zip(self.batches, np.split(actions, self.ends), strict=True)
        steps = [batch.step(part) for batch, part in parts]
        self.look(steps)
        return np.concatenate([np.where(step.done, step.reward.argmax(1), -1) for step in steps])
