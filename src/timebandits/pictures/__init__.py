"""A designer's picture, drawn once as it is loaded, so that screen and paper show the same.

Whatever the file was, the result is sRGB pixels, 640 on the longer side, and nothing else: a round
WebP that fills the card's disc, or a PNG that lies whole on it. A browser has no Pillow and may
write no WebP, so it finishes a photograph as a square JPEG, which the face cuts round.
"""

import io
import json
import os
import re
import sys
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING, Final

from timebandits.engine.rules.art import MIDDLE, Focus, checked_focus
from timebandits.pictures.headers import sides_of

if TYPE_CHECKING:
    from subprocess import Popen

    from PIL.Image import Image

LARGEST_PICTURE: Final = 32 << 20
LARGEST_DRAWING: Final = 4 << 20
MOST_PIXELS: Final = 50_000_000
_MOST_JPEG_PIXELS: Final = 210_000_000  # a phone's largest; only a JPEG shrinks as it is read
_SIDE: Final = 640
_LONGEST_FINISHED: Final = 1024
_LARGEST_FINISHED: Final = 2 << 20
_TYPES: Final = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"RIFF": "webp"}
# The pixels that make 300 dots an inch on a printed card.
_SHARP_ROUND: Final = 480
_SHARP_WHOLE: Final = 345
_DRAWING_SECONDS: Final = 15
_MISREAD: Final = re.compile(r"Failed to parse (?!font-family)(?:an? )?(\S+) value(?:: '(.*?)')?")
_MEANS_NOTHING: Final = ("", "none", "normal", "auto", "inherit", "initial")
_NO_GLYPH: Final = re.compile(r"No fonts with a .+/U\+(\w+) character")


class PictureError(ValueError):
    """The message completes "the picture FILE "."""


def card_picture(data: bytes, focus: tuple[int, ...] = MIDDLE) -> bytes:
    """An SVG or a see-through PNG becomes a PNG, and any other PNG, JPEG or WebP a round WebP."""
    with closing(Renderer()) as renderer:
        return picture_and_flaw(data, renderer, checked_focus(focus))[0]


def picture_and_flaw(data: bytes, renderer: "Renderer", focus: Focus = MIDDLE) -> tuple[bytes, str]:
    """`card_picture`, and why it will not print well, if so. That completes "the picture FILE "."""
    if len(data) > LARGEST_PICTURE:
        raise PictureError("is too large (the limit is 32 MiB)")
    if is_picture(data):
        picture, flaw = _photo(data, focus)
    elif data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):  # past any BOM
        picture, flaw = _drawing(data, renderer)
    else:
        raise PictureError("is not a whole PNG, JPEG or SVG; save it again as one of those")
    if focus != MIDDLE and media_type(picture) == "png":
        flaw = flaw or "is a drawing, which is shown whole, so its focus does nothing"
    return picture, flaw


def media_type(picture: bytes) -> str:
    """Of a finished picture, as it follows "image/"."""
    for start, kind in _TYPES.items():
        if picture.startswith(start):
            return kind
    raise ValueError("a card's art must be what timebandits.pictures.card_picture makes")


def is_picture(data: bytes) -> bool:
    """As far as its first bytes tell."""
    return data.startswith(tuple(_TYPES))


def checked(picture: bytes) -> bytes:
    """A picture that was finished elsewhere, as far as its header tells. It needs no Pillow."""
    if not is_picture(picture):
        raise PictureError("is not a PNG, JPEG or WebP")
    sides = sides_of(picture)
    if not sides or not min(sides):
        raise PictureError("is damaged or cut short")
    if max(sides) > _LONGEST_FINISHED or len(picture) > _LARGEST_FINISHED:
        raise PictureError(f"is too large (the limit is {_LONGEST_FINISHED} pixels and 2 MiB)")
    return picture


