"""The seeds and the clock that are handed to every host that a test starts."""

import json
from random import Random

USUAL_SEED = 1
LONGEST_DELAY = 0.8  # seconds: over twice the page's pause after a tap

seed = USUAL_SEED  # of every deal and bot; pytest's --seed
lag = None  # of the delays before a host's replies, if there are to be any; pytest's --lag
clock_ahead = 0  # seconds


def for_a_host():
    """As JSON. The delays are seconds, to be used in turn and round again; most are short."""
    dice = Random(lag)
    delays = [round(LONGEST_DELAY * dice.random() ** 3, 3) for _ in range(0 if lag is None else 97)]
    return json.dumps({"seed": seed, "delays": delays, "clock_ahead": clock_ahead})
