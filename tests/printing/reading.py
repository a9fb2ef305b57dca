"""A printed deck as a ruler would find it. Every length is in millimetres, from the top left."""

from ctypes import c_float
from functools import cache, cached_property
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from timebandits.printing.pdf import deck_pdf

POINT = 25.4 / 72
CARD = (63, 88)


class Letter(NamedTuple):
    text: str
    box: tuple  # left, top, right and bottom, as every box is
    is_turned: bool


class Page:
    def __init__(self, page):
        self._page = page
        self.size = tuple(side * POINT for side in page.get_size())

    @cached_property
    def letters(self):
        """Without spaces."""
        words = self._page.get_textpage()
        letters = (self._letter(words, n) for n in range(words.count_chars()))
        return [letter for letter in letters if letter.text.strip()]

    @property
    def text(self):
        return "".join(letter.text for letter in self.letters)

    @cached_property
    def cards(self):
        """The box of each, found by its rounded ground."""
        boxes = (self._box(*path.get_bounds()) for path in self._paths if _points(path) > 5)
        return [it for it in boxes if (round(it[2] - it[0], 1), round(it[3] - it[1], 1)) == CARD]

    @cached_property
    def lines(self):
        """The box of each, from end to end and with no thickness."""
        return [self._box(*_ends(path)) for path in self._paths if _points(path) == 2]

    @property
    def images(self):
        return list(self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

    def picture(self, dots_a_millimetre, smooth=False):
        drawn = self._page.render(dots_a_millimetre * POINT, no_smoothpath=not smooth)
        return drawn.to_pil().convert("RGB")

    def letters_on(self, card):
        """Each letter that starts on the card, with its box from the card's corner."""
        left, top, right, bottom = card
        return [
            letter._replace(box=tuple(side - card[n % 2] for n, side in enumerate(letter.box)))
            for letter in self.letters
            if left <= letter.box[0] < right and top <= letter.box[1] < bottom
        ]

    @cached_property
    def _paths(self):
        return list(self._page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))

    def _letter(self, words, n):
        text = "-" if raw.FPDFText_IsHyphen(words, n) else chr(raw.FPDFText_GetUnicode(words, n))
        left, bottom, right, top = words.get_charbox(n, loose=True)
        raw.FPDFText_GetMatrix(words, n, matrix := raw.FS_MATRIX())
        if not (is_turned := round(matrix.b, 3) != 0):  # one em high, whatever its font claims
            top = bottom + raw.FPDFText_GetFontSize(words, n) * abs(matrix.d)
        return Letter(text, self._box(left, bottom, right, top), is_turned)

    def _box(self, left, bottom, right, top):
        height = self.size[1]
        return left * POINT, height - top * POINT, right * POINT, height - bottom * POINT


def _points(path):
    return raw.FPDFPath_CountSegments(path)


def _ends(line):
    x, y, ends = c_float(), c_float(), []
    for end in range(2):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(line, end), x, y)
        ends.append(line.get_matrix().on_point(x.value, y.value))
    xs, ys = zip(*ends, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def pages_of(pdf):
    return [Page(page) for page in pdfium.PdfDocument(pdf)]


@cache
def printed(rules, paper="a4", backs=False, ink_saver=False):
    return pages_of(deck_pdf(rules, paper, backs, ink_saver))


def within(inner, outer):
    return all(outer[n] <= inner[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


def squeezed(text):
    return "".join(text.split())


def card_texts(pages):
    return [
        "".join(letter.text for letter in page.letters_on(card))
        for page in pages
        for card in page.cards
    ]
