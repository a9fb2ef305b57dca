"""What to offer a player: each legal move, and the runs of moves that people think of as one."""

from enum import StrEnum
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.engine.moves import QUESTIONS, vocabulary_of
from timebandits.text.cards import HEIST_KINDS
from timebandits.text.prompts import label

_OWN_PHASES: Final = (Question.TRAVEL, Question.RECRUIT, Question.STEAL)


class Purpose(StrEnum):
    HEIST = "heist"
    CARD = "card"  # play `card`, from hand or (as a forfeit) from the table
    USE = "use"  # use the ability of `card`
    PASS = "pass"  # the last offer, wherever passing is legal


class Offer(NamedTuple):
    purpose: Purpose
    label: str
    moves: tuple[Move, ...]  # all legal in a row; only the last can draw a card
    card: Card | None = None


def offers(view: View) -> list[Offer]:
    """Heists first and passing last. Empty unless this seat is being asked.

    A player's own quiet phases fold into "End turn", so what they could do in those is offered now.
    """
    legal = view.legal_moves()
    if not legal:
        return []
    found = _heist(view, legal[-1]) + [_single(view, move) for move in legal if not move.is_pass]
    if not legal[-1].is_pass:
        return found
    passing = legal[-1]
    if view.question not in _OWN_PHASES:
        return [*found, _single(view, passing)]
    if view.question is Question.RECRUIT and view.arrived:
        found += _steals_at_once(view, passing)
    passes: tuple[Move, ...] = (passing,)
    while (question := _question_after(view, passes)) in _OWN_PHASES:
        if question is Question.RECRUIT:
            found += [
                Offer(Purpose.CARD, f"Recruit {move}", (*passes, move), move.card)
                for move in _in_hand(view, Kind.CHARACTER)
            ]
        passes += (passing,)
    return [*found, Offer(Purpose.PASS, "End turn", passes)]


def _single(view: View, move: Move) -> Offer:
    purpose = Purpose.PASS if move.is_pass else Purpose.USE if move.is_use else Purpose.CARD
    return Offer(purpose, label(view, move), (move,), move.card)


def _heist(view: View, passing: Move) -> list[Offer]:
    """From the Travel to the steal, stopping on arrival if there is a Character to recruit.

    Cards of one kind differ only in name, so the first of each serves.
    """
    if view.question is not Question.TRAVEL:
        return []
    parts = [_in_hand(view, kind) for kind in HEIST_KINDS]
    if not all(parts):
        return []
    travel, location, treasure = (cards[0] for cards in parts)
    if _in_hand(view, Kind.CHARACTER):
        words = f"Heist: go to {location}, then recruit and steal"
        return [Offer(Purpose.HEIST, words, (travel, location))]
    words = f"Heist: steal {treasure} from {location}"
    return [Offer(Purpose.HEIST, words, (travel, location, passing, treasure))]


def _steals_at_once(view: View, passing: Move) -> list[Offer]:
    caveat = " without recruiting" if _in_hand(view, Kind.CHARACTER) else ""
    return [
        Offer(Purpose.CARD, f"Steal {move}{caveat}", (passing, move), move.card)
        for move in _in_hand(view, Kind.TREASURE)
    ]


def _in_hand(view: View, kind: Kind) -> list[Move]:
    moves = vocabulary_of(view.rules).by_text
    return [moves[card.name] for card in view.hand if card.kind is kind]


def _question_after(view: View, moves: tuple[Move, ...]) -> Question | None:
    table = view.table.copy()
    for move in moves:
        table.play(move.action)
    return QUESTIONS[table.question]
