"""What takes long to make is kept beside the downloads, for as long as its inputs stay the same."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final
from zipfile import BadZipFile, ZipFile, ZipInfo

from filelock import FileLock

from timebandits.files import write_whole
from timebandits.site.build.downloads import cache_folder

Files = dict[str, bytes]
_KEPT_UNUSED_SECONDS: Final = 24 * 3600


def cached(kind: str, inputs: object, make: Callable[[Path], Files]) -> Files:
    """`make` is given an empty folder. Builds that run at once wait for the first to make it."""
    kept = cache_folder() / f"{kind}-{sha256(repr(inputs).encode()).hexdigest()[:16]}.zip"
    with FileLock(kept.with_suffix(".lock")):
        with suppress(FileNotFoundError, BadZipFile):
            os.utime(kept)
            return unzipped(kept.read_bytes())
        with TemporaryDirectory(dir=kept.parent) as scratch:
            files = make(Path(scratch))
        write_whole(kept, zipped(files))
    for old in kept.parent.glob(f"{kind}-*.*"):
        with suppress(OSError):  # another build may be tidying too
            if time.time() - old.stat().st_mtime > _KEPT_UNUSED_SECONDS:
                old.unlink()
    return dict(sorted(files.items()))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Not compressed. The same files always give the same bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data)
    return packed.getvalue()


def unzipped(data: bytes) -> Files:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read_tree(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
