"""Faces as PNG, singly or in grids."""

import io
from collections.abc import Iterator, Sequence
from typing import Final

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from timebandits.art import fonts
from timebandits.art.faces import HEIGHT, WIDTH
from timebandits.art.palette import NIGHT
from timebandits.engine import Rules
from timebandits.printing.borrowed import with_lines_lifted
from timebandits.printing.export.folder import MARK
from timebandits.printing.typesetting import as_pdf, as_pngs

DPI: Final = 300


def pngs(
    pages: Sequence[Sequence[str | None]],
    rules: Rules,
    cell: tuple[int, int],
    scale: float,
    columns: int = 1,
) -> Iterator[bytes]:
    """Each page is a list of faces and gaps. `scale` is the pixels to one unit of a face."""
    faces = [[with_lines_lifted(svg) if svg else None for svg in page] for page in pages]
    job = {
        "pages": faces,
        "units": (WIDTH, HEIGHT),
        "cell": cell,
        "scale": scale,
        "columns": columns,
        "ground": NIGHT,
        "font": fonts.TEXT_FAMILY,
    }
    if any(face and face.lines for page in faces for face in page):
        as_pdf("pictures.typ", rules, job=job)  # which refuses a letter that no font has
    return map(_finished, as_pngs("pictures.typ", job=job))


def _finished(png: bytes) -> bytes:
    """With no transparency, which printers and Tabletop Simulator do not want."""
    notes, saved = PngInfo(), io.BytesIO()
    notes.add_text("Software", MARK)
    Image.open(io.BytesIO(png)).convert("RGB").save(saved, "PNG", dpi=(DPI, DPI), pnginfo=notes)
    return saved.getvalue()
