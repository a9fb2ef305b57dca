"""Questions, and the moves that answer them."""

from enum import StrEnum
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from timebandits.engine.cards import Card, plain
from timebandits.engine.packed import DREAMER, FIDGIT, PASS, STRUTTER, USE, one, role_of
from timebandits.engine.rules import Rules


class IllegalMove(ValueError):  # noqa: N818
    """A move that the rules do not allow now. The game is unchanged."""


class Question(StrEnum):
    TRAVEL = "travel"
    DESTINATION = "destination"
    RECRUIT = "recruit"
    STEAL = "steal"
    THREATEN = "threaten"
    DEFEND = "defend"
    FORFEIT = "forfeit"
    DISCARD = "discard"
    PAY = "pay"


# By the table's number for each; the last is for a game that is over.
QUESTIONS: Final[tuple[Question | None, ...]] = (*Question, None)


@final
@mypyc_attr(acyclic=True)
class Move:
    """A card's name, `use <Character>` or `pass`. It equals its own text."""

    def __init__(self, card: Card | None, is_use: bool = False, order: int = 0) -> None:
        self.card: Final = card
        self.is_use: Final = is_use
        self.is_pass: Final = card is None
        self.text: Final = "pass" if card is None else ("use " if is_use else "") + card.name
        role = PASS if card is None else role_of(card)
        self.action: Final[i64] = USE + role if is_use else role
        self.packed: Final[i64] = 0 if card is None else one(role)
        self.order: Final[i64] = order  # its place among all the moves of its rules

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Move):
            return self.text == other.text
        return isinstance(other, str) and self.text == other

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.card, self.is_use, self.order)


@final
class Vocabulary:
    """Every move under some rules, in the order in which legal moves are listed."""

    def __init__(self, rules: Rules) -> None:
        cards = sorted(rules.cards, key=role_of)
        usable = [card for card in cards if role_of(card) in (FIDGIT, STRUTTER, DREAMER)]
        plays = [Move(card, False, order) for order, card in enumerate(cards)]
        uses = [Move(card, True, len(plays) + order) for order, card in enumerate(usable)]
        self.passing: Final = Move(None, False, len(plays) + len(uses))
        self.cards: Final = plays
        self.uses: Final = uses
        self.moves: Final = [*plays, *uses, self.passing]
        self.by_text: Final = {move.text: move for move in self.moves}
        self.by_plain_text: Final = {plain(move.text): move for move in self.moves}
        self.uncut: Final = [self.by_text[card.name] if card else None for card in rules.uncut]

    def find(self, move: object) -> Move | None:
        """The move meant by a Move, a Card, or text in any letter case."""
        text = move.text if isinstance(move, Move) else str(move)
        found = self.by_text.get(text)
        return found if found is not None else self.by_plain_text.get(plain(text))


vocabulary_of: Final = lru_cache(maxsize=128)(Vocabulary)


def cards_of(moves: list[Move]) -> tuple[Card, ...]:
    return tuple([move.card for move in moves if move.card is not None])


def insert_in_order(moves: list[Move], move: Move) -> None:
    index = len(moves)
    moves.append(move)
    while index > 0 and moves[index - 1].order > move.order:
        moves[index] = moves[index - 1]
        index -= 1
    moves[index] = move


def position(moves: list[Move], move: Move) -> int:
    """Where a move of the same vocabulary stands in a list, or -1."""
    for index in range(len(moves)):
        if moves[index] is move:
            return index
    return -1
