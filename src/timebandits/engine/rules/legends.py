"""The cards that the preset `legends` adds. docs/house-rules.md has the measurements."""

from typing import Final

from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.effects import Effects, When
from timebandits.engine.rules.kinds import Kind


def _card(
    name: str, kind: Kind, copies: int, value: int = 1, ability: Effects | None = None
) -> Card:
    return Card(name, kind, ability, value, copies, original=name)


def _character(name: str, copies: int, ability: Effects) -> Card:
    return _card(name, Kind.CHARACTER, copies, ability=ability)


LEGEND_CARDS: Final = (
    _character("Robin Hood", 4, Effects(when=When.RECRUITED, rob=1)),
    _character("Napoleon", 1, Effects(when=When.STEAL, rivals_discard=1)),
    _character("Clytemnestra", 2, Effects(pay=1, steals=2)),
    _character("Pansy", 2, Effects(when=When.RECRUITED, draw=2)),
    _character("Vincent", 2, Effects(when=When.THREATENED, draw=1)),
    _character("Winston", 1, Effects(pay=1, counts_as=Kind.ALLY)),
    _character("Mrs Ogre", 1, Effects(pay=2, counts_as=Kind.FOE)),
    _character("Benson", 2, Effects(pay=2, counts_as=Kind.TRAVEL)),
    _card("Through the Wardrobe", Kind.TRAVEL, 3),
    _card("The Ogre's Sneeze", Kind.TRAVEL, 3),
    _card("Kevin's Bedroom", Kind.LOCATION, 3),
    _card("Castiglione", Kind.LOCATION, 3),
    _card("Desert of Bones", Kind.LOCATION, 3),
    _card("Kevin's Snapshots", Kind.TREASURE, 3),
    _card("Titanic Champagne", Kind.TREASURE, 3, value=2),
    _card("Golden Hand", Kind.TREASURE, 3, value=2),
    _card("Mask of Mycenae", Kind.TREASURE, 3, value=3),
    _card("The Most Fabulous Object", Kind.TREASURE, 1, value=4),
)
