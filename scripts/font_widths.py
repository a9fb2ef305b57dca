"""Measure the deck's fonts again: `python -m scripts.font_widths`.

The widths are kept in a file so that laying out a face needs no font library.
"""

import json
from collections import defaultdict
from unicodedata import category

from fontTools.ttLib import TTFont

from timebandits.art.fonts import FONTS, WIDTHS_FILE, Font


def characters_by_width(font: Font) -> dict[str, str]:
    """Widths are in hundredths of an em. Loose accents are left out, as they have none."""
    with TTFont(font.path) as file:
        glyphs = file.getGlyphSet(location={"wght": font.weight})
        characters: dict[int, str] = defaultdict(str)
        for code, name in sorted(file.getBestCmap().items()):
            if chr(code).isprintable() and not category(chr(code)).startswith("M"):
                characters[round(100 * glyphs[name].width / file["head"].unitsPerEm)] += chr(code)
    return {str(width): characters[width] for width in sorted(characters)}


if __name__ == "__main__":
    widths = {font.path.name: characters_by_width(font) for font in FONTS}
    WIDTHS_FILE.write_text(json.dumps(widths, ensure_ascii=False, indent=1) + "\n", "utf-8")
