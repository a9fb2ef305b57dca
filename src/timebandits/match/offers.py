"""What to offer a player: each legal move, and the runs of moves that people think of as one."""

from enum import StrEnum
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.engine.moves import vocabulary_of
from timebandits.engine.view import Prospect
from timebandits.text.buttons import END_TURN, heist_label, label, later_label, use_label
from timebandits.text.cards import HEIST_KINDS
from timebandits.text.words import Voice

_OWN_PHASES: Final = (Question.TRAVEL, Question.RECRUIT, Question.STEAL)


class Purpose(StrEnum):
    HEIST = "heist"
    CARD = "card"  # play `card`, from hand or (as a forfeit) from the table
    USE = "use"  # use the ability of `card`
    ROB = "rob"  # rob the rival that its move names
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
    while (then := view.foresee(passes)).question in _OWN_PHASES:
        found += _later_uses(view, then, passes)
        if then.question is Question.RECRUIT:
            found += [
                Offer(
                    Purpose.CARD, later_label(view, move, then.question), (*passes, move), move.card
                )
                for move in _in_hand(view, Kind.CHARACTER)
            ]
        passes += (passing,)
    return [*found, Offer(Purpose.PASS, END_TURN, passes)]


def named(offer: Offer, view: View, voice: Voice) -> str:
    """Its label, for a host that knows the players' names."""
    return label(view, offer.moves[0], voice) if offer.purpose is Purpose.ROB else offer.label


def _later_uses(view: View, then: Prospect, passes: tuple[Move, ...]) -> list[Offer]:
    """Abilities that buy more of a coming phase, if the hand has cards to fill it."""
    if not then.usable or then.playable < 2:
        return []
    uses, usable_now = vocabulary_of(view.rules).uses, view.foresee(()).usable
    return [
        Offer(Purpose.USE, use_label(view, card), (*passes, uses[card.name]), card)
        for card in dict.fromkeys(then.usable)
        if card not in usable_now
    ]


def _single(view: View, move: Move) -> Offer:
    purpose = Purpose.PASS if move.is_pass else Purpose.USE if move.is_use else Purpose.CARD
    if move.rival is not None:
        purpose = Purpose.ROB
    return Offer(purpose, label(view, move), (move,), move.card)


def _heist(view: View, passing: Move) -> list[Offer]:
    """From the Travel to the steal, stopping on arrival if there is a Character to recruit.

    Travels and Locations differ only in name, so the first of each serves.
    """
    if view.question is not Question.TRAVEL:
        return []
    parts = [_in_hand(view, kind) for kind in HEIST_KINDS]
    if not all(parts):
        return []
    travel, location, _ = (cards[0] for cards in parts)
    treasure = max(parts[-1], key=lambda move: move.card.value if move.card else 0)
    if _in_hand(view, Kind.CHARACTER):
        words = heist_label(location, recruits=True)
        return [Offer(Purpose.HEIST, words, (travel, location))]
    arrived = (travel, location, passing)
    if _later_uses(view, view.foresee(arrived), arrived):  # more steals are paid for beforehand
        return [Offer(Purpose.HEIST, heist_label(location), (travel, location))]
    words = heist_label(location, treasure)
    return [Offer(Purpose.HEIST, words, (travel, location, passing, treasure))]


def _steals_at_once(view: View, passing: Move) -> list[Offer]:
    return [
        Offer(Purpose.CARD, later_label(view, move, Question.STEAL), (passing, move), move.card)
        for move in _in_hand(view, Kind.TREASURE)
    ]


def _in_hand(view: View, kind: Kind) -> list[Move]:
    moves = vocabulary_of(view.rules).by_text
    return [moves[card.name] for card in dict.fromkeys(view.hand) if card.kind is kind]
