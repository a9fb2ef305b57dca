"""Questions, and the moves that answer them."""

from enum import StrEnum
from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.dice import REMOVED
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Layout
from timebandits.engine.names import plain
from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.ruleset import PLAYER_COUNTS, Rules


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
    ROB = "rob"
    SHED = "shed"  # an ability makes you discard
    SALVAGE = "salvage"


LETTING_GO: Final = (Question.DISCARD, Question.PAY, Question.SHED)  # of any cards in hand
# By the table's number for each; the last is for a game that is over.
QUESTIONS: Final[tuple[Question | None, ...]] = (*Question, None)


@final
@mypyc_attr(acyclic=True)
class Move:
    """A card's name, `use <card>`, `rob seat <N>` or `pass`. It equals its own text."""

    def __init__(
        self,
        card: Card | None,
        is_use: bool = False,
        action: i64 = PASS,
        order: i64 = 0,
        packed: i64 = 0,
        bits: i64 = 0,
    ) -> None:
        self.card: Final = card
        self.action: Final = action
        self.is_use: Final = is_use
        self.is_pass: Final = card is None and action == PASS
        self.rival: Final[int | None] = action - ROB_SEAT if action >= ROB_SEAT else None
        if card is not None:
            text = f"use {card.name}" if self.is_use else card.name
        else:
            text = "pass" if self.is_pass else f"rob seat {self.rival}"
        self.text: Final = text
        self.order: Final = order  # its place among all the moves of its rules
        self.packed: Final = packed  # its card's role, as a set
        self.bits: Final = bits  # tell its copies from the other cards of its role
        self.bit: Final = bits & -bits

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
        return Move, (self.card, self.is_use, self.action, self.order, self.packed, self.bits)


@final
class Vocabulary:
    """Every move under some rules, in the order in which legal moves are listed."""

    def __init__(self, rules: Rules) -> None:
        roles = rules.roles
        layout = Layout(roles)
        moves: list[Move] = []
        deck: list[Move] = []
        starts = [0] * len(roles.cards)
        for role in roles.in_order:
            starts[role] = len(deck)
            for card in dict.fromkeys(roles.cards[role]):
                bits = ((1 << card.copies) - 1) << (len(deck) - starts[role])
                moves.append(Move(card, False, role, len(moves), layout.only(role), bits))
                deck += moves[-1:] * card.copies
        self.layout: Final = layout
        self.cards: Final = moves.copy()  # one for each name
        self.deck: Final = vec[Move](deck)  # one for each copy
        self.deck_size: Final[i64] = len(rules.deck)  # without the starting crews
        self.role_starts: Final = vec[i64](starts)  # in `deck`
        self.has_copies: Final = len(deck) > len(moves)
        self.uses: Final[dict[str, Move]] = {}
        for play in self.cards:
            if roles.effects[play.action].pay is not None:
                moves.append(Move(play.card, True, USE + play.action, len(moves)))
                self.uses[play.text] = moves[-1]
        seats = PLAYER_COUNTS[-1] if any(effects.rob for effects in roles.effects) else 0
        self.robs: Final = [
            Move(None, False, ROB_SEAT + seat, len(moves) + seat) for seat in range(seats)
        ]
        self.passing: Final = Move(None, False, PASS, len(moves) + seats)
        self.moves: Final = [*moves, *self.robs, self.passing]
        self.numbered: Final = vec[Move](self.moves)  # the same, quicker to index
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
