"""The colours of the deck, in full and for saving ink."""

from typing import Final, NamedTuple

NIGHT: Final = "#14224d"
BRASS: Final = "#d9ae55"
PARCHMENT: Final = "#f4e9cd"
BRONZE: Final = "#9a7030"
INK: Final = "#0d1736"
DUSK: Final = "#4565ad"
EMBER: Final = "#c8553d"
SEPIA: Final = "#5e4318"
WHITE: Final = "#ffffff"


class Inks(NamedTuple):
    ground: str
    sky: str  # inside the chart's rings
    grid: str
    stars: str
    metal: str
    title: str
    panel: str


FULL: Final = Inks(NIGHT, "#1b2e63", "#2f4888", "#7f9ad6", BRASS, PARCHMENT, PARCHMENT)
SAVER: Final = Inks(WHITE, WHITE, "#d5dcee", "#9fb0d8", BRONZE, INK, WHITE)

# On white paper an emblem's areas fade to tints, while its pale lines must darken to be seen.
_ON_WHITE: Final = {
    "fill": {BRASS: "#f6e3b0", PARCHMENT: "#fffaec", BRONZE: "#dcbf88", DUSK: "#c3d0ee"}
    | {EMBER: "#e8917e"},
    "stroke": {BRASS: "#e3c47e", PARCHMENT: "#dccfa8", DUSK: "#8ba1d6"},
}


def inks(ink_saver: bool) -> Inks:
    return SAVER if ink_saver else FULL


def on_white(drawing: str) -> str:
    """An emblem recoloured to save ink."""
    for attribute, tints in _ON_WHITE.items():
        for colour, tint in tints.items():
            drawing = drawing.replace(f'{attribute}="{colour}"', f'{attribute}="{tint}"')
    return drawing
