"""A designer's picture, drawn once as it is loaded, so that screen and paper show the same.

Whatever the file was, the result is sRGB pixels, 640 on the longer side, and nothing else: a round
WebP that fills the card's disc, or a PNG that lies whole on it.
"""

import io
import json
import os
import re
import sys
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE: Final = 32 << 20
LARGEST_DRAWING: Final = 4 << 20
MOST_PIXELS: Final = 50_000_000
_MOST_JPEG_PIXELS: Final = 210_000_000  # a phone's largest; only a JPEG shrinks as it is read
_SIDE: Final = 640
# The pixels that make 300 dots an inch on a printed card.
_SHARP_ROUND: Final = 480
_SHARP_WHOLE: Final = 345
_DRAWING_SECONDS: Final = 15
_MISREAD: Final = re.compile(r"Failed to parse (?!font-family)(?:an? )?(\S+) value(?:: '(.*?)')?")
_MEANS_NOTHING: Final = ("", "none", "normal", "auto", "inherit", "initial")
_NO_GLYPH: Final = re.compile(r"No fonts with a .+/U\+(\w+) character")


class PictureError(ValueError):
    """The message completes "the picture FILE "."""


def card_picture(data: bytes) -> bytes:
    """An SVG or a see-through PNG becomes a PNG, and any other PNG, JPEG or WebP a round WebP."""
    return picture_and_flaw(data)[0]


def picture_and_flaw(data: bytes) -> tuple[bytes, str]:
    """`card_picture`, and why it will not print well, if so. That completes "the picture FILE "."""
    if len(data) > LARGEST_PICTURE:
        raise PictureError("is too large (the limit is 32 MiB)")
    if data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        return _photo(data)
    if not data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):  # past any BOM
        raise PictureError("is not a whole PNG, JPEG or SVG; save it again as one of those")
    return _drawing(data)


def media_type(picture: bytes) -> str:
    """Of what `card_picture` made, as it follows "image/"."""
    if not picture.startswith((b"RIFF", b"\x89PNG")):
        raise ValueError("a card's art must be what timebandits.pictures.card_picture makes")
    return "webp" if picture.startswith(b"RIFF") else "png"


def _photo(data: bytes) -> tuple[bytes, str]:
    from PIL import Image, ImageChops, ImageDraw, ImageOps

    image, saved = decoded(data, _SIDE), io.BytesIO()
    is_opaque = image.mode == "RGB" or image.getchannel("A").getextrema() == (255, 255)
    if data.startswith(b"\x89") and not is_opaque:
        which, pixels, needed = "longer", max(image.size), _SHARP_WHOLE
        size = [max(1, round(side * _SIDE / pixels)) for side in image.size]
        image.resize(size, reducing_gap=2).save(saved, "PNG")
    else:
        which, pixels, needed = "shorter", min(image.size), _SHARP_ROUND
        disc = Image.new("L", (_SIDE, _SIDE))
        ImageDraw.Draw(disc).ellipse((0, 0, _SIDE, _SIDE), fill=255)
        image = ImageOps.fit(image, disc.size)
        image.putalpha(disc if is_opaque else ImageChops.darker(disc, image.getchannel("A")))
        image.save(saved, "WEBP", quality=90, method=2)  # twice as fast as the default
    flaws = []
    if pixels < needed:
        lack = f"it needs {needed} pixels on its {which} side, and has {pixels}"
        flaws.append(f"is too small to print well: {lack}")
    if _has_unknown_inks(data):
        flaws.append("is CMYK with no colour profile, so its colours are a guess; save it as RGB")
    return saved.getvalue(), ". It ".join(flaws)


def _has_unknown_inks(data: bytes) -> bool:
    from PIL.JpegImagePlugin import JpegImageFile

    if not data.startswith(b"\xff"):
        return False
    photo = JpegImageFile(io.BytesIO(data))
    return photo.mode == "CMYK" and not photo.info.get("icc_profile")


def decoded(data: bytes, enough: int | None = None) -> "Image":
    """Upright, in sRGB, and without its notes. A JPEG is read at little over `enough` pixels."""
    from PIL import GifImagePlugin, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    readers: dict[bytes, Callable[[io.BytesIO], Image]] = {
        b"\xff": JpegImagePlugin.JpegImageFile,
        b"R": WebPImagePlugin.WebPImageFile,
        b"G": GifImagePlugin.GifImageFile,
    }
    reader = readers.get(data[:1], PngImagePlugin.PngImageFile)
    most = _MOST_JPEG_PIXELS if enough and data.startswith(b"\xff") else MOST_PIXELS
    try:
        image = reader(io.BytesIO(data))
        if image.width * image.height > most:
            raise PictureError(f"has more than {most // 10**6} million pixels")
        if enough:
            image.draft(None, (enough, enough))
        image = _in_srgb(ImageOps.exif_transpose(image))
    except PictureError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise PictureError("is damaged or cut short") from None
    image.info.clear()  # a phone notes where a photograph was taken
    return image


def _in_srgb(image: "Image") -> "Image":
    from PIL import ImageCms

    notes = image.info
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256)
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if image.mode not in ("RGB", "CMYK"):
        grey = image.mode in ("1", "L", "LA", "I;16")
        image = image.convert("L") if grey else image.convert("RGBA").convert("RGB")
    if profile := notes.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # as in a browser, a broken profile counts as none
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
                or image
            )
    elif (gamma := notes.get("gamma")) and "srgb" not in notes:
        image = image.point(lambda level: round(255 * (level / 255) ** (1 / (2.2 * gamma))))
    image = image.convert("RGB")
    if alpha:
        image.putalpha(alpha)
    return image


def _drawing(data: bytes) -> tuple[bytes, str]:
    """In a process of its own, since a few lines of SVG can crash a renderer or never end."""
    import subprocess

    from PIL import Image

    if len(data) > LARGEST_DRAWING:
        raise PictureError("is too large for an SVG (the limit is 4 MiB); export it as a PNG")
    try:
        child = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("drawing.py"), str(_SIDE)],
            input=data,
            capture_output=True,
            timeout=_DRAWING_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise _undrawable(f"takes more than {_DRAWING_SECONDS} seconds to draw") from None
    except subprocess.CalledProcessError as crash:
        if crash.returncode == 1:  # an exception, which the last line names
            cause = crash.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise _undrawable(f"cannot be drawn ({cause[:100]!a})") from None
        raise _undrawable("has parts that refer to each other in a ring, or too many") from None
    log, _, last = child.stdout.decode(errors="replace").rstrip().rpartition("\n")
    answer = json.loads(last)
    if "refused" in answer:
        raise _undrawable(answer["refused"])
    png = b64decode(answer["png"])
    _check_log(log)
    if not Image.open(io.BytesIO(png)).getbbox():
        raise PictureError("is blank: nothing is drawn on its page")
    return png, answer["flaw"]


def _check_log(log: str) -> None:
    """resvg leaves out what it does not understand, or paints it black, and only logs that."""
    for name, value in _MISREAD.findall(log):
        if value not in _MEANS_NOTHING or name == "filter":
            raise _undrawable(f"has a {name} that cannot be drawn ({value[:60]!a})")
    if missing := _NO_GLYPH.search(log):
        raise _undrawable(f"has the letter U+{missing[1]}, which no font on this computer has")


def _undrawable(cause: str) -> PictureError:
    return PictureError(f"{cause}; export it as a PNG")
