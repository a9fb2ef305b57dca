"""The colour and the shape of each kind of card."""

from functools import cache
from typing import Final

from timebandits.art.palette import INK, WHITE
from timebandits.art.svg import document, placed, tag
from timebandits.engine import Kind
from timebandits.text.cards import DANGERS

# Dangers are dark and everything else is light, so that much survives any printer and any eye.
KIND_COLOURS: Final = {
    Kind.CHARACTER: "#f4e9cd",
    Kind.TRAVEL: "#6fb7e9",
    Kind.LOCATION: "#4fae7f",
    Kind.TREASURE: "#f2c53d",
    Kind.FOE: "#b3261e",
    Kind.GOD: "#6b3fa8",
    Kind.DELAY: "#4d5560",
    Kind.ALLY: "#e98a3c",
    Kind.TALK: "#f0a6c8",
    Kind.SOLUTION: "#a6ecdf",
    Kind.EVENT: "#c3adf7",
}

SHAPE_SIZE: Final = 24
_SHAPES: Final = {
    # a head and shoulders
    Kind.CHARACTER: "M12 1a5.5 5.5 0 1 0 .01 0zM2 23c0-6 4-9.5 10-9.5s10 3.5 10 9.5z",
    # an arrow
    Kind.TRAVEL: "M24 11 13 1v6C5 7.5 1 13 0 22c3.5-5 7-7 13-7v6z",
    # a map pin
    Kind.LOCATION: "M12 24C7 17.5 3.5 13.5 3.5 8.5a8.5 8.5 0 0 1 17 0c0 5-3.5 9-8.5 15.5z"
    "M12 5a3.5 3.5 0 1 0 .01 0z",
    # a cut gem
    Kind.TREASURE: "M5.5 2h13L24 8.5H0zM0 10h7l3.5 12zM8.5 10h7L12 23zM17 10h7L13.5 22z",
    # a skull
    Kind.FOE: "M12 1C6 1 2 5 2 10.5c0 3.5 1.5 6 4 7.5v5h3v-3h1.5v3h3v-3H15v3h3v-5c2.5-1.5 4-4 4-7.5"
    "C22 5 18 1 12 1zM7.7 8.5a2.8 2.8 0 1 0 .01 0zM16.3 8.5a2.8 2.8 0 1 0 .01 0zM12 14l-1.5 3h3z",
    # a thunderbolt
    Kind.GOD: "M9 0h10l-4.5 8.5H21L7 24l3-11H4z",
    # an hourglass
    Kind.DELAY: "M3 1h18v2.5h-2c0 4-2 6.5-5 8.5 3 2 5 4.5 5 8.5h2V23H3v-2.5h2c0-4 2-6.5 5-8.5"
    "-3-2-5-4.5-5-8.5H3zM7.5 3.5 8 6h8l.5-2.5z",
    # a shield
    Kind.ALLY: "M12 0c3 2 6 3 10 3 0 10-2 17-10 21C4 20 2 13 2 3c4 0 7-1 10-3z"
    "M12 3.5v17c5-3 7-8 7.3-15-2.6-.3-5-1-7.3-2z",
    # a speech bubble
    Kind.TALK: "M12 2C5 2 0 5.5 0 10.5c0 3 2 5.5 5 7L3 23l7.5-4H12c7 0 12-3.5 12-8.5S19 2 12 2z"
    "M6.5 9a1.6 1.6 0 1 0 .01 0zM12 9a1.6 1.6 0 1 0 .01 0zM17.5 9a1.6 1.6 0 1 0 .01 0z",
    # a key
    Kind.SOLUTION: "M10 10.5a7 7 0 1 1 3.5 3.5L11 16.5H8.5V19H6v2.5L4.5 23H1v-3.5z"
    "M17.5 4a2.5 2.5 0 1 0 .01 0z",
    # a shooting star
    Kind.EVENT: "M17.4 0l.7 5.5 5.9 1.8-5.3 3 .1 5.9-4.4-4.1-5.6 1.9 2.5-5.4-3.5-4.7 5.9.7z"
    "M0 24l9.8-8 4-1.3 1 1.3zM0 17l7.5-8.5 1.2 1.6-.7 1.6zM8 24l8.3-6.6 2.2 1.6z",
}


def lettering_colour(kind: Kind) -> str:
    """The colour that reads on the kind's own."""
    return WHITE if kind in DANGERS else INK


def shape(kind: Kind, colour: str, x: float, y: float, size: float) -> str:
    """The kind's shape, centred on a point."""
    path = tag("path", d=_SHAPES[kind], fill=colour, fill_rule="evenodd")
    return placed(path, x - size / 2, y - size / 2, size / SHAPE_SIZE)


def badge(kind: Kind, x: float, y: float, size: float) -> str:
    """The kind's shape on a tile of its colour, centred on a point."""
    left, top = x - size / 2, y - size / 2
    tile = tag("rect", x=left, y=top, width=size, height=size, rx=size / 5, fill=KIND_COLOURS[kind])
    return tile + shape(kind, lettering_colour(kind), x, y, size * 0.75)


@cache
def kind_badge_svg(kind: Kind) -> str:
    return document(32, 32, badge(kind, 16, 16, 32))
