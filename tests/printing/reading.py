"""A printed deck as a ruler would find it. Every length is in millimetres."""

from functools import cache
from io import BytesIO

import pdfplumber

from timebandits.printing.pdf import deck_pdf

POINT = 25.4 / 72
CARD = (63, 88)


@cache
def printed(rules, paper="a4", backs=False, ink_saver=False):
    return pdfplumber.open(BytesIO(deck_pdf(rules, paper, backs, ink_saver))).pages


def size(thing):
    return thing.width * POINT, thing.height * POINT


def bounds(thing):
    return tuple(thing[side] * POINT for side in ("x0", "top", "x1", "bottom"))


def within(inner, outer):
    return all(outer[n] <= inner[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


def cards_on(page):
    """The bounds of each card, found by its rounded ground."""
    shapes = map(bounds, page.curves)
    return [box for box in shapes if (round(box[2] - box[0], 1), round(box[3] - box[1], 1)) == CARD]


def letters_on(page, card):
    """Each letter that starts on the card, with its bounds from the card's corner."""
    found = []
    for letter in page.chars:
        box = tuple(side - card[n % 2] for n, side in enumerate(bounds(letter)))
        if 0 <= box[0] < CARD[0] and 0 <= box[1] < CARD[1]:
            found.append((letter["text"], box))
    return found


def squeezed(text):
    return "".join(text.split())


def text_of(page):
    return squeezed("".join(letter["text"] for letter in page.chars))


def card_texts(pages):
    return [
        squeezed("".join(text for text, _ in letters_on(page, card)))
        for page in pages
        for card in cards_on(page)
    ]
