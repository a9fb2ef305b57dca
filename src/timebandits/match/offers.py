"""What to offer a player: each legal move, and the runs of moves that people think of as one."""

from enum import StrEnum
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.engine.core.packed import CHARACTERS
from timebandits.engine.moves import QUESTIONS, vocabulary_of
from timebandits.match.warnings import warning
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
    warning: str = ""


def offers(view: View) -> list[Offer]:
    """Heists first and passing last. Empty unless this seat is being asked.

    A player's own quiet phases fold into "End turn", so what they could do in those is offered now.
    """
    legal = view.legal_moves()
    if not legal:
        return []
    found = _heists(view, legal) + [_single(view, move) for move in legal if not move.is_pass]
    if not legal[-1].is_pass:
        return found
    passing = legal[-1]
    if view.question not in _OWN_PHASES:
        return [*found, _single(view, passing)]
    passes: tuple[Move, ...] = (passing,)
    while (question := _question_after(view, passes)) in _OWN_PHASES:
        if question is Question.RECRUIT:
            found += [
                Offer(Purpose.CARD, f"Recruit {move}", (*passes, move), move.card)
                for move in _in_hand(view, Kind.CHARACTER)
            ]
        passes += (passing,)
    return [*found, Offer(Purpose.PASS, "End turn", passes, None, warning(view, passing))]


def _single(view: View, move: Move) -> Offer:
    purpose = Purpose.PASS if move.is_pass else Purpose.USE if move.is_use else Purpose.CARD
    return Offer(purpose, label(view, move), (move,), move.card, warning(view, move))


def _heists(view: View, legal: list[Move]) -> list[Offer]:
    """From where the turn stands to the steal, stopping early if there is a Character to recruit.

    Cards of one kind differ only in name, so the first of each serves.
    """
    if view.question not in (Question.TRAVEL, Question.RECRUIT):
        return []
    passing, treasures = legal[-1], _in_hand(view, Kind.TREASURE)
    if not treasures:
        return []
    if view.question is Question.RECRUIT and view.arrived:
        caveat = " without recruiting" if view.packed_hand & CHARACTERS else ""
        return [
            Offer(Purpose.CARD, f"Steal {move}{caveat}", (passing, move), move.card)
            for move in treasures
        ]
    travels, locations = _in_hand(view, Kind.TRAVEL), _in_hand(view, Kind.LOCATION)
    if view.question is not Question.TRAVEL or not (travels and locations):
        return []
    moves: tuple[Move, ...] = (travels[0], locations[0])
    if not view.packed_hand & CHARACTERS:
        moves += (passing, treasures[0])
    return [Offer(Purpose.HEIST, f"Heist: steal {treasures[0]} from {locations[0]}", moves)]


def _in_hand(view: View, kind: Kind) -> list[Move]:
    moves = vocabulary_of(view.rules).by_text
    return [moves[card.name] for card in view.hand if card.kind is kind]


def _question_after(view: View, moves: tuple[Move, ...]) -> Question | None:
    table = view.table.copy()
    for move in moves:
        table.play(move.action)
    return QUESTIONS[table.question]


def forced(view: View) -> Offer | None:
    """The offer to take without asking, if there is no real choice. Mind who is watching: with
    other people at the table, an instant answer would show that the hand held nothing else."""
    return only_offer(offers(view))


def only_offer(choices: list[Offer]) -> Offer | None:
    return choices[0] if len(choices) == 1 else None
