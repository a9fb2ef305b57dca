"""A designer's picture, made fit for a card: small, upright, and with nothing but the picture."""

import io
import re
from typing import Final
from xml.etree import ElementTree

LARGEST_PICTURE: Final = 32 << 20
LARGEST_DRAWING: Final = 4 << 20
MOST_PIXELS: Final = 210_000_000  # a phone's largest
_MOST_PNG_PIXELS: Final = 50_000_000  # a PNG cannot be shrunk while it is read
_SIDE: Final = 640  # over 380 dots an inch on a printed card
_DEEPEST: Final = 100
_SVG: Final = "{http://www.w3.org/2000/svg}"
_ACTIVE: Final = {"script", "foreignObject", "metadata", "set", "animate"}
_INSIDE: Final = re.compile(r"#|data:image/(png|jpe?g|gif|webp);")
_FETCHES: Final = re.compile(r"""@import[^;]*;?|url\((?!\s*['"]?(#|data:))[^)]*\)""", re.IGNORECASE)


class PictureError(ValueError):
    """The message completes "the picture FILE "."""


def card_picture(data: bytes) -> bytes:
    """An SVG or a see-through PNG stays one. Any other PNG, JPEG or WebP becomes a round WebP."""
    if len(data) > LARGEST_PICTURE:
        raise PictureError("is too large (the limit is 32 MiB)")
    return _photo(data) if data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")) else _drawing(data)


def media_type(picture: bytes) -> str:
    """Of what `card_picture` made, as it follows "image/"."""
    return {b"R": "webp", b"\x89": "png"}.get(picture[:1], "svg+xml")


def _photo(data: bytes) -> bytes:
    from PIL import (
        Image,
        ImageChops,
        ImageDraw,
        ImageOps,
        JpegImagePlugin,
        PngImagePlugin,
        WebPImagePlugin,
    )

    reader, most = {
        b"\x89": (PngImagePlugin.PngImageFile, _MOST_PNG_PIXELS),
        b"\xff": (JpegImagePlugin.JpegImageFile, MOST_PIXELS),
        b"R": (WebPImagePlugin.WebPImageFile, _MOST_PNG_PIXELS),
    }[data[:1]]
    try:
        image: Image.Image = reader(io.BytesIO(data))
        if image.width * image.height > most:
            raise PictureError(f"has more than {most // 10**6} million pixels")
        image.draft(None, (_SIDE, _SIDE))
        image = ImageOps.exif_transpose(image)
        if image.mode == "I;16":
            image = image.point(lambda grey: grey / 256)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except PictureError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise PictureError("is damaged or cut short") from None
    image.info.clear()  # a phone notes where a photograph was taken
    saved = io.BytesIO()
    is_opaque = image.mode == "RGB" or image.getchannel("A").getextrema() == (255, 255)
    if data.startswith(b"\x89") and not is_opaque:
        image.thumbnail((_SIDE, _SIDE))
        image.save(saved, "PNG")
    else:
        disc = Image.new("L", (_SIDE, _SIDE))
        ImageDraw.Draw(disc).ellipse((0, 0, _SIDE, _SIDE), fill=255)
        image = ImageOps.fit(image, disc.size)
        image.putalpha(disc if is_opaque else ImageChops.darker(disc, image.getchannel("A")))
        image.save(saved, "WEBP", quality=90)
    return saved.getvalue()


def _drawing(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError):
        root = None
    if root is None or root.tag not in ("svg", f"{_SVG}svg"):
        raise PictureError("is not a whole PNG, JPEG or SVG; save it again as one of those")
    _disarm(root, 0)
    root.set("xmlns", _SVG[1:-1])
    sides = [re.match(r"[\d.]+(?=(px)?$)", root.get(side, "")) for side in ("width", "height")]
    if "viewBox" not in root.attrib and sides[0] and sides[1]:
        root.set("viewBox", f"0 0 {sides[0][0]} {sides[1][0]}")  # so that it scales
    drawing = ElementTree.tostring(root, encoding="unicode").encode()
    if len(drawing) > LARGEST_DRAWING:
        raise PictureError("is too large for an SVG (the limit is 4 MiB); export it as a PNG")
    return drawing


def _disarm(element: ElementTree.Element, depth: int) -> None:
    """Drop script, links to anything outside the file, and an editor's own notes."""
    if depth > _DEEPEST:
        raise PictureError(f"is nested more than {_DEEPEST} deep")
    element.tag = element.tag.removeprefix(_SVG)
    attributes, element.attrib = element.attrib, {}
    for key, value in attributes.items():
        if key.rpartition("}")[2] == "href":
            if _INSIDE.match(value):
                element.set("href", value)
        elif not key.lower().startswith(("{", "on")):
            element.set(key, _FETCHES.sub("", value))
    if element.tag == "style":
        element.text = _FETCHES.sub("", element.text or "")
    names = [child.tag.removeprefix(_SVG) for child in element]
    element[:] = [
        child
        for child, name in zip(element, names, strict=True)
        if name not in _ACTIVE and not name.startswith("{")
    ]
    for child in element:
        _disarm(child, depth + 1)
