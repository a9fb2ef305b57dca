"""Cut the deck's fonts down to Latin letters for the page: `python -m scripts.slim_fonts`.

Names in other scripts fall back on the reader's own fonts.
"""

import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from timebandits.art.fonts import FONTS

FOLDER = Path(__file__).parents[1] / "src/timebandits/web/static/fonts"
LETTERS = subset.parse_unicodes("20-7E,A0-FF,2013,2014,2018,2019,201C,201D,2026")

for font in FONTS:
    family = font.family.lower().replace(" ", "-")
    outlines = TTFont(font.path, recalcTimestamp=False)
    if "fvar" in outlines:
        outlines = instantiateVariableFont(outlines, {"wght": font.weight})
    cutter = subset.Subsetter(subset.Options(layout_features=["kern", "lnum"], hinting=False))
    cutter.populate(unicodes=LETTERS)
    cutter.subset(outlines)
    outlines.flavor = "woff2"
    outlines.save(FOLDER / f"{family}-{font.weight}-{font.style}.woff2")
    shutil.copyfile(font.path.parents[1] / "LICENSE", FOLDER / f"{family}-licence.txt")
