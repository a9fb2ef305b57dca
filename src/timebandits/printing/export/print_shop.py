"""A picture for each card, as shops that print poker-size cards ask for them. Sizes are pixels."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final

from timebandits.art import back_svg, light_face_svg
from timebandits.art.faces import WIDTH
from timebandits.engine import Card, Rules
from timebandits.printing.copies import Copy
from timebandits.printing.export.pictures import pngs

SIZE: Final = (822, 1122)
BLEED: Final = 36  # outside the cut
SAFE: Final = 36  # inside it, where a blade may stray
_MARGIN: Final = 7  # the units at each side of a face that hold only its ground


def shop_files(copies: Sequence[Copy], rules: Rules, changes: Sequence[str]) -> dict[str, bytes]:
    """Each copy has a file, so that uploading them all orders the right deck.

    `changes` are the faces of any cards that say what changes.
    """
    cards = [(_slug(card), light_face_svg(card, rules, mark=mark)) for card, mark in copies]
    cards += [("what-changes", face) for face in changes]
    faces = {f"{n:03}-{name}.png": face for n, (name, face) in enumerate(cards, 1)}
    faces["back.png"] = back_svg()
    distinct = list(dict.fromkeys(faces.values()))
    scale = (SIZE[0] - 2 * (BLEED + SAFE)) / (WIDTH - 2 * _MARGIN)
    pictures = pngs([[face] for face in distinct], rules, SIZE, scale)
    by_face = dict(zip(distinct, pictures, strict=True))
    return {name: by_face[face] for name, face in faces.items()}


def _slug(card: Card) -> str:
    """Letters that every disk and upload form takes."""
    plain = unicodedata.normalize("NFKD", card.name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", ""))) or card.kind.lower()
