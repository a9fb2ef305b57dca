"""Setting text so that it fits its box, whatever it says."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from typing import Final, NamedTuple

from timebandits.art.fonts import BOLD, TITLE, Font, covers, widths
from timebandits.art.svg import tag
from timebandits.engine.names import characters, composed, is_right_to_left

LEADING: Final = 1.12
SMALLEST_UNBROKEN: Final = 11  # a word is split rather than set smaller than this
LARGEST_STAND_IN: Final = 18
MOST_MARKS: Final = 3  # on one letter; a taller stack would climb out of its line
MARK_CARRIER: Final = "_"
_EMOJI: Final = re.compile("[\U0001f000-\U0001faff\ufe0f]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@lru_cache(maxsize=256)  # many cards have the same kind, effect or mark
def lettered(
    text: str, box: Box, font: Font, largest: float, colour: str, centred: bool = True
) -> str:
    """The text as large as fits, on as many lines as the box holds."""
    text = unstacked(text)
    if not covers(font, text):
        # The text fonts have Greek and Cyrillic. For other scripts a taller one may stand in.
        font, largest = BOLD if font == TITLE else font, min(largest, LARGEST_STAND_IN)
    size, lines = _fit(text, box, font, largest)
    if is_right_to_left(text):
        # Said in the text itself, since not every program that draws SVG heeds `direction`.
        lines = [f"\N{RIGHT-TO-LEFT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}" for line in lines]
    x = box.x + box.width / 2 if centred else box.x
    first = box.y + (box.height - (len(lines) - 1) * size * LEADING) / 2 + size * 0.3
    return tag(
        "g",
        *(
            _line(line, x, first + row * size * LEADING, font, size)
            for row, line in enumerate(lines)
        ),
        font_family=font.family,
        font_weight=font.weight,
        font_style=font.style,
        font_size=size,
        text_anchor="middle" if centred else "start",
        fill=colour,
    )


def wrapped(text: str, font: Font, size: float, width: float) -> list[str]:
    """The lines of a paragraph, at a fixed size."""
    words = [f"{word} " for word in unstacked(text).split()]
    pieces = _split_long(words, font, width / size)
    return _evened(_wrap(pieces, font, width / size), pieces, font)


def width_of(text: str, font: Font, size: float) -> float:
    return _ems(unstacked(text), font) * size


def unstacked(text: str) -> str:
    """The text with any tower of accents spread out sideways."""
    if text.isascii():
        return text
    spread, room = [], 0
    for char in composed(text):
        category = unicodedata.category(char)
        if category.startswith("M"):
            if not room:
                spread.append(MARK_CARRIER)
            room = (room or MOST_MARKS) - 1
        elif category != "Cf":  # a joiner is no new letter to stand on
            room = 0 if char == " " else MOST_MARKS
        spread.append(char)
    return "".join(spread)


def _line(line: str, x: float, y: float, font: Font, size: float) -> str:
    if covers(font, line):
        return tag("text", escape(line), x=x, y=y)
    # Another font stands in, of unknown width, so the line is held to our guess. It is asked for
    # outright because ours show a letter that no font has as a blank, and not as a box.
    return tag(
        "text",
        escape(line),
        x=x,
        y=y,
        font_family="sans-serif",
        textLength=_ems(line, font) * size,
        lengthAdjust="spacingAndGlyphs",
    )


def _fit(text: str, box: Box, font: Font, size: float) -> tuple[float, list[str]]:
    words = [f"{word} " for word in text.split()]
    while True:
        room = box.width / size
        pieces = words if size > SMALLEST_UNBROKEN else _split_long(words, font, room)
        lines = _wrap(pieces, font, room)
        if len(lines) * size * LEADING <= box.height and _widest(lines, font) <= room:
            return size, _evened(lines, pieces, font)
        size -= 0.5


def _split_long(words: list[str], font: Font, room: float) -> list[str]:
    return [
        piece
        for word in words
        for piece in ([word] if _ems(word.strip(), font) <= room else characters(word))
    ]


def _wrap(pieces: list[str], font: Font, room: float) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and _ems((lines[-1] + piece).strip(), font) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def _evened(lines: list[str], pieces: list[str], font: Font) -> list[str]:
    """As many lines, as narrow as they can be, so that no word is left dangling."""
    while len(lines) > 1:
        narrower = _wrap(pieces, font, _widest(lines, font) - 0.001)
        if len(narrower) > len(lines) or _widest(narrower, font) >= _widest(lines, font):
            break
        lines = narrower
    return lines


def _widest(lines: list[str], font: Font) -> float:
    return max(_ems(line, font) for line in lines)


def _ems(text: str, font: Font) -> float:
    known = widths(font)
    if covers(font, text):
        return sum(map(known.__getitem__, text))
    return sum(
        1.2 if _EMOJI.search(character) else sum(known.get(it, _guess(it)) for it in character)
        for character in characters(text)
    )


def _guess(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1
    return 0.52 if is_right_to_left(char) else 0.64
