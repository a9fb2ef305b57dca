"""The face of a card, and the back."""

from functools import lru_cache
from html import escape
from textwrap import wrap
from typing import Final

from timebandits.art.emblem import drawing
from timebandits.art.fonts import TEXT_FAMILY, TITLE_FAMILY
from timebandits.art.kinds import KIND_COLOURS, lettering_colour, shape
from timebandits.art.palette import INK, NIGHT, PARCHMENT
from timebandits.art.svg import picture, placed, tag
from timebandits.engine import Card, Rules
from timebandits.text.cards import rules_text

WIDTH: Final = 252
HEIGHT: Final = 352
_GROUND: Final = tag("rect", width=WIDTH, height=HEIGHT, rx=12, fill=NIGHT)


@lru_cache(maxsize=1024)
def face_svg(card: Card, rules: Rules, ink_saver: bool = False) -> str:
    on = lettering_colour(card.kind)
    title = [
        tag("text", escape(line), x=168, y=30 + 18 * row, font_size=17, fill=PARCHMENT)
        for row, line in enumerate(wrap(card.name, 13))
    ]
    body = [
        tag("text", escape(line), x=143, y=276 + 16 * row, font_size=14, fill=INK)
        for row, line in enumerate(wrap(rules_text(card, rules), 32))
    ]
    index = tag(
        "g",
        tag("text", card.kind, x=48, y=66, font_size=18, text_anchor="middle"),
        tag("text", escape(card.name), transform="translate(16 80) rotate(90)", font_size=19),
        font_family=TEXT_FAMILY,
        font_weight=700,
        fill=on,
    )
    return picture(
        WIDTH,
        HEIGHT,
        _GROUND,
        tag("path", d="M8 8h80v66H36v270H8z", fill=KIND_COLOURS[card.kind]),
        shape(card.kind, on, 48, 31, 36),
        index,
        placed(drawing(card), 58, 78, 0.85),
        tag("rect", x=42, y=254, width=202, height=90, fill=PARCHMENT),
        tag("g", *title, font_family=TITLE_FAMILY, font_weight=700, text_anchor="middle"),
        tag("g", *body, font_family=TEXT_FAMILY, text_anchor="middle"),
    )


def back_svg(ink_saver: bool = False) -> str:
    """The back of every card, which is also the marker for the Time of Legends."""
    return picture(WIDTH, HEIGHT, _GROUND, placed(drawing(None), 26, 76, 1))
