"""Lines in a script that the deck's fonts lack, taken out of a face for Typst to set itself.

Typst shapes its own text well, but in an SVG it piles up the vowel signs of Indic scripts.
"""

from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring


class Face(NamedTuple):
    svg: str
    lines: list[dict[str, str]]  # each one's text, with the SVG attributes that apply to it


def with_lines_lifted(svg: str) -> Face:
    picture = fromstring(svg)
    lines = _lift(picture, {})
    return Face(tostring(picture, "unicode") if lines else svg, lines)


def _lift(parent: Element, inherited: dict[str, str]) -> list[dict[str, str]]:
    lines = []
    for child in parent:
        attributes = inherited | child.attrib
        if "textLength" in attributes:
            lines.append(attributes | {"text": child.text or ""})
            child.clear()
        lines += _lift(child, attributes)
    return lines
