"""Putting a release into a folder, which may hold an earlier one, or files of the host's."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from timebandits.errors import UserError
from timebandits.files import explaining, shown, write_whole
from timebandits.site.build.release import FILES, SERVICE_WORKER


def write_release(folder: Path, files: Mapping[str, bytes]) -> None:
    with explaining("write", folder):
        earlier = _earlier_release(folder)
        for name in files:
            if not earlier and not name.startswith(FILES) and (folder / name).exists():
                raise UserError(
                    f"{shown(folder / name)} exists, and is not from this command: "
                    "choose another folder"
                )
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
        wanted = {name.split("/")[1] for name in files if name.startswith(FILES)}
        for old in list((folder / FILES).iterdir()):
            if old.name not in wanted and f'"{FILES}/{old.name}/'.encode() in earlier:
                shutil.rmtree(old)


def _earlier_release(folder: Path) -> bytes:
    """Its service worker, which lists its files."""
    worker = folder / SERVICE_WORKER
    script = worker.read_bytes() if worker.is_file() else b""
    return script if script.startswith(b"const RELEASE = ") else b""
