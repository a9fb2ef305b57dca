"""The picture on each card, read from the `emblems` folder."""

import re
from functools import cache
from pathlib import Path
from typing import Final

from timebandits.art.kinds import KIND_COLOURS, shape
from timebandits.art.svg import picture
from timebandits.engine import CARDS, Card
from timebandits.text.cards import TIME_OF_LEGENDS

EMBLEM_SIZE: Final = 200
FOLDER: Final = Path(__file__).with_name("emblems")


def emblem_svg(card: Card | None) -> str:
    """A card's emblem, to stand on deep blue. None is the Time of Legends."""
    return picture(EMBLEM_SIZE, EMBLEM_SIZE, drawing(card))


def drawing(card: Card | None) -> str:
    if card is None:
        return _read(TIME_OF_LEGENDS)
    if card in CARDS:
        return _read(card.name)
    return shape(card.kind, KIND_COLOURS[card.kind], 100, 100, 120)


@cache
def _read(name: str) -> str:
    source = (FOLDER / f"{re.sub('[^a-z]+', '-', name.lower())}.svg").read_text("utf-8")
    return source.partition("</title>")[2].rpartition("</svg>")[0].replace("\n", "")
