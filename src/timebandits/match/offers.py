"""What to offer a player: each legal move, and the runs of moves that people think of as one."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.engine.moves import vocabulary_of
from timebandits.text.buttons import END_TURN, heist_label, label, phase_label, phase_use_label
from timebandits.text.cards import HEIST_KINDS, is_a_dud, price
from timebandits.text.prompts import missing_for_heist
from timebandits.text.words import Voice, listed

# A player's own phases, and the kind of card that each is for.
_OWN_PHASES: Final[dict[Question | None, Kind]] = {
    Question.TRAVEL: Kind.TRAVEL,
    Question.RECRUIT: Kind.CHARACTER,
    Question.STEAL: Kind.TREASURE,
}
Moves = tuple[Move, ...]


class Purpose(StrEnum):
    HEIST = "heist"
    CARD = "card"  # play `card`, from hand or (as a forfeit) from the table, or salvage it
    USE = "use"  # use the ability of `card`
    ROB = "rob"  # rob the rival that its move names
    PASS = "pass"  # the last offer, wherever passing is legal


class Offer(NamedTuple):
    purpose: Purpose
    label: str
    moves: Moves  # all legal in a row; only the last can draw a card
    card: Card | None = None
    rather: Moves = ()  # if this gives something up, the moves of the offer that does not


def offers(view: View) -> list[Offer]:
    """Heists first and passing last. Empty unless this seat is being asked.

    A player's own quiet phases fold into "End turn", so what they could do in those is offered now.
    """
    legal = view.legal_moves()
    if not legal or view.question not in _OWN_PHASES:
        return [_single(view, move) for move in legal]
    passing, uses = legal[-1], vocabulary_of(view.rules).uses
    heists = _heists(view, passing)
    found = heists.copy()
    passes: Moves = ()
    paying: dict[Card, Moves] = {}  # each ability is offered for the first phase that it works in
    while (then := view.foresee(passes)).question in _OWN_PHASES:
        phase = then.question
        assert phase is not None
        new = {card: (*passes, uses[card.name]) for card in then.usable if card not in paying}
        paying |= new
        found += _cards(view, phase, passes, heists, {card: paying[card] for card in then.usable})
        found += [
            Offer(Purpose.USE, phase_use_label(view, card, phase), moves, card)
            for card, moves in new.items()
        ]
        passes += (passing,)
    return [*found, Offer(Purpose.PASS, END_TURN, passes)]


def named(offer: Offer, view: View, voice: Voice | None) -> str:
    """Its label, for a host that knows the players' names."""
    return label(view, offer.moves[0], voice) if offer.purpose is Purpose.ROB else offer.label


def named_run(moves: Sequence[Move], view: View, voice: Voice | None) -> str:
    """Of an offer's moves, or of several cards that are let go together."""
    whole = (named(offer, view, voice) for offer in offers(view) if offer.moves == tuple(moves))
    return next(whole, "") or listed([label(view, moves[0]), *moves[1:]])


def _single(view: View, move: Move) -> Offer:
    purpose = Purpose.PASS if move.is_pass else Purpose.USE if move.is_use else Purpose.CARD
    if move.rival is not None:
        purpose = Purpose.ROB
    return Offer(purpose, label(view, move), (move,), move.card)


def _cards(
    view: View, phase: Question, passes: Moves, heists: list[Offer], paying: dict[Card, Moves]
) -> list[Offer]:
    """Those of one of the player's own phases, each saying what playing it at once gives up."""
    moves = _in_hand(view, _OWN_PHASES[phase])
    if phase is Question.TRAVEL:
        moves += [it for it in view.legal_moves() if it.card and it.card.kind is Kind.EVENT]
    if not moves:
        return []
    skips_heist = bool(passes) and view.question is Question.TRAVEL and not missing_for_heist(view)
    helper = _worth_paying(view, phase, paying)
    with_heist = {heist.moves[-1]: heist.moves for heist in heists if skips_heist}
    return [
        Offer(
            Purpose.CARD,
            phase_label(view, move, phase, skips_heist, helper),
            (*passes, move),
            move.card,
            with_heist.get(move, paying[helper] if helper else ()),
        )
        for move in moves
    ]


def _worth_paying(
    view: View, phase: Question, usable: Iterable[Card], spent: int = 0
) -> Card | None:
    """A card in play that lets a second card be played in this phase, if paid before the first."""
    if phase is Question.STEAL and view.stolen + 1 >= view.steals_allowed:
        helpers = [card for card in usable if view.rules.effects(card).steals > view.steals_allowed]
    elif phase is Question.RECRUIT and view.recruits_allowed == 1:
        helpers = [card for card in usable if view.rules.effects(card).recruits]
    else:
        return None
    if not helpers or sum(card.kind is _OWN_PHASES[phase] for card in view.hand) < 2:
        return None
    spare = len(view.hand) - spent - 2
    return next((card for card in helpers if price(card, view.rules) <= spare), None)


def _heists(view: View, passing: Move) -> list[Offer]:
    """From the Travel to the steal, or to a choice on the way: whom to recruit, or how to pay.

    Of Locations that differ only in name the first serves, as does the first Travel.
    """
    if view.question is not Question.TRAVEL:
        return []
    travels, locations, treasures = (_in_hand(view, kind) for kind in HEIST_KINDS)
    if not locations or all(is_a_dud(move.card) for move in treasures if move.card):
        return []
    # A Travel that draws or asks something is a choice of its own.
    travel = next((it for it in travels if _runs_on(view, (it,), Question.DESTINATION)), None)
    if travel is None:
        return []
    unlike = {location.action: location for location in reversed(locations)}.values()
    runs: list[Moves] = []
    for location in sorted(unlike, key=lambda move: move.order):
        journey = (travel, location)
        is_plain_sailing = _runs_on(view, journey, Question.RECRUIT)
        runs += _after(view, journey, passing, not runs) if is_plain_sailing else [journey]
    return [Offer(Purpose.HEIST, heist_label(view, moves), moves) for moves in runs]


def _runs_on(view: View, moves: Moves, question: Question) -> bool:
    """Whether the last card leads straight to the question, as any with no ability does."""
    if not (moves[-1].card and moves[-1].card.ability):
        return True
    then = view.foresee(moves)
    return then.question is question and not then.drew


def _after(view: View, journey: Moves, passing: Move, is_first: bool) -> list[Moves]:
    """The runs that begin with a journey. Only the first journey's list each Character."""
    arrived = (*journey, passing)
    if characters := _in_hand(view, Kind.CHARACTER):
        return [journey, *((*journey, move) for move in characters if is_first)]
    if helper := _worth_paying(view, Question.STEAL, view.foresee(arrived).usable, len(journey)):
        return [(*arrived, vocabulary_of(view.rules).uses[helper.name])]
    treasures = {move: move.card for move in _in_hand(view, Kind.TREASURE) if move.card}
    if len(treasures) > 1 and any(card.ability for card in treasures.values()):
        return [journey]  # points alone do not say which is best
    return [(*arrived, max(treasures, key=lambda move: view.gain(view.seat, treasures[move])))]


def _in_hand(view: View, kind: Kind) -> list[Move]:
    moves = vocabulary_of(view.rules).by_text
    return [moves[card.name] for card in dict.fromkeys(view.hand) if card.kind is kind]
