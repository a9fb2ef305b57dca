"""Writing an export into a folder that may hold other things."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from timebandits.errors import UserError
from timebandits.files import explaining, read_start, shown, write_whole

MARK: Final = "timebandits export"  # near the start of each picture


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
    return path.is_file() and MARK.encode() in read_start(path, 200)
