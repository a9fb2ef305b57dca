"""A network's sums without NumPy, for the site.

NumPy has no BLAS in a browser, and multiplies twenty times slower. Compiled loops can skip most of
the work: a position differs little from the one before it, and most hidden units are at zero.
"""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, u8


@final
class Layer:
    def __init__(self, weights: list[list[float]], biases: list[float]) -> None:
        """A row of weights for each input."""
        self._weights = vec[vec[float]]([vec[float](row) for row in weights])
        self._biases = vec[float](biases)
        self.inputs: i64 = len(weights)
        self.sums = vec[float](biases)
        # The inputs that are yet to be added in. There is room to fill up the last four.
        self._noted: i64 = 0
        self._indexes = vec[i64]([0] * (len(weights) + 3))
        self._amounts = vec[float]([0.0] * (len(weights) + 3))

    def reset(self) -> None:
        sums, biases = self.sums, self._biases
        for unit in range(len(sums)):
            sums[unit] = biases[unit]

    def note(self, index: i64, amount: float) -> None:
        self._indexes[self._noted] = index
        self._amounts[self._noted] = amount
        self._noted += 1

    def add_up(self) -> None:
        """Four inputs at a time, so that the sums are read and written less often."""
        while self._noted & 3:
            self.note(0, 0.0)
        sums, weights, at, amounts = self.sums, self._weights, self._indexes, self._amounts
        for n in range(0, self._noted, 4):
            a, b, c, d = weights[at[n]], weights[at[n + 1]], weights[at[n + 2]], weights[at[n + 3]]
            p, q, r, s = amounts[n], amounts[n + 1], amounts[n + 2], amounts[n + 3]
            # Always so. It lets the C compiler drop the loop's bounds checks.
            if len(a) == len(b) == len(c) == len(d) == len(sums):
                for unit in range(len(sums)):
                    sums[unit] += (p * a[unit] + q * b[unit]) + (r * c[unit] + s * d[unit])
        self._noted = 0

    def follow(self, before: "Layer") -> None:
        self.reset()
        values = before.sums
        for index in range(len(values)):
            if values[index] > 0.0:
                self.note(index, values[index])
        self.add_up()


def forward(layers: list[Layer], rows: bytes) -> vec[float]:
    """The outputs for each row of inputs. Both lie end to end."""
    first, outputs = layers[0], layers[-1].sums
    given, held = vec[u8](rows), vec[u8](bytes(first.inputs))
    count = len(given) // first.inputs
    results = vec[float]([0.0] * (count * len(outputs)))
    first.reset()
    for row in range(count):
        for index in range(first.inputs):
            value = given[row * first.inputs + index]
            if value != held[index]:
                first.note(index, float(i64(value) - i64(held[index])))
                held[index] = value
        first.add_up()
        for depth in range(1, len(layers)):
            layers[depth].follow(layers[depth - 1])
        for unit in range(len(outputs)):
            results[row * len(outputs) + unit] = outputs[unit]
    return results
