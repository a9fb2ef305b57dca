"""New cards on sheets that a browser can print. Four units make a millimetre, as on a face."""

from collections.abc import Sequence
from typing import Final

from timebandits.art.faces import HEIGHT, WIDTH, light_face_svg
from timebandits.art.fonts import REGULAR
from timebandits.art.lettering import Box, lettered
from timebandits.art.palette import INK, inks
from timebandits.art.svg import document, tag
from timebandits.engine import Rules
from timebandits.printing.aids import changes_svgs
from timebandits.printing.copies import copies_to_print
from timebandits.site.workshop.screen import Paper

_MM: Final = 4
_ACROSS: Final = 3  # and down
_BLEED: Final = 1.5 * _MM
# With these margins a sheet is 203 by 272 mm, which lies on A4 and on Letter.
_LEFT, _TOP = 7 * _MM, 4 * _MM
_SHEET_WIDTH: Final = _ACROSS * WIDTH + 2 * _LEFT
_SHEET_HEIGHT: Final = _ACROSS * HEIGHT + 2 * _TOP


def paper(rules: Rules, have: Rules, ink_saver: bool) -> Paper:
    """The cards of `print --only-new`."""
    copies = copies_to_print(rules, have)
    faces = [light_face_svg(card, rules, ink_saver, mark) for card, mark in copies]
    faces += changes_svgs(copies, rules, have, ink_saver)
    starts = range(0, len(faces), _ACROSS**2)
    return Paper([_sheet(faces[at : at + _ACROSS**2], ink_saver) for at in starts], len(faces))


def _sheet(faces: Sequence[str], ink_saver: bool) -> str:
    corners = [
        (_LEFT + slot % _ACROSS * WIDTH, _TOP + slot // _ACROSS * HEIGHT)
        for slot in range(len(faces))
    ]
    ground = inks(ink_saver).ground
    wide, high = WIDTH + 2 * _BLEED, HEIGHT + 2 * _BLEED
    bleeds = (
        tag("rect", x=x - _BLEED, y=y - _BLEED, width=wide, height=high, fill=ground)
        for x, y in corners
    )
    cards = (
        tag("svg", face, x=x, y=y, width=WIDTH, height=HEIGHT)
        for (x, y), face in zip(corners, faces, strict=True)
    )
    cuts = "".join(
        f"M{_LEFT + n * WIDTH} 0v{_SHEET_HEIGHT}M0 {_TOP + n * HEIGHT}h{_SHEET_WIDTH}"
        for n in range(_ACROSS + 1)
    )
    check = "At 100%, the marks are 63 by 88 mm apart"
    note = lettered(check, Box(-_TOP - HEIGHT, 4, HEIGHT, 14), REGULAR, 10, INK)
    return document(
        _SHEET_WIDTH,
        _SHEET_HEIGHT,
        *bleeds,
        *cards,
        tag("path", d=cuts, stroke="#8c8c8c", stroke_width=0.4),
        tag("g", note, transform="rotate(-90)"),
    )
