"""How far a player may take moves back without learning anything by it."""

from collections.abc import Sequence

from timebandits.engine import Event


def undoable(history: Sequence[Event], seat: int) -> int:
    """The number of last moves that this seat may take back.

    Undo stops at the last card drawn, and at the last answer from another seat.
    """
    moves = 0
    for event in reversed(history):
        if event.seat != seat or event.drew or event.luck:
            break
        moves += 1
    return moves
