"""Card sheets and a saved object for Tabletop Simulator.

Its knowledge base has the format, under Custom Deck, Asset Creation and Save File Format.
"""

import json
from collections.abc import Sequence
from typing import Any, Final

from timebandits.art import back_svg, light_face_svg
from timebandits.art.faces import HEIGHT, WIDTH
from timebandits.engine import Rules
from timebandits.printing.copies import Copy
from timebandits.printing.export.pictures import pngs
from timebandits.text.cards import rules_text

COLUMNS: Final = 10
MOST_ROWS: Final = 7
LARGEST_SIDE: Final = 4096
SAVED_OBJECT: Final = "time-bandits.json"
_BACK: Final = "sheet-back.png"
_A_SHEET: Final = COLUMNS * MOST_ROWS - 1  # a sheet's last place shows in a rival's hand
_CELL: Final = (LARGEST_SIDE // COLUMNS, round(LARGEST_SIDE // COLUMNS * HEIGHT / WIDTH))
_FACE_DOWN: Final = {
    **{"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180},
    **{"scaleX": 1, "scaleY": 1, "scaleZ": 1},
}
_NO_BB_CODE: Final = str.maketrans("[]", "()")


def tabletop_files(
    copies: Sequence[Copy], rules: Rules, changes: Sequence[str], address: str
) -> dict[str, bytes]:
    """`address` is where the game will find the pictures, up to their names.

    `changes` are the faces of any cards that say what changes. They lie face up beside the deck.
    """
    faces = [light_face_svg(card, rules, mark=mark) for card, mark in copies]
    distinct = list(dict.fromkeys([*faces, *changes]))
    groups = [distinct[start : start + _A_SHEET] for start in range(0, len(distinct), _A_SHEET)]
    sheets = {number: _sheet(group) for number, group in enumerate(groups, 1)}
    names = {number: f"sheet-{number}.png" for number in sheets}
    scale = _CELL[0] / WIDTH
    pictures = pngs(list(sheets.values()), rules, _CELL, scale, COLUMNS)
    files = dict(zip(names.values(), pictures, strict=True))
    (files[_BACK],) = pngs([[back_svg()]], rules, _CELL, scale)
    custom_deck = {
        number: {
            "FaceURL": address + names[number],
            "BackURL": address + _BACK,
            "NumWidth": COLUMNS,
            "NumHeight": len(sheet) // COLUMNS,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for number, sheet in sheets.items()
    }
    # The hundreds of a card's number say which sheet it is on.
    ids = {it: 100 * n + at for n, group in enumerate(groups, 1) for at, it in enumerate(group)}

    def card(face: str, name: str, text: str) -> dict[str, Any]:
        sheet = ids[face] // 100
        found = {"CardID": ids[face], "CustomDeck": {sheet: custom_deck[sheet]}}
        return _object("Card", name, text) | found

    held = [
        card(face, copy.card.name, rules_text(copy.card, rules))
        for copy, face in zip(copies, faces, strict=True)
    ]
    deck = _object("DeckCustom", "Time Bandits", f"Rules: {rules.name}") | {
        "DeckIDs": [ids[face] for face in faces],
        "CustomDeck": custom_deck,
        "ContainedObjects": held,
    }
    beside = [
        card(face, "What changes", "") | {"Transform": _FACE_DOWN | {"posX": 3 * n, "rotZ": 0}}
        for n, face in enumerate(changes, 1)
    ]
    objects = [deck if len(held) > 1 else held[0], *beside]
    saved = {"SaveName": "Time Bandits", "ObjectStates": objects}
    return files | {SAVED_OBJECT: json.dumps(saved, indent=2).encode()}


def _sheet(faces: Sequence[str]) -> list[str | None]:
    rows = max(len(faces) // COLUMNS + 1, 2)
    return [*faces, *[None] * (rows * COLUMNS - len(faces) - 1), back_svg()]


def _object(sort: str, name: str, description: str) -> dict[str, Any]:
    return {
        "Name": sort,
        "Transform": _FACE_DOWN,
        "Nickname": name.translate(_NO_BB_CODE),
        "Description": description.translate(_NO_BB_CODE),
    }
