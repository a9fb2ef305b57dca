"""The lots that stand in for heights."""

from collections.abc import Sequence


def passed_round(height_order: Sequence[int], ranks: Sequence[int]) -> list[int]:
    """The next game's order of seats, in which the first of each group of equals goes last.

    `ranks` has a height for each seat, or is empty if all drew lots. Over an evening, this passes
    the first turn and the last tie-break round.
    """
    equals: dict[int, list[int]] = {}
    for seat in height_order:
        equals.setdefault(ranks[seat] if ranks else 0, []).append(seat)
    return [seat for first, *rest in equals.values() for seat in (*rest, first)]
