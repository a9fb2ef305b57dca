"""The deck as files for others. The card list and the folder are here, since they need no extra."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

from timebandits.engine import Card, Rules
from timebandits.errors import UserError
from timebandits.expansions.card_list import card_list
from timebandits.expansions.writing import picture_paths
from timebandits.files import explaining, read_start, shown, write_whole

CARD_LIST: Final = "cards.csv"
EARLIER_LIST: Final = "cards-earlier.csv"
SIGNATURE: Final = "timebandits export"  # near the start of each picture


def write_export(folder: Path, files: Mapping[str, bytes], earlier: str) -> None:
    """Pictures of an earlier export that match `earlier` go, or they would join this deck."""
    for path in (folder / name for name in files):
        if path.suffix == ".png" and path.exists() and not _is_exported(path):
            raise UserError(f"cannot write {shown(path)}: it exists, and no export wrote it")
    with explaining("write into", folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            write_whole(folder / name, data)
        for path in list(folder.glob(earlier)):
            if path.name not in files and _is_exported(path):
                path.unlink()


def _is_exported(path: Path) -> bool:
    return path.is_file() and SIGNATURE.encode() in read_start(path, 200)


def write_card_list(folder: Path, cards: Sequence[Card], rules: Rules) -> bool:
    """Whether another list was there. It may hold a designer's work, so it is kept."""
    names = {card.name for card in cards}
    art = {name: path for name, path in picture_paths(rules).items() if name in names}
    files = {path: rules.pictures[name] for name, path in art.items()}
    listed, path = card_list(cards, rules, art), folder / CARD_LIST
    with explaining("write into", folder):
        if differs := path.is_file() and (earlier := path.read_bytes()) != listed:
            files[EARLIER_LIST] = earlier
        for name, data in (files | {CARD_LIST: listed}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
    return differs
