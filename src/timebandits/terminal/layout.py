"""Small arrangements of text that several screens share."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from timebandits.engine import Card


def hanging(rows: Iterable[tuple[Text, RenderableType]], gap: int = 1) -> Table:
    """Labels or bullets on the left, and beside each some text that wraps."""
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, gap))
    for row in rows:
        grid.add_row(*row)
    return grid


def name_of(card: Card) -> Text:
    return Text.assemble((card.name, card.kind))


def names_of(cards: Iterable[Card]) -> Text:
    return Text(", ").join(map(name_of, cards))


def coloured(sentence: str, cards: Iterable[Card | None], style: str = "") -> Text:
    """A sentence with the cards that it names in their colours."""
    text = Text.assemble((sentence, style))
    for card in filter(None, cards):
        text.highlight_words([card.name], card.kind)
    return text
