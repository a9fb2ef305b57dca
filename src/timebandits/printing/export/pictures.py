"""Faces as PNG, singly or in grids."""

import io
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from timebandits.art import fonts
from timebandits.art.faces import HEIGHT, WIDTH
from timebandits.art.palette import NIGHT
from timebandits.engine import Rules
from timebandits.printing.export import SIGNATURE
from timebandits.printing.typesetting import as_pdf, as_pngs, with_lines_lifted

DPI: Final = 300
_FACES_AT_ONCE: Final = 12


def pngs(
    pages: Sequence[Sequence[str | None]],
    rules: Rules,
    cell: tuple[int, int],
    scale: float,
    columns: int = 1,
) -> list[bytes]:
    """Each page is a list of faces and gaps. `scale` is the pixels to one unit of a face."""
    faces = [[with_lines_lifted(svg) if svg else None for svg in page] for page in pages]
    job: dict[str, object] = {
        "units": (WIDTH, HEIGHT),
        "cell": cell,
        "scale": scale,
        "columns": columns,
        "ground": NIGHT,
        "font": fonts.TEXT_FAMILY,
    }
    if any(face and face.lines for page in faces for face in page):
        as_pdf("pictures.typ", rules, job=job | {"pages": faces})  # it refuses a missing letter

    def drawn(start: int) -> list[bytes]:
        some = job | {"pages": faces[start : start + step]}
        return [*map(_finished, as_pngs("pictures.typ", job=some))]

    step = -(-_FACES_AT_ONCE // len(pages[0]))
    with ThreadPoolExecutor(os.cpu_count()) as threads:  # Typst and Pillow both let others run
        return [png for some in threads.map(drawn, range(0, len(pages), step)) for png in some]


def _finished(png: bytes) -> bytes:
    """With no transparency, which printers and Tabletop Simulator do not want."""
    notes, saved = PngInfo(), io.BytesIO()
    notes.add_text("Software", SIGNATURE)
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.save(saved, "PNG", dpi=(DPI, DPI), pnginfo=notes, compress_level=3)  # 6 gains only 6%
    return saved.getvalue()
