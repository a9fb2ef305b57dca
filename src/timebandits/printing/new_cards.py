"""What someone who owns the published deck must add to it, and take out, to play by some rules."""

from collections import Counter

from timebandits.engine import PUBLISHED, Card, Kind, Rules
from timebandits.errors import UserError
from timebandits.text.cards import effect
from timebandits.text.flavour import flavour, published_name


def cards_to_print(rules: Rules, only_new: bool) -> list[Card]:
    cards = _beyond(rules, PUBLISHED) if only_new else list(rules.cards)
    if not cards:
        raise UserError(f"no card of {rules.name!r} differs from the published deck")
    return cards


def cards_to_take_out(rules: Rules) -> list[Card]:
    return _beyond(PUBLISHED, rules)


def _beyond(rules: Rules, others: Rules) -> list[Card]:
    owned = Counter(_face(card, others) for card in others.cards)
    cards = []
    for card in rules.cards:
        owned[face := _face(card, rules)] -= 1
        if owned[face] < 0:
            cards.append(card)
    return cards


def _face(card: Card, rules: Rules) -> tuple[object, ...]:
    # A plain Treasure says that it is worth a point once others are worth more, but plays the same.
    does = card.value if card.kind is Kind.TREASURE else effect(card, rules)
    picture = rules.pictures.get(card.name) or published_name(card)
    return card.name, card.kind, does, flavour(card), picture
