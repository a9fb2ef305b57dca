"""Exact sums over deals, and the intervals that follow from them.

Deals are independent of each other, and nothing within a deal is assumed to be. So each figure is
the mean of one whole number a deal, and sums of whole numbers are the same in any order.
"""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

import numpy as np

from timebandits.lab.games import Counts

RISK: Final = 0.05
Z: Final = NormalDist().inv_cdf(1 - RISK / 2)
FEWEST_DEALS: Final = 30  # below this, a mean is too far from normal to have an interval


class Estimate(NamedTuple):
    """A figure and its 95% interval. The ends are None if there were too few deals."""

    value: float
    low: float | None
    high: float | None


class Change(NamedTuple):
    """A difference measured on the same deals."""

    estimate: Estimate
    beyond_noise: bool


@dataclass(frozen=True)
class Tally:
    """Some measures of each of several rivals (rule sets, or bots) on the same deals."""

    deals: int
    sums: Counts  # by rival and measure
    products: Counts  # by rival, rival and measure
    totals: Counts  # by rival: anything else that adds up

    @classmethod
    def of(cls, values: Counts, totals: Counts) -> "Tally":
        """From `values` by rival, measure and deal."""
        products = np.einsum("amd,bmd->abm", values, values)
        return cls(values.shape[2], values.sum(axis=2), products, totals)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals,
            self.sums + other.sums,
            self.products + other.products,
            self.totals + other.totals,
        )

    def mean(self, rival: int, measure: int, out_of: int = 1) -> Estimate:
        total, squares = self._moments(rival, measure)
        return self._mean(total, squares, out_of)

    def share(self, rival: int, measure: int, out_of: int = 1) -> Estimate:
        """Wilson's interval, for as many independent games as the deals are worth."""
        total, squares = self._moments(rival, measure)
        # The spread is judged with one deal all won and one all lost added, so that it is never
        # zero. At one game a deal, `games` comes out as the number of deals.
        smoothed = (total / out_of + 1) / (self.deals + 2)
        variance = (squares / out_of**2 + 1) / (self.deals + 2) - smoothed**2
        games = self.deals * smoothed * (1 - smoothed) / variance
        share = total / (out_of * self.deals)
        middle = share + Z**2 / (2 * games)
        reach = Z * sqrt(share * (1 - share) / games + (Z / (2 * games)) ** 2)
        low, high = ((middle + side * reach) / (1 + Z**2 / games) for side in (-1, 1))
        return Estimate(share, low if share > 0 else 0.0, high if share < 1 else 1.0)

    def change(
        self, rivals: tuple[int, int], measure: int, out_of: tuple[int, int], comparisons: int
    ) -> Change:
        """The second rival less the first.

        By Bonferroni's rule, noise alone passes for real in at most one run in twenty, counting
        all the comparisons together.
        """
        old, new = rivals
        old_out_of, new_out_of = out_of
        old_total, old_squares = self._moments(old, measure)
        new_total, new_squares = self._moments(new, measure)
        estimate = self._mean(
            new_total * old_out_of - old_total * new_out_of,
            new_squares * old_out_of**2
            + old_squares * new_out_of**2
            - 2 * int(self.products[old, new, measure]) * old_out_of * new_out_of,
            old_out_of * new_out_of,
        )
        if estimate.high is None:
            return Change(estimate, False)
        error = (estimate.high - estimate.value) / Z
        strict = NormalDist().inv_cdf(1 - RISK / (2 * comparisons))
        return Change(estimate, abs(estimate.value) > strict * error)

    def _moments(self, rival: int, measure: int) -> tuple[int, int]:
        return int(self.sums[rival, measure]), int(self.products[rival, rival, measure])

    def _mean(self, total: int, squares: int, out_of: int) -> Estimate:
        mean = total / (self.deals * out_of)
        if self.deals < FEWEST_DEALS:
            return Estimate(mean, None, None)
        spread = sqrt((squares * self.deals - total**2) / (self.deals - 1))
        reach = Z * spread / (self.deals * out_of)
        return Estimate(mean, mean - reach, mean + reach)
