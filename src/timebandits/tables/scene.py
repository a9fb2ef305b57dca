"""From a View to the parts of a `game` message. Nothing here sees more than the View does."""

from collections.abc import Iterable, Sequence
from typing import Final

from timebandits.engine import Card, Event, Kind, Move, Question, View
from timebandits.engine.moves import vocabulary_of
from timebandits.guide.offers import Offer, Purpose
from timebandits.tables import messages
from timebandits.text.prompts import prompt, why_not
from timebandits.text.story import new_turn, opening, tell
from timebandits.text.tips import GAME_OVER
from timebandits.text.words import Voice

_LANDS_IN: Final = {
    Question.DESTINATION: "location",
    Question.RECRUIT: "crew",
    Question.STEAL: "treasures",
}


def names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def board(view: View) -> messages.Board:
    players = [
        messages.Player(
            hand, limit, names(crew), names(treasures), location.name if location else None, misses
        )
        for hand, limit, crew, treasures, location, misses in view.seats
    ]
    return messages.Board(
        players,
        view.deck_size,
        view.turn,
        view.to_move,
        view.question,
        view.danger.name if view.danger else None,
        view.ranking,
        view.height_order,
        view.decided_by,
        view.winner,
    )


def events(view: View, since: int, voice: Voice) -> list[messages.Event]:
    """From move `since` on; from -1, with the opening sentence."""
    told = []
    if since < 0:
        since = 0
        told.append(messages.Event(-1, view.height_order[0], text=opening(view, voice)))
    history = view.history
    for number, event in enumerate(history[since:], since):
        sentences = tell(event, view.rules, voice)
        if view.is_over and event is history[-1]:
            sentences.append(GAME_OVER)
        if sentences or event.luck:
            told.append(_event(number, event, " ".join(sentences), voice))
    return told


def ask(view: View, offers: Sequence[Offer], voice: Voice) -> messages.Ask:
    assert view.seat is not None
    moves = vocabulary_of(view.rules).by_text
    crew = view.player(view.seat).crew
    texts = names(view.hand) + [f"use {card}" for card in crew]
    offered = {offer.card for offer in offers}
    refused = [moves[text] for text in texts if text in moves and moves[text].card not in offered]
    return messages.Ask(
        prompt(view, voice),
        [_offer(offer) for offer in offers],
        {str(move.card): why_not(view, move) for move in refused},
    )


def _offer(offer: Offer) -> messages.Offer:
    card = offer.card.name if offer.card else ""
    played = offer.moves if offer.purpose is Purpose.HEIST else ()
    cards = [move.text for move in played if move.card]
    return messages.Offer(offer.purpose, offer.label, card, cards, offer.warning)


def _event(number: int, event: Event, text: str, voice: Voice) -> messages.Event:
    told = messages.Event(number, event.seat, event.question, text, drew=event.drew)
    if card := event.move.card:
        told.card = card.name
        told.source, told.to = _flight(event.move, event.question)
        if event.question is Question.THREATEN:
            told.target = event.turn
    if event.luck:
        told.next_turn, told.luck = event.next_turn, event.luck
        told.turn_text = new_turn(event, voice)
    return told


def _flight(move: Move, question: Question) -> tuple[str, str]:
    if move.is_use:
        return "", ""
    if question is Question.FORFEIT:
        assert move.card is not None
        return "crew" if move.card.kind is Kind.CHARACTER else "treasures", "discard"
    return "hand", _LANDS_IN.get(question, "discard")
