"""The deck as files for others. The card list and the folder are here, since they need no extra."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

from timebandits.engine import Card, Kind, Rules
from timebandits.errors import UserError
from timebandits.files import explaining, read_start, shown, write_whole
from timebandits.text.cards import rules_text
from timebandits.text.flavour import flavour
from timebandits.text.spreadsheet import csv_text

SIGNATURE: Final = "timebandits export"  # near the start of each picture


def write_export(folder: Path, files: Mapping[str, bytes], earlier: str = "") -> None:
    """Pictures of an earlier export that match `earlier` go, or they would join this deck."""
    for path in (folder / name for name in files):
        if path.suffix == ".png" and path.exists() and not _is_exported(path):
            raise UserError(f"cannot write {shown(path)}: it exists, and no export wrote it")
    with explaining("write into", folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            write_whole(folder / name, data)
        for path in list(folder.glob(earlier)) if earlier else ():
            if path.name not in files and _is_exported(path):
                path.unlink()


def _is_exported(path: Path) -> bool:
    return path.is_file() and SIGNATURE.encode() in read_start(path, 200)


def card_list(cards: Sequence[Card], rules: Rules) -> dict[str, bytes]:
    rows: list[tuple[object, ...]] = [("name", "kind", "copies", "value", "text", "flavour")]
    for card, copies in Counter(cards).items():
        value = card.value if card.kind is Kind.TREASURE else None
        rows.append((card.name, card.kind, copies, value, rules_text(card, rules), flavour(card)))
    # Without the byte-order mark, Excel garbles every accent.
    return {"cards.csv": csv_text(rows).encode("utf-8-sig")}
