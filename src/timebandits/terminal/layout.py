"""Small arrangements of text that several screens share."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from timebandits.engine import Card
from timebandits.terminal.screen import Screen


def hanging(rows: Iterable[tuple[Text, RenderableType]], gap: int = 1) -> Table:
    """Numbers or bullets on the left, and beside each some text that wraps."""
    grid = Table.grid(
        Column(no_wrap=True, overflow="crop"), Column(overflow="fold"), padding=(0, gap)
    )
    for row in rows:
        grid.add_row(*row)
    return grid


def labelled(screen: Screen, rows: Iterable[tuple[Text, Text]]) -> RenderableType:
    """Each text beside its label or, on a narrow screen, below it."""
    if screen.is_narrow:
        return Group(*(Group(label, Padding.indent(text, 2)) for label, text in rows))
    return hanging(rows, gap=2)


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
