"""The picture on each card, read from the `emblems` folder."""

import re
from functools import cache
from pathlib import Path
from typing import Final

from timebandits.art.chart import compass_points
from timebandits.art.kinds import KIND_COLOURS, lettering_colour, shape
from timebandits.art.palette import BRASS, BRONZE, INK, PARCHMENT, on_white
from timebandits.art.svg import picture, placed, tag
from timebandits.engine import CARDS, Card, Kind
from timebandits.text.cards import TIME_OF_LEGENDS

SIZE: Final = 200
FOLDER: Final = Path(__file__).with_name("emblems")
_WRAPPING: Final = re.compile(r"\A.*?<svg[^>]*>|<title>.*?</title>|</svg>|(?<=>)\s+", re.DOTALL)


def emblem_svg(card: Card | None) -> str:
    """A card's emblem, to stand on deep blue. None is the Time of Legends."""
    return picture(SIZE, SIZE, _drawing(card))


def emblem(card: Card | None, x: float, y: float, size: float, ink_saver: bool) -> str:
    """A card's emblem, centred on a point."""
    drawing = on_white(_drawing(card)) if ink_saver else _drawing(card)
    return placed(drawing, x - size / 2, y - size / 2, size / SIZE)


def file_of(name: str) -> Path:
    return FOLDER / f"{re.sub('[^a-z]+', '-', name.lower())}.svg"


def _drawing(card: Card | None) -> str:
    if card is None:
        return _read(TIME_OF_LEGENDS)
    return _read(card.name) if card in CARDS else _kind_emblem(card.kind)


@cache
def _read(name: str) -> str:
    return _WRAPPING.sub("", file_of(name).read_text("utf-8"))


@cache
def _kind_emblem(kind: Kind) -> str:
    """For added cards: the kind's shape set in a compass rose."""
    middle = SIZE / 2
    return "".join(
        (
            compass_points(middle, middle, 56, 98, BRASS, BRONZE, INK),
            tag("circle", cx=middle, cy=middle, r=58, fill=PARCHMENT, stroke=INK),
            tag("circle", cx=middle, cy=middle, r=52, fill=KIND_COLOURS[kind], stroke=INK),
            shape(kind, lettering_colour(kind), middle, middle, 66),
        )
    )
