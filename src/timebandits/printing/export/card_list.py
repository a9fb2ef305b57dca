"""The card list, as CSV."""

from collections import Counter
from collections.abc import Sequence

from timebandits.engine import Card, Kind, Rules
from timebandits.text.cards import rules_text
from timebandits.text.flavour import flavour
from timebandits.text.spreadsheet import csv_text


def card_list(cards: Sequence[Card], rules: Rules) -> dict[str, bytes]:
    rows: list[tuple[object, ...]] = [("name", "kind", "copies", "value", "text", "flavour")]
    for card, copies in Counter(cards).items():
        value = card.value if card.kind is Kind.TREASURE else None
        rows.append((card.name, card.kind, copies, value, rules_text(card, rules), flavour(card)))
    # Without the byte-order mark, Excel garbles every accent.
    return {"cards.csv": csv_text(rows).encode("utf-8-sig")}
