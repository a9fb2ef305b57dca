"""A picture's lettering as shapes, for where the deck's fonts are not installed."""

import re
from functools import cache, partialmethod
from html import unescape
from typing import Any, Final

import uharfbuzz as hb

from timebandits.art.fonts import FONTS, Font
from timebandits.art.svg import tag

# As `lettered` writes them. A line in a stand-in font has more attributes, and stays as it is.
_BLOCK: Final = re.compile(r"<g (font-family[^>]*)>(.*?)</g>")
_LINE: Final = re.compile(r'<text x="([^"]*)" y="([^"]*)">(.*?)</text>')
_ATTRIBUTE: Final = re.compile(r'([\w-]+)="([^"]*)"')
_FONTS: Final = {(font.family, str(font.weight), font.style): font for font in FONTS}


def outlined(svg: str) -> str:
    """The words stay too, unseen, for searching and for screen readers."""
    return _BLOCK.sub(_block, svg)


def _block(block: re.Match[str]) -> str:
    style = dict(_ATTRIBUTE.findall(block[1]))
    font = _loaded(_FONTS[style["font-family"], style["font-weight"], style["font-style"]])
    scale = float(style["font-size"]) / font.face.upem

    def line(text: re.Match[str]) -> str:
        x, y, words = text.groups()
        shapes, width = _shapes(unescape(words), font)
        left = float(x) - (width * scale / 2 if style["text-anchor"] == "middle" else 0)
        place = f"translate({left:.2f} {y}) scale({scale:.5f} {-scale:.5f})"
        unseen = tag("text", words, x=x, y=y, textLength=width * scale, opacity=0)
        return tag("path", d=shapes, transform=place) + unseen

    return f"<g {block[1]}>{_LINE.sub(line, block[2])}</g>"


@cache
def _loaded(font: Font) -> Any:
    loaded = hb.Font(hb.Face(font.path.read_bytes()))
    loaded.set_variations({"wght": font.weight})
    return loaded


def _shapes(words: str, font: Any) -> tuple[str, float]:
    """Path data in the font's own units, and its width."""
    glyphs = hb.Buffer()
    glyphs.add_str(words)
    glyphs.guess_segment_properties()
    hb.shape(font, glyphs)
    pen, width = _Pen(), 0
    for glyph, place in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
        pen.origin = (width + place.x_offset, place.y_offset)
        font.draw_glyph_with_pen(glyph.codepoint, pen)
        width += place.x_advance
    return pen.data, width


class _Pen:
    """Its methods are named as HarfBuzz calls them."""

    def __init__(self) -> None:
        self.origin = (0, 0)
        self.data = ""

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        left, base = self.origin
        self.data += command + " ".join(f"{left + x:.0f} {base + y:.0f}" for x, y in points)

    moveTo = partialmethod(_add, "M")  # noqa: N815
    lineTo = partialmethod(_add, "L")  # noqa: N815
    qCurveTo = partialmethod(_add, "Q")  # noqa: N815
    curveTo = partialmethod(_add, "C")  # noqa: N815
    closePath = partialmethod(_add, "z")  # noqa: N815
