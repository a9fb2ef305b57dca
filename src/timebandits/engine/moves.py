"""Questions, and the moves that answer them."""

from bisect import bisect_left
from enum import StrEnum
from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.dice import REMOVED
from timebandits.engine.core.packed import PASS, USE, one
from timebandits.engine.rules.cards import Card, plain
from timebandits.engine.rules.roles import DREAMER, FIDGIT, ROLES, STRUTTER, role_of
from timebandits.engine.rules.ruleset import Rules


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

    def __init__(
        self, card: Card | None, is_use: bool = False, order: int = 0, copy: int = 0
    ) -> None:
        self.card: Final = card
        self.is_use: Final = is_use
        self.is_pass: Final = card is None
        self.text: Final = "pass" if card is None else ("use " if is_use else "") + card.name
        role = PASS if card is None else role_of(card)
        self.action: Final[i64] = USE + role if is_use else role
        self.packed: Final[i64] = 0 if card is None else one(role)
        self.order: Final[i64] = order  # its place among all the moves of its rules
        self.bit: Final[i64] = 1 << copy  # tells it from the other cards of its role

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
        return Move, (self.card, self.is_use, self.order, int(self.bit).bit_length() - 1)


@final
class Vocabulary:
    """Every move under some rules, in the order in which legal moves are listed."""

    def __init__(self, rules: Rules) -> None:
        cards = sorted(rules.cards, key=role_of)
        usable = [card for card in cards if role_of(card) in (FIDGIT, STRUTTER, DREAMER)]
        roles = [role_of(card) for card in cards]
        starts = [bisect_left(roles, role) for role in range(ROLES)]
        plays = [
            Move(card, False, order, order - starts[roles[order]])
            for order, card in enumerate(cards)
        ]
        uses = [Move(card, True, len(plays) + order) for order, card in enumerate(usable)]
        self.passing: Final = Move(None, False, len(plays) + len(uses))
        self.cards: Final = plays
        self.uses: Final = {card.name: use for card, use in zip(usable, uses, strict=True)}
        self.moves: Final = [*plays, *uses, self.passing]
        self.numbered: Final = vec[Move](self.moves)  # the same, quicker to index
        self.role_starts: Final = vec[i64](starts)
        self.by_text: Final = {move.text: move for move in self.moves}
        self.by_plain_text: Final = {plain(move.text): move for move in self.moves}
        self.uncut: Final = vec[i64](
            [self.by_text[card.name].order if card else i64(REMOVED) for card in rules.uncut]
        )

    def find(self, move: object) -> Move | None:
        """The move meant by a Move, a Card, or text in any letter case."""
        if isinstance(move, Move):
            if move.order < len(self.numbered) and self.numbered[move.order] is move:
                return move
            return self.by_text.get(move.text)
        text = str(move)
        found = self.by_text.get(text)
        return found if found is not None else self.by_plain_text.get(plain(text))


vocabulary_of: Final = lru_cache(maxsize=128)(Vocabulary)


def cards_of(moves: list[Move]) -> tuple[Card, ...]:
    return tuple([move.card for move in moves if move.card is not None])
