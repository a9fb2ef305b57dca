"""The small networks that training/train_hard.py makes, run with NumPy alone."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from timebandits.bots.neural.inputs import CHOICE_WIDTH, GROUPS, outlook_width

Floats = NDArray[np.float32]
Rows = NDArray[np.uint8]


def weights_name(duel: bool) -> str:
    return "duel.npz" if duel else "crowd.npz"


class Network:
    """An instinct, which reads the outlook alone, and a judge, which sees every hand."""

    def __init__(self, duel: bool) -> None:
        self._outlook = outlook_width(duel)
        with files(__package__).joinpath(weights_name(duel)).open("rb") as file:
            stored = np.load(file)
            # Column by column, which is three times as fast where there is no BLAS.
            self._instinct, self._judge = (
                [
                    stored[name].astype(np.float32, order="F")
                    for name in stored
                    if name.startswith(part)
                ]
                for part in ("instinct", "judge")
            )

    def preferences(self, rows: Rows) -> Floats:
        """A score for each of the CHOICES: the log of its odds, or minus infinity if illegal."""
        scores = _forward(self._instinct, rows[:, : self._outlook])[:, :CHOICE_WIDTH]
        return np.where(rows[:, -CHOICE_WIDTH:], scores, np.float32(-np.inf))

    def suspicions(self, rows: Rows) -> Floats:
        """For the hands on the left and the right: the log odds of holding each group of cards."""
        scores = _forward(self._instinct, rows[:, : self._outlook])[:, CHOICE_WIDTH:]
        return scores.reshape(len(rows), -1, GROUPS)

    def chances(self, rows: Rows, players: int) -> Floats:
        """Each seat's chance of winning, clockwise from the mover."""
        scores = _forward(self._judge, rows[:, :-CHOICE_WIDTH])[:, :players]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances


def _forward(layers: list[Floats], rows: Rows) -> Floats:
    values = rows.astype(np.float32)
    for index in range(0, len(layers), 2):
        if index:
            np.maximum(values, 0, out=values)
        values = values @ layers[index]
        values += layers[index + 1]
    return values


network_for = cache(Network)
