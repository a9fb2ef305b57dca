"""What Tab offers at a prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from timebandits.engine import View
from timebandits.match.offers import Offer, Purpose
from timebandits.terminal.answers import heists_by_words, simplified
from timebandits.text.words import Voice


class Phrases(NamedTuple):
    usual: Sequence[str] = ()  # found by the start of any of their words
    longer: Sequence[str] = ()  # found by their start, and only if no usual one fits

    def like(self, typed: str) -> list[str]:
        # A space at the end says that a word is complete.
        wanted = simplified(typed) + " " * (typed[-1:] == " ")
        found = [each for each in self.usual if f" {wanted}" in f" {simplified(each)}"]
        found = found or [each for each in self.longer if simplified(each).startswith(wanted)]
        return list(dict.fromkeys(found))


def move_phrases(view: View, choices: Sequence[Offer], voice: Voice) -> Phrases:
    """They tell of the hand, so they are only for someone who is being shown it."""
    others = (offer for offer in choices if offer.purpose is not Purpose.HEIST)
    short = [*heists_by_words(choices), *(_shortest(offer, voice) for offer in others)]
    # A comma would part a label into two answers.
    labels = [
        offer.label
        for offer in choices
        if offer.purpose is not Purpose.ROB and "," not in offer.label
    ]
    return Phrases([*short, *(card.name for card in view.hand)], labels)


def _shortest(offer: Offer, voice: Voice) -> str:
    if (rival := offer.moves[0].rival) is not None:
        return f"rob {voice.names[rival]}"
    if offer.card is None:
        return str(offer.purpose)
    return f"use {offer.card}" if offer.purpose is Purpose.USE else offer.card.name
