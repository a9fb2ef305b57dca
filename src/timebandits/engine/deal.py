"""From a caller's arguments to a checked height order and deck."""

import operator
import os
from collections import Counter
from collections.abc import Iterable
from typing import Any

from timebandits.engine.dice import Dice
from timebandits.engine.moves import Move, Vocabulary
from timebandits.engine.presets import preset
from timebandits.engine.rules import PUBLISHED, Rules


def checked_rules(rules: object) -> Rules:
    if rules is None:
        return PUBLISHED
    if isinstance(rules, str):
        return preset(rules)
    if isinstance(rules, Rules):
        return rules
    raise ValueError(f"rules must be a preset's name or Rules (see load_rules), not {rules!r:.60}")


def whole_number(what: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"{what} must be a whole number, not {value!r:.40}") from None


def checked_heights(height_order: Iterable[object], players: int) -> tuple[int, ...]:
    seats = tuple([whole_number("a seat in the height order", seat) for seat in height_order])
    if sorted(seats) != list(range(players)):
        raise ValueError(
            f"the height order must list each of the seats 0 to {players - 1} once, "
            f"not {list(seats)!r:.60}"
        )
    return seats


def checked_deck(deck: Iterable[object], vocabulary: Vocabulary) -> list[Move]:
    size = len(vocabulary.cards)
    cards = []
    for name in deck:
        card = vocabulary.find(name)
        if card is None or card.is_pass or card.is_use:
            raise ValueError(f"the deck holds {str(name)!r:.60}, which is not one of the cards")
        cards.append(card)
    if len(cards) != size or len({card.order for card in cards}) != size:
        copies = Counter(card.text for card in cards)
        faults = [f"{name} is there {times} times" for name, times in copies.items() if times > 1]
        faults += [f"{card} is missing" for card in vocabulary.cards if card.text not in copies]
        raise ValueError(
            f"the deck must be the {size} cards, once each, but it has {len(cards)}: "
            + ", ".join(faults[:3])
            + (", and more" if len(faults) > 3 else "")
        )
    return cards


def lots(players: int, vocabulary: Vocabulary, seed: object) -> tuple[list[int], list[Move]]:
    """A height order and a deck, drawn from a seed or else from the operating system."""
    size = len(vocabulary.uncut)
    if seed is None:
        heights = _secret_order(players)
        order = _secret_order(size)
    else:
        dice = Dice(whole_number("the seed", seed))
        heights = dice.order(players)
        order = dice.order(size)
    shuffled = [vocabulary.uncut[index] for index in order]
    return heights, [card for card in shuffled if card is not None]


def _secret_order(length: int) -> list[int]:
    # One request to the system for the whole shuffle: one for each card costs more than a game.
    return sorted(range(length), key=memoryview(os.urandom(8 * length)).cast("Q").__getitem__)
