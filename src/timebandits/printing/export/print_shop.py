"""A picture for each card, as shops that print poker-size cards ask for them. Sizes are pixels."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final

from timebandits.art import back_svg, light_face_svg
from timebandits.art.faces import WIDTH
from timebandits.engine import Card, Rules
from timebandits.printing.export.pictures import pngs

SIZE: Final = (822, 1122)
BLEED: Final = 36  # outside the cut
SAFE: Final = 36  # inside it, where a blade may stray
_MARGIN: Final = 7  # the units at each side of a face that hold only its ground


def shop_files(cards: Sequence[Card], rules: Rules) -> dict[str, bytes]:
    """Each copy has a file, so that uploading them all orders the right deck."""
    distinct = list(dict.fromkeys(cards))
    faces = [back_svg(), *(light_face_svg(card, rules) for card in distinct)]
    scale = (SIZE[0] - 2 * (BLEED + SAFE)) / (WIDTH - 2 * _MARGIN)
    back, *pictures = pngs([[face] for face in faces], rules, SIZE, scale)
    by_card = dict(zip(distinct, pictures, strict=True))
    numbered = enumerate(cards, 1)
    return {f"{n:03}-{_slug(card)}.png": by_card[card] for n, card in numbered} | {"back.png": back}


def _slug(card: Card) -> str:
    """Letters that every disk and upload form takes."""
    plain = unicodedata.normalize("NFKD", card.name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", ""))) or card.kind.lower()
