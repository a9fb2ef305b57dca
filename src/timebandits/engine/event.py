"""One line of a game's public history."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from timebandits.engine.cards import Card
from timebandits.engine.moves import Move, Question


@final
@mypyc_attr(acyclic=True)
class Event:
    """A move, and what it set off."""

    def __init__(
        self,
        seat: int,
        turn: int,
        question: Question,
        move: Move,
        danger: Card | None,
        drew: int,
        skipped: tuple[int, ...],
        next_turn: int | None,
        luck: int,
    ) -> None:
        self.seat: Final = seat  # who moved
        self.turn: Final = turn  # whose turn it was
        self.question: Final = question
        self.move: Final = move
        self.danger: Final = danger  # the danger being faced when the question was asked
        self.drew: Final = drew  # cards that an ability drew for the mover
        self.skipped: Final = skipped  # the seats that then missed a turn
        self.next_turn: Final = next_turn  # the seat whose turn then began
        self.luck: Final = luck  # the cards that this seat drew

    def _fields(self) -> tuple[object, ...]:
        move = (self.seat, self.turn, self.question, self.move, self.danger)
        return (*move, self.drew, self.skipped, self.next_turn, self.luck)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return Event, self._fields()

    def __repr__(self) -> str:
        return f"<Event seat {self.seat} at {self.question}: {self.move}>"
