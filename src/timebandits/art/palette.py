"""The colours of the deck."""

from typing import Final

NIGHT: Final = "#14224d"
BRASS: Final = "#d9ae55"
PARCHMENT: Final = "#f4e9cd"
BRONZE: Final = "#9a7030"
INK: Final = "#0d1736"
DUSK: Final = "#4565ad"
EMBER: Final = "#c8553d"
WHITE: Final = "#ffffff"
