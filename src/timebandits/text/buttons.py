"""Each offer as a short command, for a button or a menu."""

from typing import Final

from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.text.cards import DANGERS, TIME_OF_LEGENDS, deeds
from timebandits.text.prompts import extra_steal_by, penalty
from timebandits.text.words import Voice, listed, with_article

END_TURN: Final = "End turn"
_VERBS: Final = {
    Question.TRAVEL: "Travel by",
    Question.DESTINATION: "Go to",
    Question.RECRUIT: "Recruit",
    Question.STEAL: "Steal",
    Question.THREATEN: "Threaten with",
    Question.DEFEND: "Beat it with",
    Question.FORFEIT: "Give up",
    Question.DISCARD: "Discard",
    Question.PAY: "Pay with",
    Question.SHED: "Discard",
}
_PASSES: Final = {
    Question.TRAVEL: "Stay here",
    Question.DESTINATION: f"Go to the {TIME_OF_LEGENDS}",
    Question.RECRUIT: "Recruit nobody",
    Question.STEAL: "Steal nothing",
    Question.THREATEN: "Let them be",
}


def label(view: View, move: Move, voice: Voice | None = None) -> str:
    """Of a move that is legal now."""
    card, question = move.card, view.question
    assert question is not None
    if move.rival is not None:
        return f"Rob {_rival(view, move.rival, voice)}: take {view.prize(move.rival)}"
    if card is None:
        return _pass_label(view, question)
    if move.is_use:
        return use_label(view, card)
    if helper := extra_steal_by(view):
        return f"Steal {card} too, with {helper}"
    escapes = question is Question.DEFEND and card.kind is Kind.TRAVEL
    return f"{'Escape by' if escapes else _VERBS[question]} {card.name}"


def later_label(view: View, move: Move, phase: Question) -> str:
    """Of a card that is played after passing until its phase."""
    recruit_is_lost = phase is Question.STEAL and any(
        card.kind is Kind.CHARACTER for card in view.hand
    )
    return f"{_VERBS[phase]} {move}{' without recruiting' if recruit_is_lost else ''}"


def heist_label(location: Move, treasure: Move | None = None, recruits: bool = False) -> str:
    """With no Treasure, it stops on arrival."""
    if treasure:
        return f"Heist: steal {treasure} from {location}"
    return f"Heist: go to {location}, then {'recruit and ' if recruits else ''}steal"


def use_label(view: View, card: Card) -> str:
    effects = view.rules.effects(card)
    wanted = deeds(effects)
    if effects.counts_as in DANGERS:
        wanted.insert(0, f"threaten with {with_article(effects.counts_as or '')}")
    elif effects.counts_as:
        wanted.insert(0, "Travel" if effects.counts_as is Kind.TRAVEL else "beat it")
    return f"Use {card}: pay {effects.pay or 'nothing'} to {listed(wanted)}"


def _rival(view: View, seat: int, voice: Voice | None) -> str:
    assert view.turn is not None
    if voice:
        return voice.who(seat)
    distance = (seat - view.turn) % view.players
    if distance in (1, view.players - 1):
        return f"the player on your {'left' if distance == 1 else 'right'}"
    return f"the player {distance} seats to your left"


def _pass_label(view: View, question: Question) -> str:
    if question is Question.DEFEND:
        return f"Take it: {penalty(view)}"
    return _PASSES.get(question, END_TURN)
