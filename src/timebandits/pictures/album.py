"""A rule set's pictures as one text, which is stored once for all the games that have them."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from msgspec import json

from timebandits.engine.names import composed
from timebandits.pictures import checked


class Album(NamedTuple):
    key: str  # follows from the text
    text: str


def album_of(pictures: Mapping[str, bytes]) -> Album | None:
    return _album(tuple(sorted(pictures.items()))) if pictures else None


@lru_cache(maxsize=16)
def _album(pictures: tuple[tuple[str, bytes], ...]) -> Album:
    text = json.encode(dict(pictures))
    return Album(sha256(text).hexdigest()[:24], text.decode())


def pictures_in(key: str, text: str | bytes) -> dict[str, bytes]:
    """Empty if the text is damaged, so that the game goes on with emblems."""
    try:
        by_card = json.decode(text, type=dict[str, bytes])
        # An editor may have decomposed an export's accents.
        pictures = {composed(card): checked(picture) for card, picture in by_card.items()}
    except ValueError:
        return {}
    album = album_of(pictures)
    return pictures if album and album.key == key else {}
