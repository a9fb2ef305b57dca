"""The four fonts of the deck. A page that shows faces declares each one in `FONTS`."""

import json
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import fontpkg_alegreya_sans
import fontpkg_cinzel

TITLE_FAMILY: Final = "Cinzel"
TEXT_FAMILY: Final = "Alegreya Sans"
WIDTHS_FILE: Final = Path(__file__).with_name("widths.json")
_TEXT_FILES: Final = fontpkg_alegreya_sans.ROOT / "files"


class Font(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path


# Cinzel is one variable font, good for every weight from 400 to 900.
TITLE: Final = Font(TITLE_FAMILY, 700, "normal", fontpkg_cinzel.ROOT / "files" / "Cinzel[wght].ttf")
REGULAR: Final = Font(TEXT_FAMILY, 400, "normal", _TEXT_FILES / "AlegreyaSans-Regular.ttf")
BOLD: Final = Font(TEXT_FAMILY, 700, "normal", _TEXT_FILES / "AlegreyaSans-Bold.ttf")
ITALIC: Final = Font(TEXT_FAMILY, 400, "italic", _TEXT_FILES / "AlegreyaSans-Italic.ttf")
FONTS: Final = (TITLE, REGULAR, BOLD, ITALIC)
FOLDERS: Final = sorted({str(font.path.parent) for font in FONTS})


@cache
def widths(font: Font) -> dict[str, float]:
    """The width in ems of each character that the font has."""
    table = json.loads(WIDTHS_FILE.read_bytes())[font.path.name]
    return {char: int(width) / 100 for width, chars in table.items() for char in chars}


def covers(font: Font, text: str) -> bool:
    return widths(font).keys() >= set(text)