def _photo(data: bytes, focus: Focus) -> tuple[bytes, str]:
    from PIL import Image, ImageChops, ImageDraw

    image, saved = decoded(data, _SIDE * focus.zoom // 100), io.BytesIO()
    is_opaque = _is_opaque(image)
    if data.startswith(b"\x89") and not is_opaque:
        which, pixels, needed = "longer", max(image.size), _SHARP_WHOLE
        size = [max(1, round(side * _SIDE / pixels)) for side in image.size]
        picture = _whole(image.resize(size, reducing_gap=2))
    elif focus == MIDDLE and _is_round_already(data, image):
        return data, ""  # saving it again would blur it a little more each time
    else:
        which, pixels, needed = "shorter", min(image.size), _SHARP_ROUND * focus.zoom // 100
        disc = Image.new("L", (_SIDE, _SIDE))
        ImageDraw.Draw(disc).ellipse((0, 0, _SIDE, _SIDE), fill=255)
        image = image.resize(disc.size, box=focus.square(*image.size))
        image.putalpha(disc if is_opaque else ImageChops.darker(disc, image.getchannel("A")))
        image.save(saved, "WEBP", quality=90, method=2)  # twice as fast as the default
        picture = saved.getvalue()
    flaws = []
    if pixels < needed:
        lack = f"it needs {needed} pixels on its {which} side, and has {pixels}"
        flaws.append(f"is too small to print well: {lack}")
    if _has_unknown_inks(data):
        flaws.append("is CMYK with no colour profile, so its colours are a guess; save it as RGB")
    return picture, ". It ".join(flaws)


def _is_opaque(image: "Image") -> bool:
    return image.mode == "RGB" or image.getchannel("A").getextrema() == (255, 255)


def _whole(image: "Image") -> bytes:
    """Never quite opaque, so that it is not taken for a photograph when it is read again."""
    saved = io.BytesIO()
    if _is_opaque(image):
        corner = image.crop((0, 0, 1, 1))
        corner.putalpha(254)
        image.paste(corner)
    image.save(saved, "PNG")
    return saved.getvalue()


def _is_round_already(data: bytes, image: "Image") -> bool:
    from PIL import ImageDraw

    has_only_alpha = data[8:16] == b"WEBPVP8X" and data[20] == 0x10  # no notes, and no more frames
    if not (has_only_alpha and image.mode == "RGBA" and image.size == (_SIDE, _SIDE)):
        return False
    outside = image.getchannel("A")
    ImageDraw.Draw(outside).ellipse((0, 0, _SIDE, _SIDE), fill=0)
    return not outside.getbbox() and len(data) <= _LARGEST_FINISHED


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


class Renderer:
    """Draws in other processes, since a few lines of SVG can crash a renderer or never end.

    Starting one takes longer than most drawings, so each is used again. Threads may share this.
    """

    def __init__(self) -> None:
        self._idle: list[Popen[bytes]] = []

    def draw(self, data: bytes) -> tuple[str, dict[str, str]]:
        """resvg's log, and the answer of drawing.py."""
        try:
            child = self._idle.pop()
        except IndexError:
            child = _started()
        assert child.stdin and child.stdout
        log: list[str] = []
        deadline = time.monotonic() + _DRAWING_SECONDS
        alarm = Timer(_DRAWING_SECONDS, child.kill)
        alarm.start()
        try:
            with suppress(OSError):  # it has ended, which is told below
                child.stdin.write(b64encode(data) + b"\n")
                child.stdin.flush()
            for line in child.stdout:
                if line.startswith(b"\0"):
                    self._idle.append(child)
                    return "".join(log), json.loads(line[1:])
                log.append(line.decode(errors="replace"))
            child.communicate()
        finally:
            alarm.cancel()
        if time.monotonic() >= deadline:
            raise _undrawable(f"takes more than {_DRAWING_SECONDS} seconds to draw")
        if child.returncode == 1 and log:  # an exception, which the last line names
            raise _undrawable(f"cannot be drawn ({log[-1].strip()[:100]!a})")
        raise _undrawable("has parts that refer to each other in a ring, or too many")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().communicate()


def _started() -> "Popen[bytes]":
    import subprocess

    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("drawing.py"), str(_SIDE)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _drawing(data: bytes, renderer: Renderer) -> tuple[bytes, str]:
    from PIL import Image

    if len(data) > LARGEST_DRAWING:
        raise PictureError("is too large for an SVG (the limit is 4 MiB); export it as a PNG")
    log, answer = renderer.draw(data)
    if "refused" in answer:
        raise _undrawable(answer["refused"])
    _check_log(log)
    image = Image.open(io.BytesIO(b64decode(answer["png"])))
    if not image.getbbox():
        raise PictureError("is blank: nothing is drawn on its page")
    return _whole(image), answer["flaw"]


def _check_log(log: str) -> None:
    """resvg leaves out what it does not understand, or paints it black, and only logs that."""
    for name, value in _MISREAD.findall(log):
        if value not in _MEANS_NOTHING or name == "filter":
            raise _undrawable(f"has a {name} that cannot be drawn ({value[:60]!a})")
    if missing := _NO_GLYPH.search(log):
        raise _undrawable(f"has the letter U+{missing[1]}, which no font on this computer has")


def _undrawable(cause: str) -> PictureError:
    return PictureError(f"{cause}; export it as a PNG")
