"""One SVG face for each card, for the screen and for paper.

A page can inline any number of these pictures under a strict content security policy: they hold
no style, id, class or reference, but for a designer's picture, which is a `data:` image.
"""

from collections.abc import Callable
from typing import Final

from timebandits.art import fonts
from timebandits.art.emblem import emblem_svg
from timebandits.art.faces import back_svg, face_svg, light_face_svg
from timebandits.art.kinds import KIND_COLOURS, kind_badge_svg
from timebandits.engine import Card, Rules

# What a page may ask its host to draw of a card.
CARD_PICTURES: Final[dict[str, Callable[[Card, Rules], str]]] = {
    "face": light_face_svg,
    "emblem": emblem_svg,
}

__all__ = [
    "CARD_PICTURES",
    "KIND_COLOURS",
    "back_svg",
    "emblem_svg",
    "face_svg",
    "fonts",
    "kind_badge_svg",
    "light_face_svg",
]
