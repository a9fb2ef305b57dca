"""What only one seat may see: its hand, and what it is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from timebandits.engine import Card, Kind, View
from timebandits.engine.moves import vocabulary_of
from timebandits.match.offers import Offer, Purpose
from timebandits.tables import messages
from timebandits.tables.scene import names
from timebandits.text.prompts import heist_status, missing_for_heist, prompt, why_not
from timebandits.text.words import Voice


class HandInWords(NamedTuple):
    cards: tuple[Card, ...]
    names: list[str]
    missing: Sequence[Kind]
    heist: str


def hand_in_words(view: View) -> HandInWords:
    hand = view.hand
    return HandInWords(hand, names(hand), missing_for_heist(view), heist_status(view))


def ask(view: View, offers: Sequence[Offer], hand: list[str], voice: Voice) -> messages.Ask:
    assert view.seat is not None
    moves = vocabulary_of(view.rules).by_text
    told = [_offer(offer) for offer in offers]
    offered = {offer.card for offer in told}
    reasons = {name: why_not(view, moves[name]) for name in hand if name not in offered}
    for name in names(view.player(view.seat).crew):
        if name not in offered and (use := moves.get(f"use {name}")):
            reasons[name] = why_not(view, use)
    return messages.Ask(prompt(view, voice), told, reasons)


def _offer(offer: Offer) -> messages.Offer:
    if offer.purpose is Purpose.HEIST:
        cards = [move.text for move in offer.moves if move.card]
        return messages.Offer(offer.purpose, offer.label, "", cards, offer.warning)
    return messages.Offer(
        offer.purpose, offer.label, offer.card.name if offer.card else "", [], offer.warning
    )
