"""Draw the README's row of cards again: `python -m scripts.card_row`."""

import json
from pathlib import Path

import typst

from timebandits.art import back_svg, fonts, light_face_svg
from timebandits.engine import CARDS, PUBLISHED

NAMES = ("Time Portals", "The Titanic", "Untold Riches", "Randall", "Minotaur")
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "cards.png"
ROW = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#let cards = json(bytes(sys.inputs.cards)).map(svg => image(bytes(svg), width: 252pt))
#stack(dir: ltr, spacing: 10pt, ..cards)
"""

if __name__ == "__main__":
    by_name = {card.name: card for card in CARDS}
    cards = [*(light_face_svg(by_name[name], PUBLISHED) for name in NAMES), back_svg()]
    typst.compile(
        ROW, PICTURE, font_paths=fonts.FOLDERS, sys_inputs={"cards": json.dumps(cards)}, ppi=72
    )
