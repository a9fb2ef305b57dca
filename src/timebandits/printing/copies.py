"""Which cards to print: a whole deck, or what someone who has one deck needs for another."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from timebandits.engine import PUBLISHED, Card, Kind, Rules
from timebandits.engine.rules.presets import LEGENDS
from timebandits.errors import UserError
from timebandits.text.cards import effect
from timebandits.text.flavour import flavour, published_name
from timebandits.text.forms import base_name
from timebandits.text.words import capitalised


class Copy(NamedTuple):
    """One card on paper."""

    card: Card
    mark: str  # the name of the expansion that it is in; empty if the published deck has it


def copies_to_print(rules: Rules, have: Rules | None = None) -> list[Copy]:
    """The whole deck, or just what the deck that they `have` lacks."""
    expansion = LEGENDS if builds_on_legends(rules) else PUBLISHED
    marks = (
        "" if is_published else capitalised((expansion if is_in_expansion else rules).name)
        for is_published, is_in_expansion in zip(
            _held(rules, PUBLISHED), _held(rules, expansion), strict=True
        )
    )
    copies = list(map(Copy, rules.printed, marks))
    if have:
        copies = [copy for copy, held in zip(copies, _held(rules, have), strict=True) if not held]
        if not copies:
            raise UserError(f"no card of {rules.name!r} differs from the {base_name(have)} deck")
    return copies


def cards_to_take_out(rules: Rules, have: Rules) -> list[Card]:
    return [card for card, held in zip(have.printed, _held(have, rules), strict=True) if not held]


def builds_on_legends(rules: Rules) -> bool:
    """Told from the cards, since a record or a sweep's file does not say what it extends."""
    added = len(LEGENDS.cards) - len(PUBLISHED.cards)
    return sum(_held(LEGENDS, rules)[-added:]) > added / 2


def picture_flaws(copies: Iterable[Copy], rules: Rules) -> list[str]:
    """What will not print well. A picture that cannot be printed at all is refused."""
    files = dict.fromkeys(filter(None, (rules.picture_files.get(it.card.name) for it in copies)))
    if faults := [file.fault for file in files if not file.picture]:
        raise UserError("\n".join(faults))
    return [file.fault for file in files if file.fault]


def _held(rules: Rules, others: Rules) -> list[bool]:
    """For each card of one deck, whether the other has a copy to stand for it."""
    left = Counter(_printed_on(card, others) for card in others.printed)
    held = []
    for card in rules.printed:
        left[face := _printed_on(card, rules)] -= 1
        held.append(left[face] >= 0)
    return held


def _printed_on(card: Card, rules: Rules) -> tuple[object, ...]:
    """Equal for two cards if one can stand for the other."""
    # A plain Treasure says that it is worth a point once others are worth more, but plays the same.
    is_plain = card.kind is Kind.TREASURE and not (card.ability or card.paper_text)
    does = card.value if is_plain and isinstance(card.value, int) else effect(card, rules)
    picture = rules.pictures.get(card.name) or rules.picture_files.get(card.name)
    return card.name, card.kind, does, flavour(card), picture or published_name(card)
