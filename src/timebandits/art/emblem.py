"""The picture on each card: the designer's, one from the `emblems` folder, or its kind's."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Final

from timebandits.art.chart import compass_points
from timebandits.art.kinds import KIND_COLOURS, lettering_colour, shape
from timebandits.art.palette import BRASS, BRONZE, INK, PARCHMENT, on_white
from timebandits.art.svg import document, placed, tag
from timebandits.engine import PUBLISHED, Card, Kind, Rules
from timebandits.errors import UserError
from timebandits.pictures import PictureError, card_picture, media_type
from timebandits.text.cards import TIME_OF_LEGENDS
from timebandits.text.flavour import published_name

SIZE: Final = 200
FOLDER: Final = Path(__file__).with_name("emblems")
_MIDDLE: Final = SIZE / 2
_PLAIN: Final = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">'
_WRAPPING: Final = re.compile(r"\A.*?<svg[^>]*>|<title>.*?</title>|</svg>|(?<=>)\s+", re.DOTALL)


def emblem_svg(card: Card | None, rules: Rules = PUBLISHED) -> str:
    """A card's emblem, to stand on deep blue. None is the Time of Legends."""
    return document(SIZE, SIZE, _drawing(card, rules.pictures.get(card.name) if card else None))


def emblem(
    card: Card | None, x: float, y: float, size: float, ink_saver: bool, art: bytes | None = None
) -> str:
    """A card's emblem, centred on a point."""
    drawing = on_white(_drawing(card, art)) if ink_saver else _drawing(card, art)
    return placed(drawing, x - size / 2, y - size / 2, size / SIZE)


def file_of(name: str) -> Path:
    return FOLDER / f"{re.sub('[^a-z]+', '-', name.lower())}.svg"


def _drawing(card: Card | None, art: bytes | None) -> str:
    if card is None:
        return _read(TIME_OF_LEGENDS)
    if art:
        return _medallion(art)
    name = published_name(card)
    return _read(name) if name else _kind_emblem(card.kind)


def plain_svg(file: Path) -> bytes:
    """An emblem's file in the form that a face can take in. The site packs this."""
    data = file.read_bytes()
    if data.startswith(_PLAIN):
        return data
    try:  # an editor has saved it, so its parts may lean on its outer element
        return document(SIZE, SIZE, _image(card_picture(data), SIZE)).encode()
    except PictureError as error:
        raise UserError(f"the picture {file} {error}") from None


@cache
def _read(name: str) -> str:
    return _WRAPPING.sub("", plain_svg(file_of(name)).decode())


def _medallion(art: bytes) -> str:
    """A photograph fills a disc. A drawing lies on parchment, where dark lines show."""
    disc = {"cx": _MIDDLE, "cy": _MIDDLE, "r": 96}
    return "".join(
        (
            tag("circle", fill=PARCHMENT, **disc),
            _image(art, 138 if media_type(art) == "png" else 192),
            tag("circle", fill="none", stroke=BRASS, stroke_width=4, **disc),
        )
    )


def _image(art: bytes, side: float) -> str:
    corner = _MIDDLE - side / 2
    is_square = media_type(art) == "jpeg"  # as only a browser makes it, and can cut it
    cut = {"clip_path": "circle()", "preserveAspectRatio": "xMidYMid slice"} if is_square else {}
    return tag(
        "image",
        href=f"data:image/{media_type(art)};base64,{b64encode(art).decode()}",
        x=corner,
        y=corner,
        width=side,
        height=side,
        **cut,
    )


@cache
def _kind_emblem(kind: Kind) -> str:
    """For added cards: the kind's shape set in a compass rose."""
    return "".join(
        (
            compass_points(_MIDDLE, _MIDDLE, 56, 98, BRASS, BRONZE, INK),
            tag("circle", cx=_MIDDLE, cy=_MIDDLE, r=58, fill=PARCHMENT, stroke=INK),
            tag("circle", cx=_MIDDLE, cy=_MIDDLE, r=52, fill=KIND_COLOURS[kind], stroke=INK),
            shape(kind, lettering_colour(kind), _MIDDLE, _MIDDLE, 66),
        )
    )
